import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeSlice, layoutsOf, tpuGeneration } from "../../src/catalog";

// Slices as Google's pages and the tables of xpk, MaxText and Ray give them. "-" is what a source does not say.
const rows = readFileSync(join(__dirname, "fixtures", "slices.tsv"), "utf8")
  .trim()
  .split(/\r?\n/)
  .slice(1)
  .map((line) => line.split("\t").map((cell) => (cell === "-" ? undefined : cell)));

test("the sample covers every generation", () => {
  const generations = new Set(rows.map(([generation]) => generation));
  expect([...generations].sort()).toEqual(["tpu7", "tpu7x", "v2", "v3", "v4", "v5e", "v5p", "v6e"]);
});

test.each(rows)(
  "%s %s %s: %s chips on %s, %s hosts (%s)",
  (generation, accelerator, topology, chips, machineType, hosts) => {
    const slice = describeSlice(accelerator ? { accelerator, machineType } : { generation, topology, machineType });
    expect(slice).toMatchObject({
      generation,
      ...(accelerator && { acceleratorType: accelerator }),
      ...(topology && { topology }),
      ...(chips && { chips: Number(chips) }),
    });
    // Without a machine type, a source may mean either way of building a 2x4.
    const others = machineType
      ? []
      : layoutsOf(tpuGeneration(generation), slice.topology).map((layout) => layout.hosts);
    if (hosts) expect([slice.hosts, ...others]).toContain(Number(hosts));
  },
);
