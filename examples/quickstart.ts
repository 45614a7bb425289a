import { App, TerraformStack } from "cdktn";
import { ContainerCluster } from "torusform/lib/container-cluster";
import { GoogleProvider } from "torusform/lib/provider";
import { TpuSlice } from "torusform/tpu";

const app = new App();
const stack = new TerraformStack(app, "quickstart");
new GoogleProvider(stack, "google", { project: "my-project" });

const cluster = new ContainerCluster(stack, "cluster", {
  name: "ml",
  location: "us-east5",
  initialNodeCount: 1,
  deletionProtection: false,
});
new TpuSlice(stack, "train", { cluster, zone: "us-east5-b", accelerator: "v6e-16" });

app.synth();
