// Serving on spot TPUs that scale from zero, beside on-demand GPUs that keep one replica up when spot is taken away.
import { App, TerraformOutput, TerraformStack } from "cdktn";
import { ContainerCluster } from "torusform/lib/container-cluster";
import { GoogleProvider } from "torusform/lib/provider";
import { GpuPool, TpuSlice } from "torusform/tpu";

const app = new App();
const stack = new TerraformStack(app, "spot-serving");
new GoogleProvider(stack, "google", { project: "my-project" });

const cluster = new ContainerCluster(stack, "cluster", {
  name: "serving",
  location: "us-central1",
  initialNodeCount: 1,
  deletionProtection: false,
});

// A v5e-8 is a single host, so this is one pool of 0 to 6 nodes, each a slice of its own.
const serve = new TpuSlice(stack, "serve", {
  cluster,
  zone: "us-central1-a",
  accelerator: "v5e-8",
  capacity: "spot",
  slices: 6,
  autoscale: true,
});

const fallback = new GpuPool(stack, "fallback", {
  cluster,
  zone: "us-central1-a",
  gpu: "nvidia-l4",
  gpusPerNode: 2,
  nodes: 4,
  autoscale: { min: 1 },
});

for (const { node, nodeSelector, tolerations, resourceLimits } of [serve, fallback]) {
  new TerraformOutput(stack, `${node.id}-pods`, { value: { nodeSelector, tolerations, resourceLimits } });
}

app.synth();
