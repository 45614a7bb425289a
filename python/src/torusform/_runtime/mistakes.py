"""The errors for a wrong argument. Each names the call, the path to the value, and what would do."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable


class Mistake(Exception):
    """Raised where it is found. Its path is gathered on the way out, so that right values cost nothing."""

    def __init__(self, problem: str, kind: type[Exception] = TypeError) -> None:
        self.problem = problem
        self.kind = kind
        self.path = ""

    def under(self, step: str) -> Mistake:
        self.path = step + self.path
        return self

    def error(self, call: str) -> Exception:
        path = self.path.removeprefix(".")
        return self.kind(f"{call}: {path} {self.problem}" if path else f"{call} {self.problem}")


def found(value: object, *, sensitive: bool = False) -> str:
    kind = type(value).__name__
    if value is None:
        return "None"
    if isinstance(value, (str, int, float)) and not sensitive:
        return f"the {kind} {reprlib.repr(value)}"
    return f"{'an' if kind[0] in 'aeiouAEIOU' else 'a'} {kind}"


def nearest(word: str, known: Iterable[str]) -> str | None:
    # Imported here, since a right program seldom needs it.
    import difflib

    names = {name.replace("_", ""): name for name in known}
    near = difflib.get_close_matches(word.lower().replace("_", ""), names, n=1, cutoff=0.7)
    return names[near[0]] if near else None


def unknown_keyword(key: object, known: Iterable[str]) -> Mistake:
    shown = list(known)
    near = nearest(str(key), shown)
    listed = f"It takes {', '.join(shown[:20])}{', ...' if shown[20:] else '.'}" if shown else "It takes none."
    return Mistake(f"has no argument {key!r}. {f'Did you mean {near}?' if near else listed}")
