export { type Bindings, type FunctionsModule, type Module, nameBindings, type Struct } from "./bindings";
export { compatibleRange } from "./constraint";
export { type Files, replaceFolder } from "./files";
export { type ProviderRequest, parseRequest, readProject, schemaFor } from "./requests";
export { requireReplaceable, standaloneBindings } from "./standalone";
export { printTypeScript } from "./typescript";
