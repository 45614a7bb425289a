// A flex-start slice, added to a cluster that is managed elsewhere.
import { App, TerraformStack } from "cdktn";
import { GoogleProvider } from "torusform/lib/provider";
import { TpuSlice } from "torusform/tpu";

const app = new App();
const stack = new TerraformStack(app, "existing-cluster");
new GoogleProvider(stack, "google", { project: "my-project" });

new TpuSlice(stack, "finetune", {
  // A DataGoogleContainerCluster works here too, and makes the plan fail if there is no such cluster.
  cluster: "projects/my-project/locations/us-east5/clusters/ml",
  zone: "us-east5-a",
  generation: "v5p",
  topology: "2x2x4",
  capacity: "flex-start",
  maxRunHours: 24,
  name: "finetune",
  nodePool: { nodeConfig: { resourceLabels: { team: "research" } } },
});

app.synth();
