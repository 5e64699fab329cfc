"""Quantiles by Halley's method on the logarithm of a tail, in the logarithm of the variable.

There the gamma, beta and t tails are concave, so the steps cannot wander. Two or three usually do.
"""

import math
from collections.abc import Callable

import jax.numpy as jnp
from jax import Array, lax

from jaxspecial._core.exponential import expm1
from jaxspecial._core.piecewise import piecewise
from jaxspecial._incomplete.tail import Tail

MOST_STEPS = 24


def smaller_tail(p: Array, side: int) -> tuple[Array, Array]:
    """The side and the mass, at most ½, that say the same as p."""
    flip = p > 0.5
    return jnp.where(flip, -side, jnp.full_like(p, side)), jnp.where(flip, 1 - p, p)


def normal_deviate(mass: Array) -> Array:
    """Roughly the z > 0 with that upper tail, from erfc's leading terms. Only a start needs it."""
    twice_log = -2 * lax.log(2 * mass)
    bend = lax.log(1 + 0.5 * math.pi * twice_log * (twice_log + 2.2) / (twice_log + 9.5))
    return lax.sqrt(jnp.maximum(twice_log - bend, 0))


def steepness_at_root(tail: Tail, drift: Array, side: Array, mass: Array) -> Array:
    """The steepness at the exact root. For a narrow distribution, the root's rounding moves it."""
    steepness, miss = tail.steepness_on(side), tail.probability(side, log=True) - lax.log(mass)
    narrow = (steepness > 8) & (jnp.abs(miss) < 0.1)
    return steepness + jnp.where(narrow, miss * (steepness - side * drift), 0)


def solve(
    tail_at: Callable[[Array], tuple[Tail, Array]], side: Array, mass: Array, start: Array, wanted: Array
) -> Array:
    """The r > 0 at which the tail on `side` has that mass; 0 or inf if r is out of range.

    `tail_at` also gives the slope in log r of the logarithm of the density of log r. Elements that
    are not `wanted`, or have not converged in `MOST_STEPS`, are NaN.
    """
    info, target = jnp.finfo(mass.dtype), lax.log(mass)
    close = float(info.eps) ** (1 / 3) / 4

    def improve(state: tuple[Array, Array, Array]) -> tuple[Array, Array, Array]:
        count, r, pending = state
        tail, drift = tail_at(r)
        miss, rate = tail.probability(side, log=True) - target, side * tail.steepness_on(side)
        # `step` is needed twice, so it is stored; XLA would store a dozen steps on the way to it.
        bend = jnp.clip(1 - 0.5 * miss * (drift / rate - 1), 0.5, 2)
        step, miss = lax.optimization_barrier((jnp.clip(-miss / (rate * bend), -80, 80), miss))
        moved = jnp.where(step > -0.5, r + r * expm1(step), r * lax.exp(step))
        converged = (jnp.maximum(jnp.abs(miss), jnp.abs(step)) < close) | (jnp.abs(step) < 2 * info.eps)
        at_noise = jnp.abs(miss) < 4 * info.eps * (1 - target)
        under, over = (r == info.tiny) & (step < 0), (r == info.max) & (step > 0)
        moved = piecewise((under, 0.0), (over, math.inf), otherwise=jnp.clip(moved, info.tiny, info.max))
        done = converged | at_noise | under | over | jnp.isnan(step)
        return count + 1, jnp.where(pending, moved, r), pending & ~done

    start = jnp.clip(start, info.tiny, info.max)
    _, r, pending = lax.while_loop(
        lambda state: (state[0] < MOST_STEPS) & jnp.any(state[2]), improve, (jnp.int32(0), start, wanted)
    )
    return jnp.where(wanted & ~pending, r, math.nan)
