export type { AcceleratorName, CatalogExtension, GpuName, SliceInfo, SliceRequest } from "../catalog";
export { extendCatalog } from "../catalog";
export type { GkeCluster, GpuPoolProps, ListPrice, NodePoolOverrides, Toleration, TpuSliceProps } from "../constructs";
export { describeSlice, GpuPool, listSlices, TpuSlice } from "../constructs";
