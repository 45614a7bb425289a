import { PARENT, PROJECT, V6E, ZONE } from "./cloud";

const NETWORK = {
  network: "default",
  subnetwork: "default",
  enableExternalIps: true,
  canIpForward: true,
  queueCount: 2,
};

/** Between them, these hold every input. Some inputs exclude each other. */
const NODES = [
  {
    ...V6E,
    bootDiskConfig: {
      customerEncryptionKey: { kmsKeyName: `projects/${PROJECT}/locations/us-east5/keyRings/r/cryptoKeys/k` },
    },
    cidrBlock: "10.9.0.0/29",
    dataDisks: [{ sourceDisk: `projects/${PROJECT}/zones/${ZONE}/disks/d`, mode: "READ_ONLY" }],
    description: "all",
    health: "HEALTHY",
    labels: { a: "b" },
    metadata: { "startup-script": "ls" },
    networkConfig: NETWORK,
    schedulingConfig: { spot: true, preemptible: false, reserved: false },
    serviceAccount: {
      email: `a@${PROJECT}.iam.gserviceaccount.com`,
      scope: ["https://www.googleapis.com/auth/cloud-platform"],
    },
    shieldedInstanceConfig: { enableSecureBoot: true },
    tags: ["ssh"],
  },
  {
    runtimeVersion: V6E.runtimeVersion,
    acceleratorConfig: { type: "V6E", topology: "4x4" },
    networkConfigs: [NETWORK],
  },
];

const [START, END] = ["2090-01-01T00:00:00Z", "2090-01-02T00:00:00Z"];
const single = { nodeSpec: [{ nodeId: "n", node: NODES[0] }] };
const multislice = {
  nodeSpec: [{ parent: PARENT, multisliceParams: { nodeCount: 2, nodeIdPrefix: "m" }, node: NODES[1] }],
};
const QUEUED = [
  { tpu: single, spot: {}, queueingPolicy: { validUntilDuration: "60s" } },
  { tpu: multislice, guaranteed: { minDuration: "60s" }, reservationName: `${PARENT}/reservations/r` },
  ...[
    { validAfterDuration: "60s" },
    { validAfterTime: START },
    { validUntilTime: END },
    { validInterval: { startTime: START, endTime: END } },
  ].map((queueingPolicy) => ({ tpu: multislice, queueingPolicy })),
];

/** Makes the provider send each kind of request that it has, with each input. */
export async function everyRequest({ cloud, plugin, node, queued }) {
  for (const inputs of QUEUED) await queued.delete(await queued.create(inputs));
  await node.delete(await node.create(NODES[1]));
  const cleared = {
    description: "",
    labels: {},
    metadata: {},
    tags: [],
    networkConfig: { ...NETWORK, enableExternalIps: false },
  };
  await node.delete(await node.update(await node.create(NODES[0]), { ...NODES[0], ...cleared }));

  cloud.emulator.setScenario({ operationSeconds: 3600 });
  void cloud.next(/GET .*\/operations\//).then(plugin.cancel);
  await node.create(V6E).catch((error) => {
    if (!error.details?.startsWith("Cancelled")) throw error;
  });
  return [...cloud.requests];
}
