"""A package whose modules are imported when they are first read as attributes."""

from __future__ import annotations

import importlib
import importlib.util
import pkgutil
from collections.abc import Callable
from types import ModuleType
from typing import Any


def define_package(namespace: dict[str, Any]) -> tuple[Callable[[str], ModuleType], Callable[[], list[str]]]:
    """Gives the package's `__getattr__` and `__dir__`."""
    package = namespace["__name__"]

    def modules() -> list[str]:
        return [module.name for module in pkgutil.iter_modules(namespace["__path__"]) if module.name[0] != "_"]

    def attribute(name: str) -> Any:
        if name == "__all__":
            return modules()
        if not name.isidentifier() or name[0] == "_" or importlib.util.find_spec(f"{package}.{name}") is None:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return importlib.import_module(f"{package}.{name}")

    return attribute, modules
