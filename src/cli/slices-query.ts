import {
  acceleratorNamed,
  checkTopology,
  generationNamed,
  isTpuMachineType,
  listSlices,
  parseTopology,
  regionOf,
  type SliceInfo,
  slicesOfShape,
  topologiesByChips,
  tpuGeneration,
  tpuMachineType,
  tpuMachineTypes,
} from "../catalog";
import { nearest, UserError } from "../diagnostics";

export interface SliceFilter {
  readonly generation?: readonly string[];
  readonly chips?: number;
  readonly minChips?: number;
  readonly maxChips?: number;
  readonly minMemory?: number;
  readonly zone?: string;
  readonly maxPrice?: number;
}

interface Selection {
  readonly found: readonly SliceInfo[];
  /** Whether the name was that of one slice, which may have several shapes. */
  readonly isOneSlice: boolean;
}

const tidy = (text: string): string => text.trim().toLowerCase();

/** Whether a zone is `location`, or lies in it. */
export const isIn = (zone: string, location: string): boolean => zone === location || regionOf(zone) === location;

/** The on-demand price in the region of `location`, or the lowest anywhere. */
export function onDemandPrice({ prices }: SliceInfo, location?: string): number | undefined {
  if (location) return prices[regionOf(location) ?? ""]?.onDemand;
  const known = Object.values(prices).flatMap(({ onDemand }) => onDemand ?? []);
  return known.length ? Math.min(...known) : undefined;
}

/** The default shape of each size that is a power of two, in the generations that Google publishes zones for. */
export const isUsual = (slice: SliceInfo): boolean =>
  slice.isDefault && Number.isInteger(Math.log2(slice.chips)) && slice.zones.length + slice.apiZones.length > 0;

function select(name: string): Selection {
  const where = (test: (slice: SliceInfo) => boolean): Selection => ({
    found: listSlices().filter(test),
    isOneSlice: false,
  });
  const whole = tpuGeneration(name);
  if (whole) return where(({ generation }) => generation === whole.name);
  if (parseTopology(name)) return where(({ topology }) => topology === name);
  if (tpuMachineType(name)) return where(({ machineType }) => machineType === name);
  if (isTpuMachineType(name) && /-\d+t$/.test(name)) {
    const meant = nearest(
      name,
      tpuMachineTypes().map((machine) => machine.name),
    );
    throw new UserError(
      `The catalog has no machine type ${JSON.stringify(name)}.${meant ? ` Did you mean ${meant}?` : ""}`,
    );
  }

  const [, prefix, topology] = /^([a-z0-9]+)[-:](\d+x.*)$/.exec(name) ?? [];
  if (prefix && topology) {
    const generation = generationNamed(prefix);
    checkTopology(generation, topology);
    return { found: slicesOfShape(generation, topology), isOneSlice: true };
  }
  const { generation, chips } = acceleratorNamed(name);
  const shapes = topologiesByChips(generation).get(chips) ?? [];
  return { found: shapes.flatMap((shape) => slicesOfShape(generation, shape)), isOneSlice: true };
}

export function findSlices(name: string | undefined, filter: SliceFilter): Selection & { readonly zone?: string } {
  const { chips, minChips = 0, maxChips = Number.POSITIVE_INFINITY, minMemory = 0, maxPrice } = filter;
  const generations = filter.generation?.map((text) => generationNamed(tidy(text)).name);
  const zone = filter.zone === undefined ? undefined : tidy(filter.zone);
  if (zone !== undefined && !regionOf(zone))
    throw new UserError(
      `--zone is ${JSON.stringify(filter.zone)}; it must be a zone or region, such as us-east5-b or us-east5.`,
    );

  const passes = (slice: SliceInfo): boolean =>
    (generations?.includes(slice.generation) ?? true) &&
    slice.chips === (chips ?? slice.chips) &&
    slice.chips >= minChips &&
    slice.chips <= maxChips &&
    (slice.memoryGib ?? 0) >= minMemory &&
    (zone === undefined || [...slice.zones, ...slice.apiZones].some((offered) => isIn(offered, zone))) &&
    (maxPrice === undefined || (onDemandPrice(slice, zone) ?? Number.POSITIVE_INFINITY) <= maxPrice);

  const { found, isOneSlice } = name === undefined ? { found: listSlices(), isOneSlice: false } : select(tidy(name));
  return { found: found.filter(passes), isOneSlice, zone };
}
