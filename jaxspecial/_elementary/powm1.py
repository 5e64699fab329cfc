"""xʸ − 1 = exp(y·log x) − 1, with the exponent in two words."""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._numerics import (
    Scaled,
    big_o,
    expm1,
    is_odd,
    log,
    or_nan,
    piecewise,
    power_at_zero,
    product,
    wide_log,
)

# An exponent beyond this is out of range.
_SATURATED = 1000.0


@elementwise()
def powm1(x: ArrayLike, y: ArrayLike) -> Array:
    """A power less one, xʸ − 1.

    Args:
        x: The base, any real number. A negative one needs a whole y, and has no slope in y.
        y: The exponent, any real number.

    Returns:
        A result with all its digits where the power is near 1. 0 at x = 1 or y = 0, even if the
        other is infinite.

    Bound: 4 ulp, conditioned.

    Method: the exponential of y·log x, which is formed in two words.

    >>> print(js.powm1(2.0, 1e-10))
    6.9314...e-11
    """
    return _powm1(x, y)


def _sign(x: Array, y: Array) -> Array:
    """Of the power, or NaN if that is not real."""
    is_whole = (y == jnp.floor(y)) & jnp.isfinite(y)
    return piecewise(
        (jnp.isnan(x) | jnp.isnan(y) | (x < 0) & ~is_whole, math.nan),
        ((x < 0) & is_odd(y), -1.0),
        otherwise=jnp.ones_like(x),
    )


def _slopes(x: Array, y: Array) -> tuple[Array, Array]:
    logged, sign = log(jnp.abs(x)), _sign(x, y)
    power = Scaled.exp(y * logged, sign)
    in_x = piecewise(
        (x == 0, product(y, power_at_zero(x, y - 1))),
        (jnp.isinf(x), sign * jnp.sign(x) * product(y, power_at_zero(1 / jnp.abs(x), 1 - y))),
        otherwise=(power * y / x).value,
    )
    in_y = jnp.where(y * logged == -math.inf, big_o(x, y, x == 0), power.times(logged))
    return or_nan(~jnp.isnan(sign), in_x), or_nan(x >= 0, in_y)


@differentiable(_slopes)
def _powm1(x: Array, y: Array) -> Array:
    size, sign = jnp.abs(x), _sign(x, y)
    logged = wide_log(size)
    rough = y * piecewise((x == 0, -math.inf), (size == math.inf, size), otherwise=logged.high)
    exponent = (logged * y).normalised()
    excess = piecewise(
        ((y == 0) | (size == 1), 0.0),
        (jnp.abs(rough) > _SATURATED, jnp.where(rough > 0, rough * math.inf, -1)),
        (jnp.abs(rough) < jnp.finfo(x.dtype).eps, rough),
        (jnp.abs(rough) < 0.75, expm1(exponent.high)),
        otherwise=Scaled.exp(exponent).value - 1,
    )
    return sign * excess + (sign - 1)
