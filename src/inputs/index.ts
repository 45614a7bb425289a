export { type CheckPathsOptions, checkPaths } from "./check-paths";
export { hclToJson } from "./hcl";
export { readText } from "./text";
