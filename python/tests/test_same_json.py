import json
import os
import re
import sys

import pytest
from random_programs import program
from support import run

MODULES = [
    "tpu_node",
    "container_node_pool",
    "data_google_container_cluster",
    "container_cluster",
    "compute_instance",
    "compute_firewall",
    "storage_bucket",
    "cloudbuild_trigger",
    "cloud_run_v2_service",
    "access_context_manager_service_perimeter",
]
SEEDS = range(int(os.environ.get("TORUSFORM_SEEDS", "8")))

# The incumbent indexes a single block that Terraform holds as a set, and the engine refuses that.
SET_OF_ONE = re.compile(r"tolist\(((?:[^()]|\([^()]*\))*)\)\.0")


@pytest.mark.on("cdktf")
def test_one_program_gives_the_same_json_with_either_package(tmp_path):
    path = tmp_path / "main.py"
    path.write_text(program(MODULES, SEEDS), "utf-8")
    ours, theirs = (
        json.loads(SET_OF_ONE.sub(r"\1[0]", run(python, path, cwd=tmp_path, TORUSFORM_CHECKS="off").stdout))
        for python in (sys.executable, os.environ["TORUSFORM_INCUMBENT_PYTHON"])
    )
    assert len(ours) == len(theirs) == len(MODULES) * len(SEEDS)
    for actual, expected in zip(ours, theirs):
        # A range, so that a newer lock file still works.
        assert actual["terraform"]["required_providers"]["google"].pop("version") == "~> 6.49"
        assert expected["terraform"]["required_providers"]["google"].pop("version") == "6.49.2"
        assert json.dumps(actual, indent=1, sort_keys=True) == json.dumps(expected, indent=1, sort_keys=True)
