import type { TpuGeneration, TpuMachineType } from "./model";
import { chipsOf } from "./shape";

/** One way to build a shape from GKE nodes. */
export interface Layout {
  readonly machineType: TpuMachineType;
  readonly hosts: number;
}

const USUAL_CHIPS_PER_VM = 4;

/** How many such VMs make up a shape. Undefined if they cannot. Does not judge the shape itself. */
export function hostsOn(machine: TpuMachineType, topology: string): number | undefined {
  if (topology === machine.singleHostTopology) return 1;
  const hosts = chipsOf(topology) / machine.chips;
  return machine.multiHost && hosts > 1 && Number.isInteger(hosts) ? hosts : undefined;
}

/** Every machine type that fits a shape: documented ones first, and among those the fewest hosts. */
export function layoutsOf(generation: TpuGeneration, topology: string): Layout[] {
  return generation.machineTypes
    .flatMap((machineType) => {
      const hosts = hostsOn(machineType, topology);
      return hosts ? [{ machineType, hosts }] : [];
    })
    .sort((a, b) => Number(b.machineType.documented) - Number(a.machineType.documented) || a.hosts - b.hosts);
}

/** The fewest VMs that make up a shape, which is what the Cloud TPU API starts. Also for generations outside GKE. */
export const fewestHosts = (generation: TpuGeneration, topology: string): number =>
  layoutsOf(generation, topology)[0]?.hosts ?? Math.ceil(chipsOf(topology) / USUAL_CHIPS_PER_VM);

/** Where the Cloud TPU API offers a slice of this many hosts, or of any size. An open list, like `gkeZones`. */
export function apiZonesOf(generation: TpuGeneration, hosts?: number): string[] {
  const { apiZones = [], apiSingleHostZones = [], apiMultiHostZones = [] } = generation;
  const single = hosts === undefined || hosts === 1 ? apiSingleHostZones : [];
  const multi = hosts === 1 ? [] : apiMultiHostZones;
  return [...new Set([...apiZones, ...single, ...multi])].sort();
}
