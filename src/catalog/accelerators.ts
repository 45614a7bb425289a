import { nearest } from "../diagnostics";
import { tpuGeneration, tpuGenerations } from "./lookup";
import type { Judgement, TpuGeneration } from "./model";
import { defaultTopology, judgeTopology, nearestSizes } from "./topologies";

export type Accelerator = Judgement & {
  readonly generation: TpuGeneration;
  /** As the Cloud TPU API spells it: `v5litepod-8` for `v5e-8`. */
  readonly name: string;
  readonly chips: number;
  /** The default shape. Undefined when the verdict is `invalid`. */
  readonly topology: string | undefined;
};

export const acceleratorName = ({ prefix, coresPerChip }: TpuGeneration, chips: number): string =>
  `${prefix}-${chips * coresPerChip}`;

/** Reads a name such as `v5p-128`. Undefined unless it is a known generation, a hyphen and a number. */
export function parseAccelerator(text: string): Accelerator | undefined {
  const [, prefix = "", cores] = /^([a-z0-9]+)-([1-9]\d{0,8})$/.exec(text) ?? [];
  const generation = tpuGeneration(prefix);
  if (!generation) return undefined;
  const chips = Number(cores) / generation.coresPerChip;
  const topology = defaultTopology(generation, chips);
  const unit = generation.coresPerChip === 1 ? "chips" : `TensorCores (${generation.coresPerChip} to a chip)`;
  const judgement: Judgement = topology
    ? judgeTopology(generation, topology)
    : { verdict: "invalid", reason: `no ${generation.name} slice has ${cores} ${unit}` };
  return { ...judgement, generation, name: acceleratorName(generation, chips), chips, topology };
}

/** The generation that a misspelt name, prefix or marketing name may stand for. */
export function nearestGeneration(text: string): TpuGeneration | undefined {
  const spellings = new Map<string, TpuGeneration>();
  // Newest first, since the first of two equally near spellings wins.
  for (const generation of tpuGenerations().toReversed()) {
    const { name, prefix, marketingName = name, documented } = generation;
    if (documented)
      for (const spelling of [name, prefix, marketingName, name.replace(/^tpu/, "v")])
        spellings.set(spelling, generation);
  }
  const typed = text.trim().toLowerCase();
  return tpuGeneration(typed) ?? spellings.get(nearest(typed.replace(/^tpu[-_ ]?(?=v)/, ""), spellings.keys()) ?? "");
}

/** Up to three undisputed accelerator types that may have been meant, the likeliest first. Takes any text. */
export function nearestAccelerators(text: string): string[] {
  const [, stem = text, cores = "1"] = /^(.+)[-_ ](\d+)$/.exec(text.trim()) ?? [];
  const generation = nearestGeneration(stem);
  if (!generation) return [];
  return nearestSizes(generation, Number(cores) / generation.coresPerChip)
    .map((chips) => acceleratorName(generation, chips))
    .filter((name) => name !== text);
}
