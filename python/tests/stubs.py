"""Holds the classes of a generated package against its stubs."""

import importlib
import inspect
from pathlib import Path

from surface import surface


def stubs(package):
    return {path.stem: path for path in Path(package.__file__).parent.glob("[!_]*.pyi")}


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
