"""Exact operations on the bits of float32 and float64."""

import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jaxspecial._xla.arithmetic import rounded


def zeros(like: Array) -> Array:
    return jnp.zeros_like(like)


def to_bits(x: Array) -> Array:
    return lax.bitcast_convert_type(x, np.dtype(f"i{x.dtype.itemsize}"))


def from_bits(bits: Array) -> Array:
    return lax.bitcast_convert_type(bits, np.dtype(f"f{bits.dtype.itemsize}"))


def split(x: Array) -> tuple[Array, Array]:
    """x = high + low, where the product of two highs is exact. Derivatives go to `low`."""
    high = from_bits(to_bits(x) & -(1 << (jnp.finfo(x.dtype).nmant // 2 + 1)))
    return high, x - high


def frozen(x: Array) -> Array:
    """x to half its digits, with no derivative: for a choice that the result does not depend on."""
    return split(x)[0]


def held(x: Array) -> Array:
    """The same with all its digits."""
    return from_bits(to_bits(x))


def binary_exponent(x: Array) -> Array:
    """⌊log₂|x|⌋ for normal x, as an integer as wide as x. For a subnormal it is that of 0."""
    info = jnp.finfo(x.dtype)
    return (to_bits(lax.abs(x)) >> info.nmant) - (info.maxexp - 1)


def power_of_two(exponent: Array) -> Array:
    """2**exponent in the normal range, as a float as wide as the whole `exponent`."""
    info = np.finfo(f"f{exponent.dtype.itemsize}")
    return from_bits((_as_integer(exponent) + (info.maxexp - 1)) << info.nmant)


def unit_for(x: Array) -> Array:
    """A power of two that brings x ≥ 1 near to 1. It has no derivative."""
    return power_of_two(-jnp.minimum(binary_exponent(x), jnp.finfo(x.dtype).maxexp - 2))


def unit_below(x: Array) -> tuple[Array, Array]:
    """The largest 2ᵉ that is at most both 1 and the normal x, and e in a float."""
    exponent = jnp.minimum(binary_exponent(x), 0)
    return power_of_two(exponent), exponent.astype(np.int32).astype(x.dtype)


def normaliser(x: Array) -> tuple[Array, Array]:
    """The 2⁻ᵉ that brings x to between 1 and 4 if it is finite, and e in a float. For 0 it is 1."""
    limit = jnp.finfo(x.dtype).maxexp - 2
    exponent = jnp.where(x == 0, 0, jnp.clip(binary_exponent(x), -limit, limit))
    return power_of_two(-exponent), exponent.astype(np.int32).astype(x.dtype)


def mantissa_and_exponent(x: Array) -> tuple[Array, Array]:
    """x = m·2ᵉ, with the e of `normaliser`."""
    scale, exponent = normaliser(x)
    return rounded(x * scale), exponent


def within_octave(x: Array, lowest: float | Array) -> tuple[Array, Array]:
    """The same for normal x > 0, with m from `lowest` to twice that. It has no derivative."""
    least, mantissa_bits = to_bits(jnp.asarray(lowest, x.dtype)), jnp.finfo(x.dtype).nmant
    above = to_bits(x) - least
    mantissa = from_bits((above & ((1 << mantissa_bits) - 1)) + least)
    return mantissa, (above >> mantissa_bits).astype(np.int32).astype(x.dtype)


def _as_integer(whole: Array) -> Array:
    """A small whole number as an integer of the same width."""
    is_float = jnp.issubdtype(whole.dtype, jnp.floating)
    return whole.astype(np.int32).astype(f"i{whole.dtype.itemsize}") if is_float else whole


def times_power_of_two(x: Array, exponent: Array) -> Array:
    """x·2**exponent. The exponent saturates at twice the normal range."""
    limit = 2 * (jnp.finfo(x.dtype).maxexp - 2)
    exponent = jnp.clip(_as_integer(exponent), -limit, limit)
    half = exponent >> 1
    return rounded(x * power_of_two(half)) * power_of_two(exponent - half)


def nearest_integer(x: Array) -> Array:
    return lax.round(x, lax.RoundingMethod.TO_NEAREST_EVEN)


def is_odd(whole: Array) -> Array:
    """For a whole number held in a float."""
    return lax.floor(0.5 * whole) != 0.5 * whole
