export { ASSUMED_POOL } from "./gke/clusters";
export type { Exchange } from "./http/server";
export type { Scenario } from "./scenario";
export { type EmulatedResource, type Emulator, type EmulatorOptions, startEmulator } from "./start";
