import { type Block, entriesIn } from "../configuration";
import { bare, isBody } from "../json";

/** The resource types that the emulator serves, each with its collection in Google's API. */
export const COLLECTIONS: ReadonlyMap<string, string> = new Map([
  ["google_compute_network", "networks"],
  ["google_compute_resource_policy", "resourcePolicies"],
  ["google_compute_subnetwork", "subnetworks"],
  ["google_container_cluster", "clusters"],
  ["google_container_node_pool", "nodePools"],
  ["google_tpu_node", "nodes"],
  ["google_tpu_v2_queued_resource", "queuedResources"],
  ["google_tpu_v2_vm", "nodes"],
]);

export const DATA_SOURCES: ReadonlySet<string> = new Set([
  "google_client_config",
  "google_compute_network",
  "google_compute_resource_policy",
  "google_compute_subnetwork",
  "google_container_cluster",
  "google_container_engine_versions",
  "google_tpu_tensorflow_versions",
  "google_tpu_v2_accelerator_types",
  "google_tpu_v2_runtime_versions",
]);

/** Tells whether a module's name for a provider, with or without an alias, stands for Google's. */
export function googleNames(blocks: readonly Block[]): (name: unknown) => boolean {
  const required = new Map(
    blocks.flatMap(({ kind, body }) => (kind === "terraform" ? entriesIn(body.required_providers) : [])),
  );
  return (reference) => {
    const [name = ""] = `${bare(reference)}`.split(".");
    const requirement = required.get(name);
    const source = (isBody(requirement) && requirement.source) || name;
    return /^(([^/]+\/)?(hashicorp|opentofu)\/)?google(-beta)?$/i.test(`${source}`);
  };
}

/** Why a resource or data source cannot be run against the emulator, unless it can. */
export function reasonToOmit(
  { kind, labels: [type = ""], body }: Block,
  isGoogle: (name: unknown) => boolean,
): string | undefined {
  if (kind === "resource" && type === "terraform_data" && !body.provider) return undefined;
  if (type === "terraform_remote_state") return "another state";
  if (!isGoogle(body.provider ?? type.split("_")[0])) return "another provider";
  const isServed = kind === "resource" ? COLLECTIONS.has(type) : kind === "data" && DATA_SOURCES.has(type);
  return isServed ? undefined : "not emulated";
}
