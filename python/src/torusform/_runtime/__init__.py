"""Builds Python classes from what generated modules hold. They call these three functions, and nothing else.

Python names things and checks arguments. What the values mean, and the rules, stay in the TypeScript runtime, which
runs in the jsii kernel that the core has started.
"""

from .modules import define_functions, define_module
from .packages import define_package

__all__ = ["define_functions", "define_module", "define_package"]
