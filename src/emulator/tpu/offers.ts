import {
  acceleratorName,
  apiZonesOf,
  fewestHosts,
  judgeTopology,
  type TpuGeneration,
  topologiesByChips,
  tpuGenerations,
} from "../../catalog";
import type { Version } from "./types";

/** The last releases for TPU Nodes. Any version is accepted, listed or not. */
const TENSORFLOW_VERSIONS = ["2.10.0", "2.11.0", "2.12.0", "2.13.0"];

const generationsIn = (version: Version): TpuGeneration[] =>
  tpuGenerations().filter(({ apiType, name }) => apiType && (version === "v2" || name === "v2" || name === "v3"));

/** Each offer by its id. */
export type Offers = ReadonlyMap<string, object>;

export const zonesOffered = (version: Version): Offers =>
  new Map(
    generationsIn(version).flatMap((generation) =>
      apiZonesOf(generation).map((locationId) => [locationId, { locationId }]),
    ),
  );

/** The undisputed sizes that the catalog lists for a zone. */
export function acceleratorTypesIn(zone: string, version: Version): Offers {
  const offers = new Map<string, object>();
  for (const generation of generationsIn(version)) {
    if (!apiZonesOf(generation).includes(zone)) continue;
    for (const [chips, shapes] of topologiesByChips(generation)) {
      const topologies = shapes.filter((topology) => judgeTopology(generation, topology).verdict === "ok");
      if (!topologies[0] || !apiZonesOf(generation, fewestHosts(generation, topologies[0])).includes(zone)) continue;
      const type = acceleratorName(generation, chips);
      const acceleratorConfigs = topologies.map((topology) => ({ type: generation.apiType, topology }));
      offers.set(type, version === "v1" ? { type } : { type, acceleratorConfigs });
    }
  }
  return offers;
}

export function runtimesOffered(version: Version): Offers {
  const names = version === "v1" ? TENSORFLOW_VERSIONS : generationsIn(version).flatMap(({ runtimes }) => runtimes);
  return new Map(names.map((name) => [name, { version: name }]));
}
