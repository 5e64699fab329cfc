"""The inverse CDF at given points.

A cumulative sum of floats can fall, and can rise at a zero, so it is mended before the search.
"""

import math

import jax.numpy as jnp
from jax import Array, lax

from jaxspecial._pallas.launcher import Implementation
from jaxspecial._pallas.search import bisect
from jaxspecial._sampling.sums import block_sums, scaled


def inverse_cdf(weights: Array, u: Array, how: Implementation) -> Array:
    axis = weights.ndim - 1
    _, scale = block_sums(weights, 1)
    positive = weights > 0
    cumulative = lax.cummax(jnp.where(positive, jnp.cumsum(scaled(weights, scale), -1), 0), axis)
    targets = jnp.where(u == 1, jnp.finfo(u.dtype).max, u * cumulative[..., -1:])
    # The last positive weight takes everything beyond, even if the sum rounded it away.
    place = lax.broadcasted_iota(jnp.int32, weights.shape, axis)
    last = jnp.max(jnp.where(positive, place, 0), -1, keepdims=True)
    found = bisect(jnp.where(place >= last, math.inf, cumulative), targets, how)
    return jnp.where((scale > 0) & (u >= 0) & (u <= 1), found, -1)
