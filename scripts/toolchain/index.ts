export { cached, cacheFolder } from "./cache";
export { condaProgram } from "./conda";
export { toolchainEnvironment } from "./environment";
export { googleSchemaFile, readGoogleSchema } from "./google-schema";
export { openTofu } from "./opentofu";
export { peers } from "./peers";
export { findProgram, run } from "./programs";
export { GOOGLE_6, GOOGLE_7, LOCAL, type Provider, RANDOM } from "./providers";
export { pulumiRoot } from "./pulumi";
