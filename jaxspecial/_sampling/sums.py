"""Sums of weights that cannot overflow, and that show a bad row."""

import math

import jax.numpy as jnp
from jax import Array, lax

# No row of 2³⁰ weights overflows after this.
_SHRINK = 2.0**-32


def block_sums(weights: Array, block: int) -> tuple[Array, Array]:
    """The sums of blocks of `scaled(weights, scale)`, and each row's scale: NaN for a bad row."""
    window = (1,) * (weights.ndim - 1) + (block,)
    padding = [(0, 0)] * (weights.ndim - 1) + [(0, -weights.shape[-1] % block)]

    def add_up(weights: Array) -> Array:
        return lax.reduce_window(weights, 0.0, lax.add, window, window, padding)

    sums = add_up(weights)
    overflows = sums.sum(-1, keepdims=True) > jnp.finfo(sums.dtype).max / 8
    scale = jnp.where(overflows, _SHRINK, jnp.ones_like(overflows, sums.dtype))
    sums = lax.cond(jnp.any(overflows), lambda: add_up(scaled(weights, scale)), lambda: sums)
    total = sums.sum(-1, keepdims=True)
    good = (total > 0) & (total < math.inf) & (weights.min(-1, keepdims=True) >= 0)
    return sums, jnp.where(good, scale, math.nan)


def scaled(weights: Array, scale: Array) -> Array:
    """Positive weights stay positive."""
    smallest = jnp.finfo(scale.dtype).tiny
    return jnp.where(weights > 0, jnp.maximum(weights * scale, smallest), weights)
