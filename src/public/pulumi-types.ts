export * as enums from "./pulumi-enums";
export * as input from "./pulumi-input";
export * as output from "./pulumi-output";
