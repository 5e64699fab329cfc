"""Hurwitz's ζ(s, q) = Σₖ (q + k)⁻ˢ for s > 1, and Riemann's ζ(s).

- For q > 0, a few terms and the Euler–Maclaurin formula for the rest (DLMF 25.11.43).
- For q < 0 and whole s, the negative terms are the difference of two such sums.
- Riemann's is that sum from 3, the pole plus a polynomial from −1, and below that the functional
  equation (DLMF 25.4.2).
"""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise, slope
from jaxspecial._gamma import tables, zeta_complex
from jaxspecial._gamma.digamma import psi
from jaxspecial._gamma.gamma import is_pole, wide_log_gamma
from jaxspecial._numerics import (
    ByPrecision,
    Scaled,
    exp,
    is_odd,
    log,
    piecewise,
    polynomial,
    quadrature,
    rare_region,
    rounded,
    sinpi,
    undefined,
    widened,
)

_DIRECT_TERMS = ByPrecision(4, 8)
# Where s/(q + terms) is larger, the Euler–Maclaurin part is negligible, but would overflow.
_LARGEST_RATIO = 20
_HEADROOM = 48.0
# Beyond this, ζ(s) is 1 and ζ(−s) overflows.
_SATURATED = 2048.0


@elementwise(allow_complex=("x",))
def zeta(x: ArrayLike, q: ArrayLike | None = None) -> Array:
    """Hurwitz's zeta function ζ(x, q) = Σₖ (q + k)⁻ˣ, or without q Riemann's ζ(x).

    Args:
        x: Above 1 with q, and otherwise any real number, or a complex one with ∣Im x∣ up to 20,000.
        q: Any real number. A negative one needs a whole x, and has no derivative in x.

    Returns:
        +inf at x = 1 and where q is 0 or a negative integer, and NaN outside the domain.

    Bound: 8 ulp, conditioned, for all q > 0 and for Riemann's; 64 for complex x.

    Method: Euler–Maclaurin summation (DLMF 25.11.43); for x < 3 without q, a polynomial and the
    functional equation (DLMF 25.4.2).

    >>> print(js.zeta(-1.0), js.zeta(2.0, 2.0))
    -0.08333... 0.64493...
    """
    if jnp.iscomplexobj(x):
        if q is not None:
            raise TypeError("zeta: `x` must be real when `q` is given, not complex")
        return zeta_complex.riemann(x)
    return _riemann(x) if q is None else hurwitz(x, q, jnp.zeros_like(x))


def _hurwitz_slopes(s: Array, q: Array, log_factor: Array) -> tuple[Array, Array, Array]:
    in_s = piecewise(
        (~((s > 1) & (q > 0)), math.nan),
        ((q == math.inf) | ((s == math.inf) & (q >= 1)), 0.0),
        (s == math.inf, math.inf),
        otherwise=slope(_euler_maclaurin)(s, q, log_factor),
    )
    finite = jnp.minimum(s, jnp.finfo(s.dtype).max)
    in_q = jnp.where(s > 1, -hurwitz(s + 1, q, log_factor + log(finite)), math.nan)
    return in_s, in_q, hurwitz(s, q, log_factor)


@differentiable(_hurwitz_slopes)
def hurwitz(s: Array, q: Array, log_factor: Array) -> Array:
    """exp(log_factor)·ζ(s, q)."""
    usual = piecewise(
        (jnp.isnan(q) | ~(s >= 1), math.nan),
        ((s == 1) | is_pole(q), math.inf),
        (q < 0, math.nan),
        (q == math.inf, 0.0),
        otherwise=_euler_maclaurin(jnp.minimum(s, jnp.finfo(s.dtype).max), q, log_factor),
    )
    whole = (s > 1) & (s < math.inf) & (s == jnp.floor(s))
    return rare_region(whole & (q < 0) & ~is_pole(q), _negative, s, q, log_factor, otherwise=usual)


def _euler_maclaurin(s: Array, q: Array, log_factor: Array | float = 0.0) -> Array:
    """exp(log_factor)·ζ(s, q) for finite s > 1 and finite q > 0."""
    terms = _DIRECT_TERMS(s)
    # Terms that would underflow alone may still matter to their sum.
    near_underflow = log_factor - s * log(q) < -_HEADROOM
    log_factor += jnp.where(near_underflow, _HEADROOM, jnp.zeros_like(s))
    start = rounded(q + terms)
    u, bounded = 1 / start, jnp.minimum(s, _LARGEST_RATIO * start)
    *lower, last = tables.BERNOULLI(s)
    bernoulli: Array | float = last
    for k, coefficient in reversed(list(enumerate(lower))):
        rising = ((bounded + 2 * k + 1) * u) * ((bounded + 2 * k + 2) * u)
        bernoulli = coefficient + rising * bernoulli
    integral = exp(log_factor + rounded(1 - s) * log(start))
    # Where it is negligible the sum may be negative, and must not cancel an overflow.
    total = integral * jnp.abs(1 / (s - 1) + u * (0.5 + bounded * u * bernoulli))
    for k in reversed(range(terms)):
        total += exp(log_factor - s * log(q + k))
    return jnp.where(near_underflow, total * math.exp(-_HEADROOM), total)


def _negative(s: Array, q: Array, log_factor: Array) -> Array:
    """ζ(s, q − ⌊q⌋) ± (ζ(s, ⌈q⌉ − q) − ζ(s, 1 − q))."""

    def term(s: Array, q: Array, log_factor: Array, part: Array) -> Array:
        above, below = q - jnp.floor(q), jnp.ceil(q) - q
        sign = jnp.where(is_odd(s), -1, jnp.ones_like(s))
        start, weight = piecewise(
            (part == 0, (above, 1.0)), (part == 1, (below, sign)), otherwise=(1 - q, -sign)
        )
        # At a half-integer the first two cancel, and alone they could overflow.
        cancels = (above == below) & (sign < 0) & (part < 2)
        return jnp.where(cancels, 0, weight * _euler_maclaurin(s, start, log_factor))

    return quadrature(term, range(3), s, q, log_factor)


@differentiable()
def _riemann(s: Array) -> Array:
    def from_three(s: Array) -> Array:
        return _euler_maclaurin(jnp.minimum(s, _SATURATED), jnp.ones_like(s))

    return piecewise(
        (s == -math.inf, undefined(s)),
        (s < -1, _times_growth(-sinpi(s / 2) / math.pi * s * from_three(1 - s), -s)),
        (s < 3, 1 / (s - 1) + polynomial(tables.RIEMANN(s), s - 0.5)),
        otherwise=from_three(s),
    )


def _growth_slopes(factor: Array, y: Array) -> tuple[Array, Array]:
    rate = psi(y) - math.log(2 * math.pi)
    return _times_growth(jnp.ones_like(y), y), _times_growth(factor * rate, y)


@differentiable(_growth_slopes)
def _times_growth(factor: Array, y: Array) -> Array:
    """factor·Γ(y)/(2π)ʸ."""
    y = jnp.minimum(y, _SATURATED)
    high, low = tables.LOG_TWO_PI(y)
    return Scaled.exp((wide_log_gamma(y) - widened(y) * high - y * low).normalised(), factor).value
