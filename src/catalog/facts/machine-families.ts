import type { MachineFamilyFacts } from "../model";

const PERSISTENT = ["pd-standard", "pd-balanced", "pd-ssd"];
const HYPERDISK = ["hyperdisk-balanced"];

/** Families without TPUs, from `GPU_SOURCE`. Google's placement page allows more nodes, so the limits suit warnings. */
export const MACHINE_FAMILIES: Record<string, MachineFamilyFacts> = {
  a2: { bootDiskTypes: PERSISTENT, maxCompactNodes: 150 },
  a3: { bootDiskTypes: ["pd-balanced", "pd-ssd", "hyperdisk-balanced"], maxCompactNodes: 96 },
  a4: { bootDiskTypes: HYPERDISK, maxCompactNodes: 1500 },
  a4x: { bootDiskTypes: HYPERDISK },
  c2: { bootDiskTypes: PERSISTENT, maxCompactNodes: 150 },
  c2d: { bootDiskTypes: PERSISTENT, maxCompactNodes: 150 },
  c3: { bootDiskTypes: ["pd-balanced", "pd-ssd", "hyperdisk-balanced"], maxCompactNodes: 150 },
  c3d: { bootDiskTypes: ["pd-balanced", "pd-ssd", "hyperdisk-balanced"], maxCompactNodes: 150 },
  c4: { bootDiskTypes: HYPERDISK, maxCompactNodes: 150 },
  c4a: { bootDiskTypes: HYPERDISK },
  c4d: { bootDiskTypes: HYPERDISK, maxCompactNodes: 150 },
  c4n: {
    bootDiskTypes: [
      "hyperdisk-balanced",
      "hyperdisk-balanced-high-availability",
      "hyperdisk-throughput",
      "hyperdisk-ml",
    ],
    maxCompactNodes: 150,
  },
  e2: { bootDiskTypes: PERSISTENT },
  e4a: { bootDiskTypes: HYPERDISK },
  e4: {},
  ek: { bootDiskTypes: PERSISTENT },
  g2: { bootDiskTypes: ["pd-balanced", "pd-ssd"], maxCompactNodes: 150 },
  g4: { bootDiskTypes: HYPERDISK, maxCompactNodes: 1500 },
  h3: { bootDiskTypes: ["pd-balanced", "hyperdisk-balanced"], maxCompactNodes: 150 },
  h4d: { maxCompactNodes: 150 },
  m1: { bootDiskTypes: ["pd-standard", "pd-balanced", "pd-ssd", "hyperdisk-balanced"] },
  m2: { bootDiskTypes: ["pd-standard", "pd-balanced", "pd-ssd", "hyperdisk-balanced"] },
  m3: { bootDiskTypes: ["pd-standard", "pd-balanced", "pd-ssd", "hyperdisk-balanced"] },
  m4: { bootDiskTypes: HYPERDISK, maxCompactNodes: 150 },
  n1: { bootDiskTypes: PERSISTENT },
  n2: { bootDiskTypes: PERSISTENT, maxCompactNodes: 150 },
  n2d: { bootDiskTypes: PERSISTENT, maxCompactNodes: 150 },
  n4: { bootDiskTypes: HYPERDISK },
  n4a: { bootDiskTypes: HYPERDISK },
  n4d: {},
  t2a: { bootDiskTypes: PERSISTENT },
  t2d: { bootDiskTypes: PERSISTENT },
  z3: { bootDiskTypes: ["hyperdisk-balanced", "pd-balanced", "pd-ssd"] },
  z4d: {
    bootDiskTypes: [
      "hyperdisk-balanced",
      "hyperdisk-balanced-high-availability",
      "hyperdisk-throughput",
      "hyperdisk-ml",
    ],
    maxCompactNodes: 150,
  },
};
