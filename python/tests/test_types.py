from pathlib import Path

from support import ROOT, mypy, on_this_core

USAGE = Path(__file__).parent / "fixtures" / "usage.py"


def test_mypy_accepts_the_examples_and_refuses_each_marked_line(tmp_path):
    sources = [USAGE, *(ROOT / "python" / "examples").glob("*.py")]
    for source in sources:
        (tmp_path / source.name).write_text(on_this_core(source.read_text("utf-8")), "utf-8")
    lines = enumerate(USAGE.read_text("utf-8").splitlines(), start=1)
    marked = {f"usage.py:{number}": line.partition("# refused: ")[2] for number, line in lines if "# refused: " in line}

    errors = mypy(*(source.name for source in sources), cwd=tmp_path)
    assert len(marked) >= 10
    assert errors.keys() == marked.keys(), errors
    for place, words in marked.items():
        assert words in errors[place]
