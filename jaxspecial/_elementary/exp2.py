"""The powers of 2 and of 10, whose exponents are never rounded to one word."""

import math
from decimal import Decimal

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._numerics import Scaled, nearest_integer, widened

# Beyond this, both are out of range.
_SATURATED = 1100.0
_LOG_TEN = Decimal(10).ln()


@elementwise()
def exp2(x: ArrayLike) -> Array:
    """The power of two, 2ˣ.

    Args:
        x: Any real number.

    Returns:
        An exact result for a whole x.

    Bound: 2 ulp for all x.

    Method: the exponential of the fraction, scaled exactly.

    >>> print(js.exp2(10.0))
    1024.0
    """
    return _exp2(x)


@elementwise()
def exp10(x: ArrayLike) -> Array:
    """The power of ten, 10ˣ.

    Args:
        x: Any real number.

    Returns:
        0 at −inf, and inf at +inf.

    Bound: 2 ulp for all x.

    Method: the exponential of x·log 10, which is formed in two words.

    >>> print(js.exp10(0.5))
    3.1622...
    """
    return _exp10(x)


@differentiable(lambda x: math.log(2) * _exp2(x))
def _exp2(x: Array) -> Array:
    x = jnp.clip(x, -_SATURATED, _SATURATED)
    whole = nearest_integer(x)
    return Scaled(jnp.ones_like(x), math.log(2) * (x - whole), whole).value


@differentiable(lambda x: math.log(10) * _exp10(x))
def _exp10(x: Array) -> Array:
    x, high = jnp.clip(x, -_SATURATED, _SATURATED), float(x.dtype.type(_LOG_TEN))
    exponent = widened(x) * high + x * float(_LOG_TEN - Decimal(high))
    return Scaled.exp(exponent.normalised()).value
