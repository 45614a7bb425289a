import copy
import pickle

import jsii
import pytest
from support import TPU, core

from torusform.container_node_pool import (
    ContainerNodePool,
    ContainerNodePoolNodeConfig,
    ContainerNodePoolNodeConfigTaint,
    ContainerNodePoolNodeConfigTaintList,
)
from torusform.tpu_node import (
    TpuNode,
    TpuNodeNetworkEndpointsOutputReference,
    TpuNodeSchedulingConfig,
    TpuNodeTimeouts,
    TpuNodeTimeoutsOutputReference,
)
from torusform.values import copy_of, literal, named_iterator

TAINT = {"key": "team", "value": "ml", "effect": "NO_SCHEDULE"}


def test_a_struct_is_a_value():
    timeouts = TpuNodeTimeouts(create="1h", delete=None)
    assert (timeouts.create, timeouts.delete) == ("1h", None)
    assert repr(timeouts) == "TpuNodeTimeouts(create='1h')"
    assert timeouts == TpuNodeTimeouts(create="1h") == copy.deepcopy(timeouts) == pickle.loads(pickle.dumps(timeouts))
    assert timeouts != TpuNodeTimeouts(create="2h")
    with pytest.raises(AttributeError):
        timeouts.create = "2h"


def test_put_write_and_reset(stack, written):
    node = TpuNode(stack, "node", **TPU)
    node.put_scheduling_config(preemptible=True)
    node.timeouts.create = "1h"
    assert isinstance(node.timeouts, TpuNodeTimeoutsOutputReference)
    assert node.scheduling_config_input == TpuNodeSchedulingConfig(preemptible=True)
    assert node.timeouts.internal_value == TpuNodeTimeouts(create="1h")
    assert written("node") == {**TPU, "scheduling_config": {"preemptible": True}, "timeouts": {"create": "1h"}}

    node.reset_scheduling_config()
    node.timeouts.internal_value = None
    assert written("node") == TPU


def test_a_list_gives_its_items_and_an_iterator(stack, resolved, written):
    endpoints = TpuNode(stack, "node", **TPU).network_endpoints
    assert isinstance(endpoints.get(1), TpuNodeNetworkEndpointsOutputReference)
    assert resolved(endpoints.get(1).port) == "${google_tpu_node.node.network_endpoints[1].port}"
    TpuNode(stack, "each", **TPU, for_each=endpoints.all_with_map_key("ip_address"))
    assert (
        "for key, val in google_tpu_node.node.network_endpoints: val.ip_address => val" in written("each")["for_each"]
    )


def test_a_write_through_an_item_reaches_the_plan(stack, written):
    pool = ContainerNodePool(stack, "pool", cluster="ml")
    pool.node_config.put_taint([TAINT])
    assert isinstance(pool.node_config.taint, ContainerNodePoolNodeConfigTaintList)
    pool.node_config.taint.get(0).value = "research"
    assert pool.node_config.taint_input == [ContainerNodePoolNodeConfigTaint(**TAINT | {"value": "research"})]
    assert written("pool")["node_config"] == {"taint": [TAINT | {"value": "research"}]}


def test_a_block_object_can_be_made_by_hand(stack, resolved):
    node = TpuNode(stack, "node", **TPU)
    item = TpuNodeNetworkEndpointsOutputReference(node, "network_endpoints", 2, complex_object_is_from_set=False)
    assert resolved(item.ip_address) == "${google_tpu_node.node.network_endpoints[2].ip_address}"


@pytest.mark.parametrize("key", ["gpu_partition_size", "gpuPartitionSize"])
def test_a_dict_in_a_list_keeps_its_values_in_either_spelling(stack, written, key):
    """The incumbent reads only camelCase there, and drops the other without a word."""
    gpu = {"type": "nvidia-tesla-a100", "count": 1}
    ContainerNodePool(stack, "pool", cluster="ml", node_config={"guest_accelerator": [gpu | {key: "1g.5gb"}]})
    assert written("pool")["node_config"] == {"guest_accelerator": [gpu | {"gpu_partition_size": "1g.5gb"}]}


def test_names_that_jsii_spells_its_own_way(stack, written):
    config = {"linux_node_config": {"hugepages_config": {"hugepage_size2_m": 4}}}
    ContainerNodePool(stack, "pool", cluster="ml", node_config=config)
    assert written("pool")["node_config"] == {"linux_node_config": {"hugepages_config": {"hugepage_size_2m": 4}}}


def test_a_struct_can_be_handed_to_the_core(stack, written):
    @jsii.implements(core.IAnyProducer)
    class Taints:
        def produce(self, context):
            return [ContainerNodePoolNodeConfigTaint(**TAINT)]

    pool = ContainerNodePool(stack, "pool", cluster="ml", node_config={"taint": core.Lazy.any_value(Taints())})
    pool.add_override("timeouts", TpuNodeTimeouts(create="1h"))
    assert written("pool") == {"cluster": "ml", "node_config": {"taint": [TAINT]}, "timeouts": {"create": "1h"}}


def test_text_stays_text(stack, written):
    labels = {"__proto__": "a", "$torusform": "'\"\\\n\u2028é😀", "": ""}
    TpuNode(stack, "node", **TPU, labels=labels, description=literal("echo ${HOME}"))
    assert stack.node.find_child("node").labels_input == labels
    assert written("node")["labels"]["$torusform"] == labels["$torusform"]
    assert written("node")["description"] == "echo $${HOME}"


def test_a_struct_of_one_line_serves_the_other(stack):
    from torusform.v7.container_node_pool import ContainerNodePoolConfig

    config = ContainerNodePoolConfig(cluster="ml", node_config=ContainerNodePoolNodeConfig(spot=True))
    assert config.node_config.spot is True


def test_copy_of(stack, written):
    first = ContainerNodePool(stack, "first", cluster="ml")
    ContainerNodePool(stack, "second", cluster="ml", management=copy_of(first.management, auto_repair=False))
    ContainerNodePool(stack, "third", cluster="ml", management=copy_of(first.management, auto_repair=None))
    upgrade = {"auto_upgrade": "${google_container_node_pool.first.management[0].auto_upgrade}"}
    assert written("second")["management"] == {"auto_repair": False, **upgrade}
    assert written("third")["management"] == upgrade
    with pytest.raises(TypeError, match="management has no argument 'repair'"):
        ContainerNodePool(stack, "fourth", cluster="ml", management=copy_of(first.management, repair=False))


def test_a_dynamic_block_inside_for_each(stack, written):
    pools = core.TerraformIterator.from_list(["a", "b"])
    teams = named_iterator(core.TerraformIterator.from_list(["ml"]), "team")
    taints = teams.dynamic(TAINT | {"key": pools.value, "value": teams.value})
    ContainerNodePool(stack, "pool", cluster="ml", for_each=pools, node_config={"taint": taints})
    assert written("pool")["node_config"]["dynamic"]["taint"] == {
        "for_each": '${toset(["ml"])}',
        "iterator": "team",
        "content": TAINT | {"key": "${each.value}", "value": "${team.value}"},
    }
