import { regionOf } from "./locations";
import type { ChipRates, TpuGeneration } from "./model";

export type Rate = keyof ChipRates;

/** The rates for one chip in a slice of this many hosts, by region. */
export const chipRatesOf = (generation: TpuGeneration, hosts: number): Readonly<Record<string, ChipRates>> =>
  (hosts === 1 && generation.singleHostPrices) || generation.prices || {};

/** Rounds away the noise of binary fractions: 16 times 2.7 is 43.2. */
export const timesRate = (chips: number, rate: number): number => Number((chips * rate).toFixed(6));

/** The list price of one slice in US dollars an hour, in a zone or region. Undefined where the catalog has none. */
export function hourlyPrice(
  generation: TpuGeneration,
  slice: { readonly chips: number; readonly hosts: number; readonly location: string },
  rate: Rate = "onDemand",
): number | undefined {
  const perChip = chipRatesOf(generation, slice.hosts)[regionOf(slice.location) ?? ""]?.[rate];
  return perChip === undefined ? undefined : timesRate(slice.chips, perChip);
}
