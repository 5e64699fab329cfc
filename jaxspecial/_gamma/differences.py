"""ψ(x + h) − ψ(x), with the cancellation done by hand, so that a small h keeps its digits."""

import math

import jax.numpy as jnp
from jax import Array

from jaxspecial._core.derivatives import differentiable, slope
from jaxspecial._core.logarithm import log1p
from jaxspecial._core.piecewise import piecewise
from jaxspecial._core.trigonometric import sinpi
from jaxspecial._gamma.higher_psi import polygamma
from jaxspecial._gamma.psi import digamma
from jaxspecial._gamma.stirling import remainder_slope_step


def _rise(x: Array, h: Array) -> Array:
    small = x < 1
    step = jnp.where(small, h / (x + h) / x, 0)
    x = jnp.where(small, x + 1, x)
    return step + (log1p(h / x) + (0.5 / x * (h / (x + h)) + remainder_slope_step(x, h)))


@differentiable(lambda x, h: (slope(_rise)(x, h), polygamma(x + h, n=1)))
def digamma_rise(x: Array, h: Array) -> Array:
    """For x > 0 and finite h ≥ 0."""
    return _rise(x, h)


def digamma_difference(x: Array, h: Array) -> Array:
    """For any x and h. Two negative arguments are reflected together."""
    end = x + h
    negative = (x < 0) & (end < 0)
    low = jnp.where(negative, jnp.where(h < 0, 1 - x, 1 - end), jnp.where(h < 0, end, x))
    rise = jnp.where(h < 0, -1, jnp.ones_like(h)) * digamma_rise(low, jnp.where(h < 0, -h, h))
    sine = sinpi(h)
    between_poles = (sine == 0) & (sinpi(x) == 0)
    cotangents = jnp.where(between_poles, 0, math.pi * sine / sinpi(x) / sinpi(end))
    return piecewise(
        (negative, cotangents - rise),
        ((low > 0) & (jnp.abs(h) < math.inf), rise),
        otherwise=digamma(end) - digamma(x),
    )
