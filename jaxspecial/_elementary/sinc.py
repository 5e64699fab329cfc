"""sin(πx)/(πx), and Dirichlet's kernel, which is a quotient of two of them."""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise, slope
from jaxspecial._numerics import (
    ByPrecision,
    is_odd,
    nearest_integer,
    or_nan,
    piecewise,
    polynomial,
    quotient,
    sinpi,
    undefined,
    widened,
)
from jaxspecial._numerics.tables import ONE_OVER_PI

_SERIES_TERMS = ByPrecision(8, 13)


@elementwise()
def sinc(x: ArrayLike) -> Array:
    """The normalised cardinal sine, sin(πx)/(πx).

    Args:
        x: Any real number.

    Returns:
        1 at 0, and exactly 0 at any other whole number and at ±inf.

    Bound: 4 ulp for all x.

    Method: Taylor's series near 0, and beyond it a sine whose argument is reduced exactly.

    >>> print(js.sinc(0.5))
    0.63661...
    """
    return _sinc(x)


@elementwise()
def diric(x: ArrayLike, n: ArrayLike) -> Array:
    """Dirichlet's kernel, or the periodic cardinal sine: sin(nx/2)/(n·sin(x/2)).

    Args:
        x: The angle. One so large that floats lie a radian apart gives NaN.
        n: A whole number from 1. Any other gives NaN, and so does the slope in it.

    Returns:
        ±1 at the multiples of 2π, where it is as smooth as anywhere.

    Bound: 8 ulp, conditioned, for n to 1000 and ∣x∣ to 1000.

    Method: a quotient of two :func:`sinc`, after x is reduced to half a turn in two words.

    >>> print(js.diric(1.0, 3))
    0.69353...
    """
    return _dirichlet(x, n)


@differentiable()
def _sinc(x: Array) -> Array:
    series = [(-(math.pi**2)) ** k / math.factorial(2 * k + 1) for k in range(_SERIES_TERMS(x))]
    return piecewise(
        (jnp.abs(x) < 0.5, polynomial(series, x * x)),
        (jnp.isinf(x), 0.0),
        otherwise=quotient(sinpi(x) * (1 / math.pi), x),
    )


def _ratio_of_sincs(x: Array, n: Array) -> Array:
    high, low = ONE_OVER_PI(x)
    turns = (widened(x) * (0.5 * high) + x * (0.5 * low)).normalised()
    whole = nearest_integer(turns.high)
    rest = (turns.high - whole) + turns.low
    value = _sinc(n * rest) / _sinc(rest)
    is_valid = (n >= 1) & (n == jnp.floor(n)) & (n < math.inf)
    is_valid &= jnp.abs(x) < 1 / jnp.finfo(x.dtype).eps
    return or_nan(is_valid, jnp.where(is_odd(whole) & ~is_odd(n), -value, value))


@differentiable((slope(_ratio_of_sincs), undefined))
def _dirichlet(x: Array, n: Array) -> Array:
    return _ratio_of_sincs(x, n)
