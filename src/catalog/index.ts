export {
  type Accelerator,
  acceleratorName,
  nearestAccelerators,
  nearestGeneration,
  parseAccelerator,
} from "./accelerators";
export { extendCatalog } from "./extension";
export { GPU_SOURCE } from "./facts/gpus";
export { KUBERNETES } from "./facts/kubernetes";
export { apiZonesOf, fewestHosts, hostsOn, type Layout, layoutsOf } from "./hosts";
export { isAiZone, isRegion, isZone, regionOf } from "./locations";
export * from "./lookup";
export type * from "./model";
export { chipRatesOf, hourlyPrice, type Rate, timesRate } from "./prices";
export { chipsOf, parseTopology, type Shape } from "./shape";
export { defaultTopology, judgeTopology, nearestTopologies, topologiesByChips } from "./topologies";
