"""The `*OutputReference`, `*List` and `*Map` classes, through which blocks are read and changed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import kernel
from .accessors import accessors
from .arguments import checked, part
from .bindings import Bindings
from .layout import Member, Shape
from .mistakes import found, unknown_keyword
from .signatures import signed, take_positional
from .structs import from_runtime

_PARENT = ("terraform_resource", "terraform_attribute")
_POSITION = {"list": ("complex_object_index", "complex_object_is_from_set"), "map": ("complex_object_key",)}


def view_class(bindings: Bindings, member: Member, shape: Shape, depth: int) -> type:
    """The class for what lies inside `depth` of a member's collections."""
    name, *inner = bindings.views(shape)[depth:]
    body = bindings.body(name)
    if member.settable or not inner:
        body["internal_value"] = _internal_value(bindings, name, member, depth)

    if not inner:
        position = _POSITION[member.collections[-1]] if member.collections else ()
        body["__init__"] = initializer(bindings, name, (*_PARENT, *position))
        return kernel.jsii_class(name, "ComplexObject", body | accessors(bindings, name, shape))

    def item(self: object, key: object) -> Any:
        return kernel.paired(bindings.export(inner[0]), "invoke", self, "get", key)

    def get_item(self: object, index: float) -> Any:
        if not isinstance(index, (int, float)) or isinstance(index, bool):
            raise TypeError(f"{name}.get(): index must be a number, not {found(index)}.")
        return item(self, index)

    def get_entry(self: object, key: str) -> Any:
        if not isinstance(key, str):
            raise TypeError(f"{name}.get(): key must be a str, not {found(key)}.")
        return item(self, key)

    if member.collections[depth] == "map":
        body |= {"__init__": initializer(bindings, name, _PARENT), "get": signed(get_entry, f"{name}.get", ["key"])}
        return kernel.jsii_class(name, "ComplexMap", body)
    body["__init__"] = initializer(bindings, name, (*_PARENT, "wraps_set"))
    return kernel.jsii_class(name, "ComplexList", body | {"get": signed(get_item, f"{name}.get", ["index"])})


def initializer(bindings: Bindings, name: str, parameters: tuple[str, ...]) -> Callable[..., None]:
    """An `__init__` that hands its arguments to the TypeScript class as they are."""

    def initialize(self: object, /, *arguments: object, **keywords: object) -> None:
        values = take_positional(f"{name}()", parameters, arguments, keywords)
        for key in keywords:
            raise unknown_keyword(key, parameters).error(f"{name}()")
        bindings.construct(self, name, *values)

    return signed(initialize, f"{name}.__init__", parameters)


def _internal_value(bindings: Bindings, owner: str, member: Member, depth: int) -> property:
    def read(self: object) -> Any:
        return from_runtime(bindings, member, kernel.ask("get", self, "internalValue"), depth)

    def assign(self: object, value: object) -> None:
        given = None if value is None else checked(f"{owner}.internal_value", part, member, depth, value)
        kernel.ask("set", self, "internalValue", given)

    return property(read, assign)
