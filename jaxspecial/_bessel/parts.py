"""How the methods for real orders hand over a value that may be far out of range."""

from typing import Literal, NamedTuple

from jax import Array

Form = Literal["plain", "scaled", "log"]


class Parts(NamedTuple):
    """factor·exp(exponent). A derivative is right for that product, not for either part."""

    factor: Array
    exponent: Array
