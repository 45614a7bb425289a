"""Says what to do when pip comes before the generator."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class RequireGenerated(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not Path(self.root, "generated").is_dir():
            raise SystemExit("The bindings are not generated yet. Run `npm run build` at the top of the checkout.")
