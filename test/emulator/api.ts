import { onTestFinished } from "vitest";
import { startEmulator } from "../../src/emulator";

export const ZONE = "projects/p1/locations/us-east5-b";
export const REGION = "projects/p1/locations/us-east5";
export const CLUSTER = `${REGION}/clusters/main`;
export const START = Date.parse("2026-01-01T00:00:00Z");

export const node = (acceleratorType = "v6e-8", more = {}) => ({
  acceleratorType,
  runtimeVersion: "v2-alpha-tpuv6e",
  ...more,
});

/** A v6e 4x4 slice: four hosts of four chips. */
export const slicePool = (name = "slice", more = {}, config = {}) => ({
  name,
  initialNodeCount: 4,
  locations: ["us-east5-b"],
  config: { machineType: "ct6e-standard-4t", ...config },
  placementPolicy: { type: "COMPACT", tpuTopology: "4x4" },
  ...more,
});

/** Calls an emulator. An answer is its JSON; a refusal has `error`, as a failed operation does. */
export function client(url) {
  const at =
    (prefix) =>
    async (method, path, body = undefined) => {
      const response = await fetch(`${url}/${prefix}/${path}`, { method, body: body && JSON.stringify(body) });
      return (await response.json()) as any;
    };
  const [tpu, gke] = [at("tpu/v2"), at("container/v1")];
  return {
    tpu,
    gke,
    tpuV1: at("tpu/v1"),
    compute: at("compute/v1"),
    control: at("emulator/v1"),
    createNode: (id, body = node()) => tpu("POST", `${ZONE}/nodes?nodeId=${id}`, body),
    enqueue: (id, spec, more = {}) =>
      tpu("POST", `${ZONE}/queuedResources?queuedResourceId=${id}`, {
        tpu: { nodeSpec: [{ parent: ZONE, ...spec }] },
        ...more,
      }),
    createCluster: (more = {}) =>
      gke("POST", `${REGION}/clusters`, { cluster: { name: "main", initialNodeCount: 1, ...more } }),
    createPool: (nodePool = slicePool()) => gke("POST", `${CLUSTER}/nodePools`, { nodePool }),
  };
}

/** An emulator for one test, with a clock that moves only when told. */
export async function emulated(options = {}) {
  const emulator = await startEmulator({ clock: () => START, ...options });
  onTestFinished(() => emulator.close());
  /** The resources of one kind. */
  const all = (kind) =>
    Object.entries(emulator.resources()).flatMap(([name, resource]) =>
      name.split("/").at(-2) === kind ? [resource] : [],
    );
  return { ...emulator, ...client(emulator.url), all };
}
