export { type Bindings, type FunctionsModule, type Module, nameBindings, type Struct } from "./bindings";
export { compatibleRange } from "./constraint";
export { type Files, replaceFolder } from "./files";
export { printTypeScript } from "./typescript";
