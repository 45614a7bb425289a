"""Writes seeded programs for the incumbent's package, in every style that it reads without loss."""

import importlib
import random

TEXTS = ["a", "", "us-east5-b", 'say "é"\n', "camelCase", "back\\slash", "😀"]

# The incumbent's root imports all of its modules, which takes a minute until they are compiled.
PRELUDE = """
import importlib.util, json, re, sys, types
import cdktf
NAME = "cdktf_cdktf_provider_google"
sys.modules[NAME] = importlib.util.module_from_spec(importlib.util.find_spec(NAME))
from cdktf_cdktf_provider_google import provider, {modules}
results = []

def begin():
    stack = cdktf.TerraformStack(cdktf.App(), "main")
    provider.GoogleProvider(stack, "google", project="p1")
    return stack, cdktf.TerraformVariable(stack, "v"), []

def plain(value):
    "What an input gave: the name and values of each struct, and tokens as they are."
    if isinstance(value, list):
        return [plain(item) for item in value]
    if hasattr(value, "_values"):
        return [type(value).__name__, {{key: plain(item) for key, item in value._values.items()}}]
    return value

def end(stack, seen):
    for index, value in enumerate(seen):
        cdktf.TerraformOutput(stack, f"seen{{index}}", value=[plain(value), "end"])
    results.append(json.loads(cdktf.Testing.synth(stack)))
"""

TOKENS = {
    ("string",): "v.string_value",
    ("number",): "v.number_value",
    ("bool",): "v.boolean_value",
    ("list", "string"): "v.list_value",
    ("map", "string"): "cdktf.Token.as_string_map(v.value)",
}


class Writer:
    def __init__(self, seed, module):
        self.random = random.Random(f"{module} {seed}")
        self.module = module
        self.density = self.random.choice([0.1, 0.4, 0.9])

    def value(self, member, depth=0, *, camel=False, dicts=True):
        token = TOKENS.get((*member.collections[depth:], member.element))
        if token and self.random.random() < 0.15:
            return token
        if depth < len(member.collections):
            # Inside a list, the incumbent reads a dict only if it is in camelCase all the way down.
            items = [self.value(member, depth + 1, camel=True, dicts=dicts) for _ in range(self.random.randint(0, 2))]
            if member.collections[depth] == "list":
                return f"[{', '.join(items)}]"
            return "{" + ", ".join(f"'someKey-{index}': {item}" for index, item in enumerate(items)) + "}"
        if member.shape and dicts and self.random.random() < 0.5:
            entries = [
                f"{each.typescript if camel else each.name!r}: {self.value(each, camel=camel)}"
                for each in self.some(member.shape)
            ]
            return "{" + ", ".join(entries) + "}"
        if member.shape:
            return f"{self.module}.{member.shape.name}({self.keywords(member.shape)})"
        choices = {"string": TEXTS, "number": [0, 1, -2, 0.5, 2**40], "bool": [True, False]}
        return repr(self.random.choice(choices[member.element]))

    def some(self, shape):
        return [each for each in shape.settable.values() if each.required or self.random.random() < self.density]

    def keywords(self, shape):
        return ", ".join(f"{each.name}={self.value(each)}" for each in self.some(shape))

    def change(self, target, shape):
        """A setter, a put or a reset, and then a look at the input."""
        member = self.random.choice(list(shape.settable.values()))
        if not member.required and self.random.random() < 0.3:
            line = f"{target}.{member.reset.python}()"
        elif not member.shape:
            line = f"{target}.{member.name} = {self.value(member)}"
        elif member.collections:
            line = f"{target}.{member.put.python}({self.value(member)})"
        else:
            line = f"{target}.{member.put.python}({self.keywords(member.shape)})"
            if member.shape.settable and self.random.random() < 0.7:
                return [line, *self.change(f"{target}.{member.name}", member.shape)]
        return [line, f"seen.append({target}.{member.input.python})"]

    def reference(self, target, shape):
        member = self.random.choice(shape.members)
        target += f".{member.name}" + (".get(1)" if member.shape and member.collections else "")
        return self.reference(target, member.shape) if member.shape and member.shape.members else target

    def stack(self):
        bindings = importlib.import_module(f"torusform.{self.module}")
        name = min(bindings.__all__, key=len)
        shape = getattr(bindings, f"{name}Config")._shape
        return [
            "stack, v, seen = begin()",
            f"it = {self.module}.{name}(stack, 'it', {self.keywords(shape)})",
            *(line for _ in range(4) for line in self.change("it", shape)),
            *(f"seen.append({self.reference('it', shape)})" for _ in range(6)),
            "end(stack, seen)",
        ]


def program(modules, seeds):
    """Prints the JSON of one stack for each module and seed."""
    lines = [line for module in modules for seed in seeds for line in Writer(seed, module).stack()]
    return "\n".join([PRELUDE.format(modules=", ".join(modules)), *lines, "print(json.dumps(results))"])
