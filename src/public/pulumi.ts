// This file and the pulumi-*.ts beside it lay the SDK out as @pulumi/google-native is, deep imports included.
export type { ProviderArgs } from "../pulumi";
export { config, Provider } from "../pulumi";
export * as tpu from "./pulumi-tpu";
export * as types from "./pulumi-types";
