"""The stubs say what the incumbent's source does, and the classes are what the stubs say."""

import importlib
import inspect
import os
from pathlib import Path

import pytest
from support import core, run
from surface import surface

import cdktf_cdktf_provider_google
import torusform


def stubs(package):
    return {path.stem: path for path in Path(package.__file__).parent.glob("[!_]*.pyi")}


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


def as_built(cls):
    def kind(member):
        if isinstance(member, property):
            return "write" if member.fset else "read"
        if isinstance(member, str):
            return "constant"
        words = []
        for parameter in list(inspect.signature(getattr(member, "__func__", member)).parameters.values())[1:]:
            words += [("*", "required")] * (parameter.kind is parameter.KEYWORD_ONLY and ("*", "required") not in words)
            words.append((parameter.name, "required" if parameter.default is parameter.empty else "optional"))
        return words

    return {name: kind(member) for name, member in vars(cls).items() if name[0] != "_" or name == "__init__"}


def as_declared(members):
    return {
        name: [(word, use) for word, _, use in kind[1]] if kind[0] == "method" else kind[0]
        for name, kind in members.items()
        if name != "(base)"
    }


def check_against_stubs(package):
    for name, path in stubs(package).items():
        module, declared = importlib.import_module(f"{package.__name__}.{name}"), surface(path.read_text("utf-8"))
        assert module.__all__ == sorted(declared)
        for class_name, members in declared.items():
            cls = getattr(module, class_name)
            assert members["(base)"] in ["", *(base.__name__ for base in cls.__bases__)]
            expected = as_declared(members)
            # A config inherits the getters of its meta-arguments.
            assert as_built(cls) == {name: kind for name, kind in expected.items() if name in vars(cls)}, class_name
            assert all(hasattr(cls, name) for name in expected), class_name


@pytest.mark.on("cdktn")
@pytest.mark.parametrize("package", ["torusform", "torusform.v7"])
def test_every_class_is_what_its_stub_says(package):
    assert len(stubs(importlib.import_module(package))) > 1400
    check_against_stubs(importlib.import_module(package))
