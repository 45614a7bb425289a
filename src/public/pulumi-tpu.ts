export * as v2 from "./pulumi-tpu-v2";
