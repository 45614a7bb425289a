"""The class that has a method for each of a provider's functions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import kernel
from .arguments import checked, field
from .bindings import Bindings
from .core import require_cdktn
from .layout import Shape
from .mistakes import unknown_keyword
from .signatures import signed, take_positional
from .views import initializer


def functions_class(bindings: Bindings) -> type:
    name = bindings.layout["class"]
    require_cdktn(name)
    body = bindings.body(name) | {
        "__init__": initializer(bindings, name, ("provider_local_name",)),
        "__jsii_type__": kernel.bridge_type("Object"),
    }
    for python, function in bindings.layout["functions"].items():
        body[python] = _method(function["method"], Shape(f"{name}.{python}", function["parameters"], {}))
    return type(name, (), body)


def _method(typescript: str, parameters: Shape) -> Callable[..., Any]:
    call, names = f"{parameters.name}()", list(parameters.settable)

    def invoke(self: object, /, *arguments: object, **keywords: object) -> Any:
        values = take_positional(call, names, arguments, keywords)
        for key in keywords:
            raise unknown_keyword(key, names).error(call)
        given = [checked(call, field, member, value) for member, value in zip(parameters.members, values)]
        return kernel.ask("invoke", self, typescript, *given)

    return signed(invoke, parameters.name, names)
