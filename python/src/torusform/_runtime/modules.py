"""Fills a generated module. Each of its classes is built when it is first read."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from .bindings import Bindings
from .elements import element_class
from .functions import functions_class
from .layout import Shape, parse_layout
from .structs import struct_class
from .views import view_class


def define_module(namespace: dict[str, Any], layout: str, provider: str, descriptor: str) -> None:
    bindings = Bindings(namespace, parse_layout(layout, namespace["__name__"]), ("defineModule", provider, descriptor))
    top = Shape(bindings.layout["config"], bindings.layout["members"], bindings.shapes)

    def view(shape: Shape, depth: int) -> type:
        owners = (top, *reversed(bindings.shapes.values()))
        member = next(member for owner in owners for member in owner.members if member.shape is shape)
        return view_class(bindings, member, shape, depth)

    builders: dict[str, Callable[[], type]] = {
        bindings.layout["class"]: partial(element_class, bindings, top),
        top.name: partial(struct_class, bindings, top, bindings.layout["kind"]),
    }
    for name, shape in bindings.shapes.items():
        builders[name] = partial(struct_class, bindings, shape)
        builders |= {each: partial(view, shape, depth) for depth, each in enumerate(bindings.views(shape))}
    _export(namespace, builders)


def define_functions(namespace: dict[str, Any], layout: str, provider: str, descriptor: str) -> None:
    definition = ("defineFunctions", provider, descriptor)
    bindings = Bindings(namespace, parse_layout(layout, namespace["__name__"]), definition)
    _export(namespace, {bindings.layout["class"]: partial(functions_class, bindings)})


def _export(namespace: dict[str, Any], builders: dict[str, Callable[[], type]]) -> None:
    def attribute(name: str) -> type:
        if name not in builders:
            raise AttributeError(f"module {namespace['__name__']!r} has no attribute {name!r}")
        namespace[name] = built = builders[name]()
        return built

    names = sorted(builders)
    namespace.update(__all__=names, __getattr__=attribute, __dir__=lambda: names)
