export * as tpu from "./pulumi-enums-tpu";
