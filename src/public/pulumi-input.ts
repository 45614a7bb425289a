export type { inputTypes as tpu } from "../pulumi";
