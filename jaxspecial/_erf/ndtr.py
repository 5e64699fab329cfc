"""The standard normal distribution function, and its logarithm.

The smaller tail is ½·erfcx(|x|/√2)·exp(−x²/2), with the square in two words. The slope of the
logarithm is the hazard φ/Φ, which on the left is the reciprocal of Mills's ratio.
"""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._erf import complex_plane
from jaxspecial._erf.erfcx import positive_erfcx, wide_erfcx
from jaxspecial._erf.gaussian import times_gaussian
from jaxspecial._numerics import (
    MODERATE,
    Scaled,
    exp,
    log,
    log1p,
    ordered_sum,
    piecewise,
    quotient,
    widened,
)

_ROOT_HALF, PEAK = math.sqrt(0.5), 1 / math.sqrt(math.tau)
# From here on, the hazard of the upper tail is x to rounding.
_STRAIGHT = 2.0**28


@elementwise(allow_complex=True)
def ndtr(x: ArrayLike) -> Array:
    """The standard normal distribution function, Φ(x) = ½·erfc(−x/√2).

    Args:
        x: Any real or complex number.

    Returns:
        A result with its own relative accuracy, down to underflow.

    Bound: 4 ulp for all real x; 16, conditioned, for complex x.

    Method: :func:`erfcx` times exp(−x²/2), whose square is kept in two words.

    >>> print(js.ndtr(-10.0))
    7.6198...e-24
    """
    return complex_plane.normal_cdf(x) if jnp.iscomplexobj(x) else normal_cdf(x)


@elementwise(allow_complex=("x",), static=("series_order",))
def log_ndtr(x: ArrayLike, series_order: int = 3) -> Array:
    """The logarithm of the standard normal distribution function, log Φ(x).

    Args:
        x: Any real or complex number.
        series_order: JAX's number of terms for the lower tail, which changes nothing here.

    Returns:
        A result with its own relative accuracy in both tails. For complex x it is the principal
        value of the logarithm.

    Bound: 4 ulp for all real x; 16, conditioned, for complex x.

    Method: as :func:`ndtr`, with no exponential for x < 0.

    >>> print(js.log_ndtr(-100.0))
    -5005.52...
    """
    return complex_plane.log_normal_cdf(x) if jnp.iscomplexobj(x) else log_normal_cdf(x)


def mills(x: Array) -> Array:
    """The upper tail over the density, for x ≥ 0."""
    return math.sqrt(math.pi / 2) * positive_erfcx(_ROOT_HALF * x)


def _scaled_tail(x: Array) -> Array:
    """The smaller tail times exp(x²/2), for as far as that square is in range."""
    y = widened(jnp.minimum(jnp.abs(x), MODERATE(x))) * _ROOT_HALF
    y = ordered_sum(y.high, y.low)
    return 0.5 * wide_erfcx(y.high, y.low)


def _density_slope(x: Array) -> Array:
    """It is in range for a little longer than the density."""
    return jnp.where(jnp.isinf(x), 0, Scaled.exp(-0.5 * x * x, -PEAK * x).value)


@differentiable(_density_slope)
def _density(x: Array) -> Array:
    return PEAK * exp(-0.5 * x * x)


@differentiable(_density)
def normal_cdf(x: Array) -> Array:
    tail = times_gaussian(_scaled_tail(x), x, rate=0.5)
    return jnp.where(x < 0, tail, 1 - tail)


def _hazard(x: Array) -> Array:
    ratio, density = mills(jnp.where(x < 0, -x, x)), _density(x)
    top, bottom = piecewise((x < 0, (1.0, ratio)), otherwise=(density, 1 - density * ratio))
    return jnp.where(x < -_STRAIGHT, -x, quotient(top, bottom))


@differentiable(_hazard)
def log_normal_cdf(x: Array) -> Array:
    scaled = _scaled_tail(x)
    tail = times_gaussian(scaled, x, rate=0.5)
    return jnp.where(x < 0, log(scaled) - 0.5 * x * x, log1p(-tail))
