"""These tests run against the installed package, on whichever core is installed beside it. `npm test` does both."""

import json

import pytest
from support import core

from torusform.provider import GoogleProvider

pytest.register_assert_rewrite("stubs")


def pytest_configure(config):
    config.addinivalue_line("markers", "on(core): needs this core, or takes too long to run on both")


def pytest_collection_modifyitems(config, items):
    elsewhere = [item for item in items if any(mark.args[0] != core.__name__ for mark in item.iter_markers("on"))]
    config.hook.pytest_deselected(items=elsewhere)
    items[:] = [item for item in items if item not in elsewhere]


@pytest.fixture
def app(tmp_path):
    return core.App(outdir=str(tmp_path / "out"))


@pytest.fixture
def stack(app):
    stack = core.TerraformStack(app, "main")
    GoogleProvider(stack, "google", project="p1")
    return stack


@pytest.fixture
def written(stack):
    """Gives the body of a resource, a data source or an output, by its name, as the stack would write it now."""

    def body(name):
        document = json.loads(core.Testing.synth(stack))
        groups = [
            *document.get("resource", {}).values(),
            *document.get("data", {}).values(),
            document.get("output", {}),
        ]
        return next(group[name] for group in groups if name in group)

    return body


@pytest.fixture
def resolved(stack, written):
    """Gives what Terraform would see for a value."""

    def resolve(value):
        name = f"output{len(stack.node.children)}"
        core.TerraformOutput(stack, name, value=value)
        return written(name)["value"]

    return resolve
