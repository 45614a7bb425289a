import { expect, test } from "vitest";
import { bootDiskTypesOf, GPU_SOURCE, gpus, listSlices, resolveGpuNode, tpuGenerations } from "../../src/catalog";
import { factsWith } from "../../src/catalog/extension";
import { checkExtension } from "../../src/catalog/extension-check";

// What must hold after any refresh of src/catalog/facts.

test("the built-in facts pass the checks that a user's extension must pass", () => {
  expect(() => checkExtension(factsWith([]), { tpus: {}, gpus: {}, machineFamilies: {} }, "The catalog")).not.toThrow();
});

test.each(tpuGenerations())("$name cites a source for each kind of fact that it has", (generation) => {
  const has = {
    shapes: true,
    gke: generation.machineTypes.length > 0,
    zones: generation.gkeZones.length > 0 || generation.apiZones,
    runtimes: generation.runtimes.length > 0,
    prices: generation.prices,
  };
  expect(Object.keys(generation.sources)).toEqual(Object.keys(has).filter((topic) => has[topic]));
  for (const { from } of [...Object.values(generation.sources), GPU_SOURCE]) expect(from[0]).toMatch(/^https:\/\//);
});

test("every shape of a generation on GKE fits a machine type, and every documented machine type a shape", () => {
  const slices = listSlices();
  expect(slices.filter(({ machineType, generation }) => !machineType && generation !== "v2")).toEqual([]);
  const used = new Set(slices.map(({ machineType }) => machineType));
  const machines = tpuGenerations().flatMap(({ machineTypes }) => machineTypes);
  expect(machines.filter(({ name, documented }) => documented && !used.has(name))).toEqual([]);
});

test("each accelerator type has exactly one default", () => {
  const slices = listSlices();
  const defaults = slices.filter(({ isDefault }) => isDefault).map(({ acceleratorType }) => acceleratorType);
  expect(defaults).toEqual([...new Set(slices.map(({ acceleratorType }) => acceleratorType))]);
});

test("a longer commitment never costs more, which catches prices in the wrong column", () => {
  const rates = tpuGenerations().flatMap(({ prices, singleHostPrices }) => [prices, singleHostPrices]);
  for (const { onDemand, commit1y, commit3y, flexStart = 0 } of rates.flatMap((table) => Object.values(table ?? {}))) {
    expect(commit3y).toBeLessThan(commit1y);
    expect(commit1y).toBeLessThan(onDemand);
    expect(flexStart).toBeLessThan(onDemand);
  }
});

test.each(gpus().filter(({ retired }) => !retired))("$name has a machine type with a known boot disk", ({ name }) => {
  expect(bootDiskTypesOf(resolveGpuNode({ gpu: name }).machineType)).not.toBeUndefined();
});
