// The types of whichever core is installed. With both, a name that they share is cdktf's.
// biome-ignore-all lint/suspicious/noTsIgnore: which line fails depends on what the user has installed.

// @ts-ignore
export * from "cdktf";
// @ts-ignore
export * from "cdktn";
// Named, so that they are `any` and not an error where only cdktf is installed.
// @ts-ignore
export { TerraformEphemeralMetaArguments, TerraformEphemeralResource } from "cdktn";
