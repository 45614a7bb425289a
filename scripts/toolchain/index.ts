export { cached, cacheFolder } from "./cache";
export { condaPackage, condaProgram } from "./conda";
export { toolchainEnvironment } from "./environment";
export { googleSchemaFile, readGoogleSchema } from "./google-schema";
export { openTofu } from "./opentofu";
export { peers } from "./peers";
export { findProgram, run } from "./programs";
export { cliConfig, GOOGLE_6, GOOGLE_7, LOCAL, type Provider, providerMirror, RANDOM } from "./providers";
export { pulumiRoot } from "./pulumi";
