"""Riemann's ζ(s).

- From 3, the Hurwitz series.
- From −1, the pole plus a polynomial.
- Below, the functional equation (DLMF 25.4.2), with the large factors in one exponential.
"""

import math

import jax.numpy as jnp
from jax import Array

from jaxspecial._coefficients import gamma as tables
from jaxspecial._core.derivatives import differentiable, forward_differentiable
from jaxspecial._core.double_word import widened
from jaxspecial._core.exponential import scaled_exp
from jaxspecial._core.piecewise import piecewise
from jaxspecial._core.polynomial import polynomial
from jaxspecial._core.trigonometric import sinpi
from jaxspecial._gamma.factorial import wide_gammaln
from jaxspecial._gamma.hurwitz import series
from jaxspecial._gamma.psi import digamma

# Beyond this, ζ(s) is 1 and ζ(−s) overflows.
_SATURATED = 2048.0


@forward_differentiable
def riemann(s: Array) -> Array:
    return piecewise(
        (s == -math.inf, s * math.nan),
        (s < -1, _reflected(-s)),
        (s < 3, 1 / (s - 1) + polynomial(tables.RIEMANN(s), s - 0.5)),
        otherwise=_series(s),
    )


def _series(s: Array) -> Array:
    return series(jnp.minimum(s, _SATURATED), jnp.ones_like(s))


def _reflected(y: Array) -> Array:
    return _times_growth(-sinpi(y / 2) / math.pi * y * _series(1 + y), y)


def _growth_slopes(factor: Array, y: Array) -> tuple[Array, Array]:
    rate = digamma(y) - math.log(2 * math.pi)
    return _times_growth(jnp.ones_like(y), y), _times_growth(factor * rate, y)


@differentiable(_growth_slopes)
def _times_growth(factor: Array, y: Array) -> Array:
    """factor·Γ(y)/(2π)ʸ."""
    y = jnp.minimum(y, _SATURATED)
    high, low = tables.LOG_TWO_PI(y)
    return scaled_exp(factor, (wide_gammaln(y) - widened(y) * high - y * low).normalised())
