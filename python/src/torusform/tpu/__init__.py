"""TPU slices and GPU pools on GKE, and the catalog that they are derived from."""

from ._catalog import Rates, SliceInfo, describe_slice, extend_catalog, list_slices
from ._pools import GpuPool, ListPrice, TpuSlice

__all__ = ["GpuPool", "ListPrice", "Rates", "SliceInfo", "TpuSlice", "describe_slice", "extend_catalog", "list_slices"]
