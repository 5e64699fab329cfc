"""What makes a public function: its arguments, its derivatives, its loops and its regions."""

from jaxspecial._core.control import loop, rare_region
from jaxspecial._core.derivatives import (
    always,
    closed,
    derivative,
    differentiable,
    slope,
    value_and_slope,
)
from jaxspecial._core.elementwise import Converted, elementwise, on_whole_arrays
from jaxspecial._graph.masking import masked_product

__all__ = [
    "Converted",
    "always",
    "closed",
    "derivative",
    "differentiable",
    "elementwise",
    "loop",
    "masked_product",
    "on_whole_arrays",
    "rare_region",
    "slope",
    "value_and_slope",
]
