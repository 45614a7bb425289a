export { type EmulatedResource, type Emulator, type EmulatorOptions, type Scenario, startEmulator } from "../emulator";
