"""A v6e pool and a TPU node, with the bindings alone, as a program for cdktf-cdktf-provider-google writes them."""

from cdktn import App, TerraformOutput, TerraformStack
from constructs import Construct

from cdktf_cdktf_provider_google import container_cluster, container_node_pool, provider, tpu_node


class Training(TerraformStack):
    def __init__(self, scope: Construct, id: str) -> None:
        super().__init__(scope, id)
        provider.GoogleProvider(self, "google", project="my-project")

        cluster = container_cluster.ContainerCluster(
            self, "cluster", name="ml", location="us-east5", initial_node_count=1, deletion_protection=False
        )
        pool = container_node_pool.ContainerNodePool(
            self,
            "pool",
            name="train",
            cluster=cluster.id,
            node_locations=["us-east5-b"],
            node_count=4,
            node_config=container_node_pool.ContainerNodePoolNodeConfig(
                machine_type="ct6e-standard-4t", disk_type="hyperdisk-balanced", labels={"team": "ml"}
            ),
            placement_policy={"type": "COMPACT", "tpu_topology": "4x4"},
        )
        pool.node_config.spot = True

        node = tpu_node.TpuNode(
            self,
            "node",
            name="legacy",
            zone="us-central1-b",
            accelerator_type="v3-8",
            tensorflow_version="2.12.0",
            cidr_block="10.2.0.0/29",
        )
        node.put_scheduling_config(preemptible=True)
        TerraformOutput(self, "node_address", value=node.network_endpoints.get(0).ip_address)


app = App()
Training(app, "by-hand")
app.synth()
