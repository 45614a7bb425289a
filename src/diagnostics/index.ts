export type { Finding, Severity } from "./finding";
export { nearest } from "./suggest";
export { UserError } from "./user-error";
