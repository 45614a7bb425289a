export type { outputTypes as tpu } from "../pulumi";
