"""Exponentials: x = k·log 2 + r with |r| ≤ 0.35, and eʳ = 1 + r + r²·P(r)."""

import math

import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jaxspecial._coefficients import elementary as tables
from jaxspecial._core.derivatives import differentiable
from jaxspecial._core.double_word import DoubleWord
from jaxspecial._core.floats import from_bits, nearest_integer, settled, times_power_of_two, to_bits
from jaxspecial._core.polynomial import polynomial
from jaxspecial._core.precision import ByPrecision

_NEGLIGIBLE = ByPrecision(-86, -700)


def scaled_exp(factor: Array, exponent: Array | DoubleWord) -> Array:
    """factor·exp(exponent) within 1 ulp, with no overflow or underflow before the result's own.

    For |factor| under half the largest float. A DoubleWord's low word is under 0.02 in size:
    normalise it first where that is in doubt.
    """
    if isinstance(exponent, DoubleWord):
        return _scaled_exp(factor, exponent.high, exponent.low)
    return _scaled_exp(factor, exponent, jnp.zeros_like(exponent))


def _scaled_exp_slopes(factor: Array, high: Array, low: Array) -> tuple[Array, Array, Array]:
    value = _scaled_exp(factor, high, low)
    return _scaled_exp(jnp.ones_like(factor), high, low), value, value


@differentiable(_scaled_exp_slopes)
def _scaled_exp(factor: Array, high: Array, low: Array) -> Array:
    limit = 2 * math.log(jnp.finfo(high.dtype).max)
    inside = jnp.abs(high) < limit
    k, growth = _reduced(jnp.clip(high, -limit, limit), jnp.where(inside, low, 0))
    # Half of a large power first, or a factor near the smallest float would underflow on the way.
    early = jnp.where(k > 0, np.array(2, factor.dtype), 1)
    factor, k = factor * early, jnp.where(k > 0, k - 1, k)
    value = times_power_of_two(factor + factor * growth, k)
    return jnp.where(jnp.isinf(factor), factor, value)


@differentiable(lambda x: decay(x))  # type: ignore[has-type]
def decay(x: Array) -> Array:
    """eˣ for x ≤ 40, but never quite 0. In float64 it is faster than XLA's."""
    x = jnp.maximum(x, _NEGLIGIBLE(x))
    # In a sum this large the units are the last bits, so it holds k both as float and as integer.
    shift = 1.5 * 2.0 ** jnp.finfo(x.dtype).nmant
    shifted = settled(x * (1 / math.log(2)) + shift)
    k, (ln2_high, ln2_low) = settled(shifted - shift), tables.LN2(x)
    r = settled(x - k * ln2_high) - k * ln2_low
    growth = 1 + (r + r * r * polynomial(tables.EXP(r), r))
    return from_bits(to_bits(growth) + (to_bits(shifted) << jnp.finfo(x.dtype).nmant))


@differentiable(lax.exp)
def expm1(x: Array) -> Array:
    """eˣ − 1, within 2.5 ulp. (XLA's own is off by 5 in jax 0.10.2.)"""
    near_zero = x + x * x * polynomial(tables.EXPM1(x), x)
    return jnp.where(jnp.abs(x) < 0.75, near_zero, lax.exp(x) - 1)


def _reduced(high: Array, low: Array) -> tuple[Array, Array]:
    """k and eʳ − 1."""
    k = nearest_integer(high * (1 / math.log(2)))
    ln2_high, ln2_low = tables.LN2(high)
    r = settled(high - k * ln2_high) + (low - k * ln2_low)
    whole = k.astype(np.int32).astype(f"i{high.dtype.itemsize}")
    return whole, r + r * r * polynomial(tables.EXP(r), r)
