"""`torusform generate --language python`, on shapes and names that the Google provider lacks."""

import ast
import importlib
import json
import sys
from pathlib import Path

import pytest
from stubs import check_against_stubs
from support import ROOT, core, mypy, torusform

SCHEMA = ROOT / "test" / "generator" / "fixtures" / "odd-shapes.json"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    torusform("generate", "--language", "python", "--schema", SCHEMA, cwd=folder)
    sys.path.append(str(folder))
    yield folder
    sys.path.remove(str(folder))


@pytest.fixture
def odd(project, stack):
    package = importlib.import_module("imports.odd")
    package.provider.OddProvider(stack, "odd", endpoints={"api_url": "u"})
    return package


def test_the_classes_are_what_their_stubs_say(odd):
    assert {"class_resource", "index_resource", "provider", "provider_resource", "thing"} < set(dir(odd))
    check_against_stubs(odd)


def test_names_that_would_clash_give_way(odd, stack, written):
    thing = odd.thing.Thing(stack, "t", node_attribute="n", size=1, size_input="s", reset_size=True, attribute2_fa=True)
    assert (thing.size_tf_input, thing.size_input_input) == (1, "s")
    thing.reset_tf_size()
    assert written("t") == {"node": "n", "size_input": "s", "reset_size": True, "2fa": True}


def test_each_shape_is_written_as_terraform_wants_it(odd, stack, written):
    values = {
        "one": {"max_size": 1},
        "many": [{"max_size": 2}],
        "unique": [{"max_size": 3}],
        "by_name": {"camelKey": {"max_size": 4}},
        "objects": [{"max_size": 5, "note": "n"}],
        "object_lists": {"k": [{"max_size": 6}]},
        "lists": {"k": ["a"]},
        "ports": [80],
        "anything": {"kept_as_Is": [1, None]},
        "route": {"north": {"next_hop": "h"}},
    }
    thing = odd.thing.Thing(stack, "t", **values)
    assert written("t") == values
    assert json.loads(core.Testing.synth(stack))["provider"]["odd"] == [{"endpoints": {"api_url": "u"}}]

    thing.object_lists.get("k").get(0).max_size = 60
    assert thing.object_lists_input == {"k": [odd.thing.ThingObjectLists(max_size=60)]}


def test_a_reference_into_each_shape(odd, stack, resolved):
    thing = odd.thing.Thing(stack, "t")
    assert resolved(
        [
            thing.one.made_at,
            thing.by_name.get("k").max_size,
            thing.grid.get(0).get(1).max_size,
            thing.numbers.lookup("k"),
        ]
    ) == [
        "${odd_thing.t.one.made_at}",
        '${odd_thing.t.by_name["k"].max_size}',
        "${odd_thing.t.grid[0].1.max_size}",
        '${odd_thing.t.numbers["k"]}',
    ]


def test_a_value_that_contains_itself(odd, stack):
    loop = []
    loop.append(loop)
    with pytest.raises(ValueError, match="anything contains itself"):
        odd.thing.Thing(stack, "t", anything=loop)


@pytest.mark.on("cdktn")
def test_a_type_checker_reads_the_stubs(project):
    (project / "main.py").write_text(
        "from imports.odd.thing import Thing\n"
        "def use(thing: Thing) -> float:\n"
        "    thing.lists = {'k': 'a'}\n"
        "    return thing.object_lists.get('k').get(0).max_size\n"
    )
    assert list(mypy(project / "main.py", cwd=project)) == ["main.py:3"]


@pytest.mark.on("cdktn")
def test_cdktf_json_gives_the_language_and_the_folder(tmp_path):
    (tmp_path / "cdktf.json").write_text('\ufeff{"language": "Python",\r\n"codeMakerOutput": "generated"}', "utf-8")
    for _ in range(2):
        torusform("generate", "--schema", SCHEMA, cwd=tmp_path)
    assert (tmp_path / "generated" / "odd" / "thing.pyi").exists()


@pytest.mark.on("cdktn")
def test_a_description_stays_text(tmp_path):
    text = 'Ends """ a string,\nhas a \\N escape and \'\'\' too, and ends in a quote: "'
    block = {"description": text, "attributes": {"name": {"type": "string", "optional": True, "description": text}}}
    schemas = {"registry.terraform.io/example/demo-beta": {"resource_schemas": {"demo_thing": {"block": block}}}}
    (tmp_path / "schema.json").write_text(json.dumps({"format_version": "1.0", "provider_schemas": schemas}))
    torusform("generate", "--language", "python", "--schema", "schema.json", cwd=tmp_path)
    [stub] = (tmp_path / "imports" / "demo_beta").glob("*thing.pyi")
    construct = next(node for node in ast.parse(stub.read_text("utf-8")).body if isinstance(node, ast.ClassDef))
    assert ast.get_docstring(construct).startswith(text)


def test_a_module_of_format_1_still_opens(stack, written, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent / "fixtures")
    from format_1.thing import Thing

    Thing(stack, "t", size=1, many=[{"max_size": 2}]).reset_tf_size()
    stack.node.find_child("t").one.max_size = 3
    importlib.import_module("format_1.provider").OddProvider(stack, "odd")
    assert written("t") == {"many": [{"max_size": 2}], "one": {"max_size": 3}}
