"""Γ(x) and 1/Γ(x).

Stirling's formula with its remainder holds from 1, and its exponent is kept in two words. Below 1
comes one recurrence, and for x < 0 the reflection Γ(x) = π/(sin(πx)·|x|·Γ(|x|)).
"""

import math
from typing import NamedTuple

import jax.numpy as jnp
from jax import Array

from jaxspecial._core.derivatives import differentiable
from jaxspecial._core.double_word import DoubleWord
from jaxspecial._core.exponential import scaled_exp
from jaxspecial._core.floats import is_odd, nearest_integer, settled
from jaxspecial._core.logarithm import wide_log
from jaxspecial._core.piecewise import piecewise
from jaxspecial._core.trigonometric import cospi, sinpi, sinpi_over_pi
from jaxspecial._gamma.psi import digamma
from jaxspecial._gamma.stirling import HALF_LOG_TWO_PI, remainder

_FAR_BEYOND_OVERFLOW = 1024.0


class _Parts(NamedTuple):
    """Γ = exp(exponent)/divisor."""

    exponent: DoubleWord
    divisor: Array


def is_pole(x: Array) -> Array:
    return (x <= 0) & (x == jnp.floor(x))


def wide_gammaln(x: Array) -> DoubleWord:
    """log Γ(x) for x ≥ 1, to about an ulp of 1 while Γ(x) is in range."""
    power = wide_log(x) * settled(x - 0.5)
    return power - x + (HALF_LOG_TWO_PI + remainder(x))


@differentiable(lambda x: gamma(x) * digamma(x))
def gamma(x: Array) -> Array:
    exponent, divisor = _parts(x)
    return jnp.where(is_pole(x) & (x != 0), math.nan, scaled_exp(1 / divisor, exponent))


def _rgamma_slope(x: Array) -> Array:
    reflected = gamma(1 - x) * (cospi(x) - sinpi(x) / math.pi * digamma(1 - x))
    return piecewise((x < 0.5, reflected), (x == math.inf, 0.0), otherwise=-rgamma(x) * digamma(x))


@differentiable(_rgamma_slope)
def rgamma(x: Array) -> Array:
    exponent, divisor = _parts(x)
    return jnp.where(x == -math.inf, 0, scaled_exp(divisor, -exponent))


@differentiable(lambda x: jnp.where(is_pole(x) | jnp.isnan(x), math.nan, jnp.zeros_like(x)))
def gammasgn(x: Array) -> Array:
    return piecewise(
        (x == 0, jnp.copysign(jnp.ones_like(x), x)),
        (is_pole(x) | jnp.isnan(x), math.nan),
        otherwise=sign_off_poles(x),
    )


def sign_off_poles(x: Array) -> Array:
    return jnp.where((x < 0) & is_odd(jnp.floor(x)), -1, jnp.ones_like(x))


def _parts(x: Array) -> _Parts:
    y = jnp.minimum(jnp.abs(x), _FAR_BEYOND_OVERFLOW)
    small = y < 1
    exponent = wide_gammaln(jnp.where(small, settled(y + 1), y)).normalised()
    whole = nearest_integer(x)
    sine = sinpi_over_pi(x - whole)
    sine = jnp.where(is_odd(whole), -sine, sine)
    return piecewise(
        (x < 0, _Parts(-exponent, jnp.where(small, sine, y * sine))),
        otherwise=_Parts(exponent, jnp.where(small, x, 1)),
    )
