"""ζ(s, q) = Σₖ (q + k)⁻ˢ for s > 1.

A few terms are summed, and the Euler–Maclaurin formula gives the rest (DLMF 25.11.5). For q < 0
and whole s, the negative terms are the difference of two such sums.
"""

import math

import jax.numpy as jnp
from jax import Array, lax

from jaxspecial._coefficients import gamma as tables
from jaxspecial._core.derivatives import differentiable, slope
from jaxspecial._core.floats import is_odd, settled
from jaxspecial._core.piecewise import piecewise
from jaxspecial._core.precision import ByPrecision
from jaxspecial._core.rarely import rarely
from jaxspecial._gamma.factorial import is_pole

_DIRECT_TERMS = ByPrecision(4, 8)
# Where s/(q + terms) is larger, the Euler–Maclaurin part is negligible, but would overflow.
_LARGEST_RATIO = 20
_HEADROOM = 48.0


def series(s: Array, q: Array, log_factor: Array | float = 0.0) -> Array:
    """exp(log_factor)·ζ(s, q) for finite s > 1 and finite q > 0."""
    terms = _DIRECT_TERMS(s)
    # Terms that would underflow alone may still matter to their sum.
    near_underflow = log_factor - s * lax.log(q) < -_HEADROOM
    log_factor += jnp.where(near_underflow, _HEADROOM, jnp.zeros_like(s))
    start = settled(q + terms)
    u = 1 / start
    bounded = jnp.minimum(s, _LARGEST_RATIO * start)
    *lower, last = tables.BERNOULLI(s)
    bernoulli: Array | float = last
    for k, coefficient in reversed(list(enumerate(lower))):
        bernoulli = (
            coefficient + ((bounded + 2 * k + 1) * u) * ((bounded + 2 * k + 2) * u) * bernoulli
        )
    integral = lax.exp(log_factor + settled(1 - s) * lax.log(start))
    total = integral * (1 / (s - 1) + u * (0.5 + bounded * u * bernoulli))
    for k in reversed(range(terms)):
        total += lax.exp(log_factor - s * lax.log(q + k))
    return jnp.where(near_underflow, total * math.exp(-_HEADROOM), total)


def _slopes(s: Array, q: Array, log_factor: Array) -> tuple[Array, Array, Array]:
    in_s = piecewise(
        (~((s > 1) & (q > 0)), math.nan),
        ((q == math.inf) | ((s == math.inf) & (q >= 1)), 0.0),
        (s == math.inf, math.inf),
        otherwise=slope(series)(s, q, log_factor),
    )
    finite = jnp.minimum(s, jnp.finfo(s.dtype).max)
    in_q = jnp.where(s > 1, -hurwitz(s + 1, q, log_factor + lax.log(finite)), math.nan)
    return in_s, in_q, hurwitz(s, q, log_factor)


@differentiable(_slopes)
def hurwitz(s: Array, q: Array, log_factor: Array) -> Array:
    """exp(log_factor)·ζ(s, q)."""
    usual = piecewise(
        (jnp.isnan(q) | ~(s >= 1), math.nan),
        ((s == 1) | is_pole(q), math.inf),
        (q < 0, math.nan),
        (q == math.inf, 0.0),
        otherwise=series(jnp.minimum(s, jnp.finfo(s.dtype).max), q, log_factor),
    )
    whole = (s > 1) & (s < math.inf) & (s == jnp.floor(s))
    return rarely(whole & (q < 0) & ~is_pole(q), _negative, s, q, log_factor, otherwise=usual)


def _negative(s: Array, q: Array, log_factor: Array) -> Array:
    above, below = q - jnp.floor(q), jnp.ceil(q) - q
    sign = jnp.where(is_odd(s), -1, jnp.ones_like(s))
    # At a half-integer the two sums cancel or agree, and alone they could overflow.
    cancel = (above == below) & (sign < 0)

    def add(step: Array, total: Array) -> Array:
        start = lax.select_n(step, above, below, 1 - q)
        weight = lax.select_n(
            step, jnp.where(cancel, 0, sign**2), jnp.where(cancel, 0, sign), -sign
        )
        return total + jnp.where(weight == 0, 0, weight * series(s, start, log_factor))

    return lax.fori_loop(jnp.int32(0), jnp.int32(3), add, jnp.zeros_like(s))
