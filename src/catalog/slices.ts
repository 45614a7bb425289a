import { acceleratorName } from "./accelerators";
import { apiZonesOf, fewestHosts, type Layout, layoutsOf } from "./hosts";
import { tpuGenerations } from "./lookup";
import type { ChipRates, TpuGeneration, TpuMachineType } from "./model";
import { chipRatesOf, timesRate } from "./prices";
import { chipsOf } from "./shape";
import { defaultTopology, judgeTopology, topologiesByChips } from "./topologies";

/** One way to build one shape, as plain data. Null stands for what does not apply or is not known. */
export interface SliceInfo {
  /** As the Cloud TPU API spells it, such as `v5litepod-16`. */
  readonly acceleratorType: string;
  readonly generation: string;
  readonly topology: string;
  readonly chips: number;
  readonly hosts: number;
  /** Null for a generation that GKE does not offer. */
  readonly machineType: string | null;
  /** Whether the accelerator type alone gives this topology and machine type. */
  readonly isDefault: boolean;
  /** Why sources disagree on whether it exists. */
  readonly disputed: string | null;
  /** High-bandwidth memory of all chips together. */
  readonly memoryGib: number | null;
  readonly bf16Tflops: number | null;
  /** Public zones on GKE. Private capacity may be elsewhere. */
  readonly zones: readonly string[];
  /** Public zones of the Cloud TPU API. */
  readonly apiZones: readonly string[];
  /** The runtime that Google recommends with the Cloud TPU API. */
  readonly runtimeVersion: string | null;
  /** List prices of the whole slice in US dollars an hour, by region. */
  readonly prices: Readonly<Record<string, ChipRates>>;
  readonly pricesAsOf: string | null;
}

const mapValues = <T, U>(record: Readonly<Record<string, T>>, change: (value: T) => U): Record<string, U> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

function disputeOver(generation: TpuGeneration, topology: string, machine?: TpuMachineType): string | undefined {
  const undocumented = [generation, machine].find((subject) => subject?.documented === false);
  return (
    judgeTopology(generation, topology).reason ??
    (undocumented && `Google's tools know ${undocumented.name}, but its pages do not`)
  );
}

export function sliceInfo(generation: TpuGeneration, topology: string, layout: Layout | undefined): SliceInfo {
  const chips = chipsOf(topology);
  const hosts = layout?.hosts ?? fewestHosts(generation, topology);
  const { hbmGibPerChip, bf16TflopsPerChip } = generation;
  return {
    acceleratorType: acceleratorName(generation, chips),
    generation: generation.name,
    topology,
    chips,
    hosts,
    machineType: layout?.machineType.name ?? null,
    isDefault:
      topology === defaultTopology(generation, chips) &&
      layout?.machineType === layoutsOf(generation, topology)[0]?.machineType,
    disputed: disputeOver(generation, topology, layout?.machineType) ?? null,
    memoryGib: hbmGibPerChip ? chips * hbmGibPerChip : null,
    bf16Tflops: bf16TflopsPerChip ? chips * bf16TflopsPerChip : null,
    zones: [...generation.gkeZones],
    apiZones: apiZonesOf(generation, hosts),
    runtimeVersion: generation.runtimes[0] ?? null,
    prices: mapValues(chipRatesOf(generation, hosts), (rates) =>
      mapValues({ ...rates }, (rate) => timesRate(chips, rate)),
    ),
    pricesAsOf: generation.sources?.prices?.asOf ?? null,
  };
}

/** Each way to build a shape. Undocumented machine types appear only where no documented one fits. */
export function slicesOfShape(generation: TpuGeneration, topology: string): SliceInfo[] {
  const layouts = layoutsOf(generation, topology);
  const shown = layouts.filter(({ machineType }) => machineType.documented === layouts[0]?.machineType.documented);
  return (shown.length ? shown : [undefined]).map((layout) => sliceInfo(generation, topology, layout));
}

/** Every slice in the catalog, disputed ones too: oldest generation first, then by size, with defaults first. */
export const listSlices = (): SliceInfo[] =>
  tpuGenerations().flatMap((generation) =>
    [...topologiesByChips(generation).values()].flat().flatMap((topology) => slicesOfShape(generation, topology)),
  );
