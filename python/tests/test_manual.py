"""docs/python.md and docs/reference say what the package does."""

import re

from support import ROOT, python

from torusform.tpu_node import TpuNode


def read(*path):
    return ROOT.joinpath(*path).read_text("utf-8")


def snippets(page):
    return re.findall(r"^```python\n(.*?)^```$", page, re.M | re.S)


def test_the_first_program_is_the_quickstart():
    assert snippets(read("docs", "python.md"))[0] == read("python", "examples", "quickstart.py")


def test_the_snippets_print_what_they_say(tmp_path):
    program = "\n".join([*snippets(read("docs", "python.md")), "app.synth()"])
    promised = re.findall(r"^ *print\(.*\)  # (.*)$", program, re.M)
    assert len(promised) >= 5
    assert python(program, cwd=tmp_path).stdout.splitlines() == promised


def test_the_reference_has_an_example_that_runs_and_lists_the_real_members(stack):
    page = read("docs", "reference", "tpu_node.python.md")
    exec(snippets(page)[0], {"stack": stack})
    node = stack.node.find_child("example")
    listed = set(re.findall(r"^\| `(\w+)", page[page.index("#### Methods") : page.index("## Rules")], re.M))
    assert {name for name in vars(TpuNode) if name[0] != "_"} <= listed <= set(dir(node))
