"""The nearest whole number."""

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._numerics import nearest_integer


@elementwise()
def round(x: ArrayLike) -> Array:
    """The nearest whole number, or the even one of two that are as near.

    Args:
        x: Any real number.

    Returns:
        A float, whose slope is 0.

    Bound: it is exact.

    Method: the processor's own rounding.

    >>> print(js.round(2.5))
    2.0
    """
    return _round(x)


@differentiable(lambda x: jnp.where(jnp.isnan(x), x, 0))
def _round(x: Array) -> Array:
    return nearest_integer(x)
