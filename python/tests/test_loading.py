"""What an import loads, and which core it finds. Each needs a process of its own."""

import json
import sys

import pytest
from support import TPU, core, python, run

import cdktf_cdktf_provider_google
import torusform
from torusform._runtime.layout import parse_layout


def test_only_the_modules_in_use_are_loaded(tmp_path):
    program = f"""
import json, sys
import cdktf_cdktf_provider_google as google
from torusform import compute_instance
print(json.dumps("cdktn" in sys.modules))

from cdktn import App, TerraformStack
google.tpu_node.TpuNode(TerraformStack(App(), "main"), "node", **{TPU})
print(json.dumps(sorted(name for name in sys.modules if name.startswith("torusform.") and "._" not in name)))
print(json.dumps([name for name, value in vars(google.tpu_node).items() if isinstance(value, type)]))
"""
    has_core, modules, classes = map(json.loads, python(program, cwd=tmp_path).stdout.splitlines())
    assert not has_core
    assert modules == ["torusform.compute_instance", "torusform.tpu_node"]
    assert classes == ["TpuNode"]


def test_both_names_give_the_same_classes():
    from cdktf_cdktf_provider_google.tpu_node import TpuNode

    assert TpuNode is torusform.tpu_node.TpuNode is cdktf_cdktf_provider_google.tpu_node.TpuNode


def test_a_name_that_is_not_there():
    with pytest.raises(ImportError, match="cannot import name 'tpu_nodes'"):
        from torusform import tpu_nodes  # noqa: F401
    with pytest.raises(ImportError, match="cannot import name 'TPUNode'"):
        from torusform.tpu_node import TPUNode  # noqa: F401


OTHER = "cdktf" if core.__name__ == "cdktn" else "cdktn"


@pytest.mark.parametrize(
    ("first", "setting", "message"),
    [
        ("", "terraform", 'TORUSFORM_CORE is "terraform". Set it to cdktf or cdktn'),
        ("", OTHER, f"which is not installed. Run: pip install {OTHER}"),
        ("sys.path.append('other')", "", "Both cdktf and cdktn are installed."),
        ("sys.modules.update(cdktf=sys, cdktn=sys)", "", "Both cdktf and cdktn are imported"),
    ],
)
def test_a_core_that_cannot_be_chosen(tmp_path, first, setting, message):
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / f"{OTHER}.py").touch()
    program = f"import sys\n{first}\nfrom torusform.tpu_node import TpuNode"
    assert message in run(sys.executable, "-c", program, cwd=tmp_path, status=1, TORUSFORM_CORE=setting).stderr


def test_of_two_cores_the_imported_one_is_used(tmp_path):
    (tmp_path / f"{OTHER}.py").touch()
    program = (
        "import cdktn\nfrom torusform.tpu_node import TpuNode\nprint(issubclass(TpuNode, cdktn.TerraformResource))"
    )
    assert python(program, cwd=tmp_path).stdout.strip() == "True"


def test_a_module_from_a_later_release_asks_for_an_upgrade():
    with pytest.raises(ImportError, match=r"imports\.demo has format 2, which is newer"):
        parse_layout('{"format": 2}', "imports.demo")
