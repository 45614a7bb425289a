"""One function serves every class, so each copy is told the signature that `help` and `inspect` should show."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import Parameter, Signature
from typing import Any, TypeVar

from .layout import Shape

Function = TypeVar("Function", bound=Callable[..., Any])


def keywords_of(shape: Shape) -> dict[str, bool]:
    """Whether each is required."""
    return {name: member.required for name, member in shape.settable.items()}


def optional(names: Iterable[str]) -> dict[str, bool]:
    return dict.fromkeys(names, False)


def signed(
    function: Function, qualified: str, positional: Sequence[str] = (), keywords: Mapping[str, bool] | None = None
) -> Function:
    parameters = [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in ("self", *positional)]
    for name, required in (keywords or {}).items():
        parameters.append(Parameter(name, Parameter.KEYWORD_ONLY, default=Parameter.empty if required else None))
    function.__dict__["__signature__"] = Signature(parameters)
    function.__qualname__ = qualified
    function.__name__ = qualified.rpartition(".")[2]
    return function


def take_positional(call: str, names: Sequence[str], arguments: Sequence[Any], keywords: dict[str, Any]) -> list[Any]:
    """The values of `names`. Those that were given by keyword are taken out of `keywords`."""
    if len(arguments) > len(names):
        only = f"only {' and '.join(names)}" if names else "nothing"
        raise TypeError(f"{call} takes {only} by position. Give the rest by keyword, or as **a_dict.")
    for name in names[: len(arguments)]:
        if name in keywords:
            raise TypeError(f"{call} was given {name} twice.")
    for name in names[len(arguments) :]:
        if name not in keywords:
            raise TypeError(f"{call} is missing {name}, which is required.")
    return [*arguments, *(keywords.pop(name) for name in names[len(arguments) :])]
