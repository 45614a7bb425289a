import { type Descriptor, decodeMembers, type Member } from "../schema";

// No build of google-beta was at hand to print these. They are read from its source, just after release 7.45.0.

const COMMON: Descriptor = {
  id: "string optional computed",
  name: "string required",
  project: "string optional computed",
  zone: "string optional computed",
  deletion_policy: "string optional computed",
  timeouts: ["block optional", { create: "string optional", update: "string optional", delete: "string optional" }],
};

const NETWORK: Descriptor = {
  can_ip_forward: "bool optional",
  enable_external_ips: "bool optional",
  network: "string optional computed",
  queue_count: "number optional",
  subnetwork: "string optional computed",
};

const NODE: Descriptor = {
  accelerator_type: "string optional computed",
  description: "string optional",
  network_config: ["list(block) optional computed max=1", NETWORK],
  runtime_version: "string required",
};

const RESOURCES: Readonly<Record<string, Descriptor>> = {
  google_tpu_v2_vm: {
    ...COMMON,
    ...NODE,
    accelerator_config: [
      "list(block) optional computed max=1",
      { topology: "string required", type: "string required" },
    ],
    cidr_block: "string optional computed",
    data_disks: ["list(block) optional", { mode: "string optional", source_disk: "string required" }],
    labels: "map(string) optional",
    metadata: "map(string) optional",
    network_configs: ["list(block) optional", NETWORK],
    scheduling_config: [
      "list(block) optional max=1",
      { preemptible: "bool optional", reserved: "bool optional", spot: "bool optional" },
    ],
    service_account: [
      "list(block) optional computed max=1",
      { email: "string optional computed", scope: "list(string) optional computed" },
    ],
    shielded_instance_config: ["list(block) optional max=1", { enable_secure_boot: "bool required" }],
    tags: "list(string) optional",
  },
  google_tpu_v2_queued_resource: {
    ...COMMON,
    tpu: [
      "list(block) optional max=1",
      {
        node_spec: [
          "list(block) optional",
          { node: ["list(block) required max=1", NODE], node_id: "string optional", parent: "string required" },
        ],
      },
    ],
  },
};

/** The settable members of the two TPU resources that only google-beta has. */
export const betaMembers = (type: string): Member[] | undefined =>
  Object.hasOwn(RESOURCES, type) ? decodeMembers(RESOURCES[type] as Descriptor) : undefined;
