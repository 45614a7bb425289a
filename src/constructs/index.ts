export type { GkeCluster } from "./cluster";
export { GpuPool, type GpuPoolProps } from "./gpu-pool";
export type { NodePoolOverrides } from "./overrides";
export type { Toleration } from "./scheduling";
export { type ListPrice, TpuSlice, type TpuSliceProps } from "./tpu-slice";
