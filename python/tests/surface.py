"""Reads the public names and signatures out of a module's source or stub, without running it.

The incumbent is 150 MB of source, so only the headers are parsed.
"""

import ast
import functools
import re

_DOCSTRING = re.compile(r"^ +(?:r?'''.*?'''|\"\"\".*?(?<!\\)\"\"\")", re.M | re.S)
_HEADER = re.compile(
    r"\n(?:class (?P<class>\w+)(?:\(\s*(?P<base>[\w.]+)[^)]*\))?:"
    r"|(?P<decorators>(?:    @.*\n)*)    def (?P<def>\w+)\((?P<parameters>[^)]*)\) -> (?P<result>[^:]*):"
    r"|    (?P<attribute>\w+): (?P<type>.*))"
)
_PARAMETER = re.compile(r",\s*(?=\w+: |\*,)")
_ALIASES = {"List": "list", "Dict": "dict[str, Any]"}


@functools.cache
def _type(text):
    return " | ".join(sorted(_members(ast.parse(text.strip(), mode="eval").body)))


def _members(node):
    """The types of a union, each in one spelling."""
    if isinstance(node, ast.BinOp):
        return _members(node.left) | _members(node.right)
    if isinstance(node, ast.Constant):
        return {node.value or "None"}
    if not isinstance(node, ast.Subscript):
        name = node.attr if isinstance(node, ast.Attribute) else node.id
        return {_ALIASES.get(name, name)}
    generic = node.value.attr
    items = [_members(item) for item in (node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice])]
    if generic in ("Union", "Optional", "ClassVar"):
        return set().union(*items, {"None"} if generic == "Optional" else ())
    name = {"List": "list", "Dict": "dict"}.get(generic, generic)
    return {f"{name}[{', '.join(' | '.join(sorted(item)) for item in items)}]"}


def _parameter(text):
    name, _, rest = text.strip(" ,\n").partition(": ")
    annotation, default, _ = rest.partition(" = ")
    return (name, _type(annotation) if annotation else None, "optional" if default else "required")


def surface(source):
    """{class: {member: what it is}}. A method is ("method", parameters, result), a property (access, type)."""
    source = _DOCSTRING.sub("", source[source.index("\nclass ") :].partition("\n__all__ = [")[0])
    classes = {}
    for match in _HEADER.finditer(source):
        name, decorators = match["def"], match["decorators"]
        if match["class"]:
            members = classes[match["class"]] = {"(base)": (match["base"] or "").rpartition(".")[2]}
        elif match["attribute"]:
            members[match["attribute"]] = ("constant" if "ClassVar" in match["type"] else "write", _type(match["type"]))
        elif name[0] == "_" and name != "__init__":
            continue
        elif ".setter" in decorators:
            members[name] = ("write", _parameter(_PARAMETER.split(match["parameters"])[1])[1])
        elif "property\n" in decorators:
            members[name] = ("constant" if "classproperty\n" in decorators else "read", _type(match["result"]))
        else:
            parameters = tuple(_parameter(text) for text in _PARAMETER.split(match["parameters"])[1:])
            members[name] = ("method", parameters, _type(match["result"]))
    return classes
