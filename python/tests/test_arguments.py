import enum
from pathlib import Path
from types import MappingProxyType

import pytest
from support import TPU, core

from torusform.container_node_pool import ContainerNodePool, ContainerNodePoolManagement
from torusform.sql_user import SqlUser
from torusform.tpu_node import TpuNode, TpuNodeConfig, TpuNodeSchedulingConfig

TAINT = {"key": "team", "value": "ml", "effect": "NO_SCHEDULE"}

WRONG = [
    ({"name": 3}, "name must be a str, not the int 3."),
    ({"node_count": "3"}, "node_count must be a number, not the str '3'."),
    ({"node_count": True}, "node_count must be a number, not the bool True."),
    ({"node_locations": "us-east5-b"}, "node_locations must be a list of str, not the str 'us-east5-b'. Put it in a"),
    ({"node_locations": {"us-east5-b"}}, "node_locations must be a list of str, not a set."),
    ({"node_locations": ["a", None]}, "node_locations[1] must be a str, not None."),
    ({"node_config": {"spot": "yes"}}, "node_config.spot must be a bool, not the str 'yes'."),
    ({"node_config": {"spot": Path()}}, "node_config.spot must be a bool, not a "),
    ({"node_config": {"labels": {"team": 1}}}, "node_config.labels['team'] must be a str, not the int 1."),
    ({"node_config": {"labels": {1: "a"}}}, "node_config.labels must have str keys, not the int 1."),
    ({"node_config": [{"spot": True}]}, "not a list. It is one block, so give it without a list."),
    ({"node_config": ContainerNodePoolManagement()}, "or dict, not a ContainerNodePoolManagement."),
    ({"node_config": {"taint": TAINT}}, "node_config.taint must be a list of ContainerNodePoolNodeConfigTaint or"),
    ({"node_config": {"taint": [TAINT, {"key": "a"}]}}, "node_config.taint[1] is missing effect, value, which are"),
    ({"node_config": {"taint": [TAINT | {"efect": ""}]}}, "taint[0] has no argument 'efect'. Did you mean effect?"),
    ({"node_config": {"disk_type": "a", "diskType": "b"}}, "node_config has both disk_type and diskType."),
    ({"node_cuont": 1}, "has no argument 'node_cuont'. Did you mean node_count?"),
    ({"dependsOn": []}, "has no argument 'dependsOn'. Did you mean depends_on?"),
    ({"management": {"xyz": 1}}, "management has no argument 'xyz'. It takes auto_repair, auto_upgrade."),
    ({"instance_group_urls": []}, "instance_group_urls is set by the provider, so it can only be read."),
    ({"cluster": None}, "is missing cluster, which is required."),
    ({"count": "2"}, "argument count"),
    ({"depends_on": ["pool"]}, "depends_on[0] must be a resource, a data source or a module, not the str 'pool'."),
    ({"depends_on": "pool"}, "depends_on must be a list, not the str 'pool'."),
    ({"for_each": ["a"]}, "for_each must be an iterator, not a list. Wrap it in TerraformIterator.from_list()."),
    ({"provider": "google"}, "argument provider"),
    ({"lifecycle": {"ignore_change": []}}, "lifecycle has no argument 'ignore_change'. Did you mean ignore_changes?"),
    ({"provisioners": [{"type": "local"}]}, "provisioners.type must be one of file, local-exec, remote-exec, not"),
]


@pytest.mark.parametrize(("keywords", "message"), WRONG, ids=[message for _, message in WRONG])
def test_a_wrong_argument_is_named_and_nothing_is_added(stack, keywords, message):
    with pytest.raises(TypeError) as error:
        ContainerNodePool(stack, "pool", **{"cluster": "ml"} | keywords)
    assert str(error.value).startswith("ContainerNodePool('pool')")
    assert message in str(error.value)
    assert stack.node.try_find_child("pool") is None


def test_every_other_way_in_is_checked_too(stack):
    node = TpuNode(stack, "node", **TPU)
    calls = {
        "TpuNode(): scope must be a construct": lambda: TpuNode("stack", "a", **TPU),
        "TpuNode(): id_ must be a str, not the int 1": lambda: TpuNode(stack, 1, **TPU),
        "TpuNode() is missing id_": lambda: TpuNode(stack, **TPU),
        "TpuNode() takes only scope and id_ by position": lambda: TpuNode(stack, "a", TPU),
        "TpuNode() was given scope twice": lambda: TpuNode(stack, "a", scope=stack, **TPU),
        "TpuNode: zone must be a str": lambda: setattr(node, "zone", 1),
        "zone cannot be None. To unset it, call reset_zone().": lambda: setattr(node, "zone", None),
        "TpuNode: name must be a str, not None": lambda: setattr(node, "name", None),
        "TpuNode.put_timeouts(): create must be a str": lambda: node.put_timeouts(create=60),
        "TpuNode.put_timeouts() takes nothing by position": lambda: node.put_timeouts({}),
        "put_scheduling_config() is missing preemptible": node.put_scheduling_config,
        "internal_value has no argument 'make'": lambda: setattr(node.timeouts, "internal_value", {"make": ""}),
        "get(): index must be a number": lambda: node.network_endpoints.get("0"),
        "TpuNodeSchedulingConfig(): preemptible must be a bool": lambda: TpuNodeSchedulingConfig(preemptible=1),
        "TpuNodeConfig() has no argument 'zones'": lambda: TpuNodeConfig(**TPU, zones=None),
        "TpuNodeSchedulingConfig() has no argument 'spot'": lambda: TpuNodeSchedulingConfig(
            preemptible=True, spot=None
        ),
        "import_from_id must be a str": lambda: TpuNode.generate_config_for_import(stack, "a", 1),
    }
    for message, call in calls.items():
        with pytest.raises(TypeError) as error:
            call()
        assert message in str(error.value)


def test_what_only_the_provider_sets_cannot_be_assigned(stack):
    node = TpuNode(stack, "node", **TPU)
    for name in ("service_account", "timeouts", "zone_input"):
        with pytest.raises(AttributeError):
            setattr(node, name, "a")


def test_a_token_object_is_told_how_to_pass_for_its_type(stack):
    with pytest.raises(TypeError, match=r"zone must be a str, not a token object. Wrap it in Token.as_string\(\)"):
        TpuNode(stack, "node", **TPU, zone=core.TerraformVariable(stack, "zone").value)


def test_a_secret_stays_out_of_the_message(stack):
    with pytest.raises(TypeError, match=r"password must be a str, not an int\.$"):
        SqlUser(stack, "user", name="a", instance="b", password=123456)


@pytest.mark.parametrize("number", [float("nan"), float("inf")])
def test_a_number_that_json_lacks(stack, number):
    with pytest.raises(ValueError, match=f"node_count is {number}"):
        ContainerNodePool(stack, "pool", cluster="ml", node_count=number)


def test_any_sequence_mapping_or_kind_of_str_will_do(stack, written):
    class Zone(str, enum.Enum):
        EAST = "us-east5-b"

    config = MappingProxyType({"labels": MappingProxyType({"a": "b"})})
    ContainerNodePool(stack, "pool", cluster="ml", node_locations=(Zone.EAST,), node_config=config, name=None)
    assert written("pool") == {"cluster": "ml", "node_locations": ["us-east5-b"], "node_config": {"labels": {"a": "b"}}}


def test_a_misspelt_property_is_not_lost_in_silence(stack):
    pool = ContainerNodePool(stack, "pool", cluster="ml")
    with pytest.warns(UserWarning, match="no argument 'nodeCount', so Terraform .* Did you mean node_count") as seen:
        pool.nodeCount = 3
    assert seen[0].filename == __file__
    with pytest.warns(UserWarning, match="Did you mean disk_size_gb"):
        pool.node_config.disk_size = 200


@pytest.mark.filterwarnings("error")
def test_a_program_may_keep_attributes_of_its_own(stack):
    class Own(TpuNode):
        pass

    node, own = TpuNode(stack, "node", **TPU), Own(stack, "own", **TPU)
    node.owner, own.zones = "ml", ["a"]
    assert (node.owner, own.zones) == ("ml", ["a"])
