export type { Finding, Severity } from "./finding";
export { readJsonFile } from "./json-file";
export { nearest } from "./suggest";
export { counted, printFindings, type TextOptions, tally } from "./text";
export { UserError } from "./user-error";
