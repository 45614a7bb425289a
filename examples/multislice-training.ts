// Two TPU7x slices from a reservation, on provider 7, and the JobSet that trains across them.
import { App, TerraformOutput, TerraformStack } from "cdktn";
import { TpuSlice } from "torusform/tpu";
import { ContainerCluster } from "torusform/v7/lib/container-cluster";
import { GoogleProvider } from "torusform/v7/lib/provider";

const app = new App();
const stack = new TerraformStack(app, "multislice-training");
new GoogleProvider(stack, "google", { project: "my-project" });

const cluster = new ContainerCluster(stack, "cluster", {
  name: "training",
  location: "us-central1",
  initialNodeCount: 1,
  releaseChannel: { channel: "RAPID" },
  deletionProtection: false,
});

const train = new TpuSlice(stack, "train", {
  cluster,
  zone: "us-central1-c",
  accelerator: "tpu7x-128",
  slices: 2,
  reservation: "my-reservation",
  nodePool: { nodeConfig: { diskSizeGb: 200 }, timeouts: { create: "2h" } },
});

const pod = {
  nodeSelector: train.nodeSelector,
  tolerations: train.tolerations,
  restartPolicy: "Never",
  containers: [{ name: "train", image: "my-registry/train:1", resources: { limits: train.resourceLimits } }],
};

// One job for each slice, and one pod for each of its hosts: tofu output -raw jobset | kubectl apply -f -
const job = { parallelism: train.hostsPerSlice, completions: train.hostsPerSlice, template: { spec: pod } };
new TerraformOutput(stack, "jobset", {
  value: JSON.stringify({
    apiVersion: "jobset.x-k8s.io/v1alpha2",
    kind: "JobSet",
    metadata: {
      name: "train",
      annotations: { "alpha.jobset.sigs.k8s.io/exclusive-topology": "cloud.google.com/gke-nodepool" },
    },
    spec: { replicatedJobs: [{ name: "slice", replicas: train.slices, template: { spec: job } }] },
  }),
});

console.log(`${train.chips} chips on ${train.hosts} hosts, listed at ${train.listPrice?.usdPerHour} USD an hour`);
app.synth();
