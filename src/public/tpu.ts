export type { AcceleratorName, CatalogExtension, GpuName, SliceInfo, SliceRequest } from "../catalog";
export { describeSlice, extendCatalog, listSlices } from "../catalog";
export type { GpuPoolProps, ListPrice, NodePoolOverrides, Toleration, TpuSliceProps } from "../constructs";
export { GpuPool, TpuSlice } from "../constructs";
