"""The stubs say what the incumbent's source does, and the classes are what the stubs say."""

import importlib
import os
from pathlib import Path

import pytest
from stubs import check_against_stubs, stubs
from support import core, run
from surface import surface

import cdktf_cdktf_provider_google
import torusform


@pytest.mark.on("cdktf")
def test_every_module_has_the_incumbents_names_and_signatures():
    where = "import importlib.util as u; print(u.find_spec('cdktf_cdktf_provider_google').origin)"
    folder = Path(run(os.environ["TORUSFORM_INCUMBENT_PYTHON"], "-c", where).stdout.strip()).parent
    theirs = {path.parent.name: path for path in folder.glob("[!_]*/__init__.py")}
    ours = stubs(torusform)
    assert len(theirs) == 1470
    assert set(ours) == set(dir(cdktf_cdktf_provider_google)) >= set(theirs)
    assert {name.partition("_")[0] for name in set(ours) - set(theirs)} == {"ephemeral", "provider"}

    inherited = [name for name in vars(core.TerraformMetaArguments) if name[0] != "_"]
    differences, count = [], 0
    for name, path in theirs.items():
        expected, actual = surface(path.read_text("utf-8")), surface(ours[name].read_text("utf-8"))
        assert set(actual) == set(expected), name
        for cls, members in expected.items():
            if members["(base)"] == "TerraformMetaArguments":
                # The incumbent repeats the getters that a config inherits.
                members = {name: kind for name, kind in members.items() if name not in inherited}
            count += len(members)
            changed = set(members.items()) ^ set(actual[cls].items())
            differences += sorted({f"{cls}.{member}" for member, _ in changed})
    assert count > 150_000
    assert differences == ["GoogleProvider.functions"]


@pytest.mark.on("cdktn")
@pytest.mark.parametrize("package", ["torusform", "torusform.v7"])
def test_every_class_is_what_its_stub_says(package):
    assert len(stubs(importlib.import_module(package))) > 1400
    check_against_stubs(importlib.import_module(package))
