"""workload.cjs in Python, for whichever package is installed under this name."""

import sys

from cdktf import App, TerraformStack

from cdktf_cdktf_provider_google import container_node_pool, data_google_container_cluster, provider, tpu_node

app = App()
stack = TerraformStack(app, "bench")
provider.GoogleProvider(stack, "google")
cluster = data_google_container_cluster.DataGoogleContainerCluster(stack, "cluster", name="ml", location="us-east5")
tpu_node.TpuNode(
    stack,
    "tpu",
    name="tpu",
    zone="us-central1-b",
    accelerator_type="v3-8",
    tensorflow_version="2.12.0",
    cidr_block="10.2.0.0/29",
)
for i in range(int(sys.argv[1])):
    container_node_pool.ContainerNodePool(
        stack,
        f"p{i}",
        name=f"p{i}",
        cluster=cluster.name,
        location="us-east5",
        node_locations=["us-east5-b"],
        node_count=4,
        node_config={
            "machine_type": "ct6e-standard-4t",
            "spot": True,
            "disk_type": "hyperdisk-balanced",
            "labels": {"team": "ml"},
            "oauth_scopes": ["https://www.googleapis.com/auth/cloud-platform"],
            "gvnic": {"enabled": True},
        },
        management={"auto_repair": True},
        placement_policy={"type": "COMPACT", "tpu_topology": "4x4"},
    )
app.synth()
