from cdktn import App, TerraformStack

from torusform.container_cluster import ContainerCluster
from torusform.provider import GoogleProvider
from torusform.tpu import TpuSlice

app = App()
stack = TerraformStack(app, "quickstart")
GoogleProvider(stack, "google", project="my-project")

cluster = ContainerCluster(
    stack, "cluster", name="ml", location="us-east5", initial_node_count=1, deletion_protection=False
)
TpuSlice(stack, "train", cluster=cluster, zone="us-east5-b", accelerator="v6e-16")

app.synth()
