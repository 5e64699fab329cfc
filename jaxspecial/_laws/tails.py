"""Tails that follow from something simpler."""

import math

import jax.numpy as jnp
from jax import Array

from jaxspecial._incomplete.tail import UPPER, certainty
from jaxspecial._numerics import (
    drift,
    exp,
    exp_curvature,
    expm1,
    from_log,
    log,
    log1p,
    piecewise,
    rare_region,
)


def tail_of_hazard(hazard: Array, log_hazard: Array, side: int, logged: bool) -> Array:
    """Of a law whose upper tail is exp(−hazard). The hazard may underflow."""
    if side == UPPER:
        return -hazard if logged else from_log(-hazard)
    if not logged:
        return jnp.where(hazard < 0.7, -expm1(-hazard), 1 - from_log(-hazard))
    lead, share = piecewise(
        (hazard < 0.7, (log_hazard, hazard * exp_curvature(-hazard))),
        otherwise=(0.0, from_log(-hazard)),
    )
    return lead + log1p(-share)


def hazard_at(q: Array, side: int) -> Array:
    """The inverse of `tail_of_hazard`."""
    return 0 - (log(q) if side == UPPER else log1p(-q))


def steep(q: Array, side: int) -> Array:
    """0, with the infinite slope of a quantile at a probability of 0 or 1."""
    return drift(q - jnp.floor(q), jnp.full_like(q, side * math.inf))


def continued(tail: Array, fall: Array, is_outer: Array | bool, logged: bool) -> Array:
    """A tail further out, where the outer one has shrunk by exp(fall). That is rarely under 0."""

    def further() -> Array:
        if not logged:
            return tail * from_log(fall) - jnp.where(is_outer, 0, expm1(fall))
        outer = -expm1(tail) * from_log(fall)
        inner = jnp.where(outer < 0.5, log1p(-outer), log(exp(tail + fall) - expm1(fall)))
        return jnp.where(is_outer, tail + fall, inner)

    beyond = rare_region(fall != 0, further, otherwise=tail)
    return jnp.where(fall == -math.inf, certainty(jnp.logical_not(is_outer), tail, logged), beyond)
