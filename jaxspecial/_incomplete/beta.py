"""The regularised incomplete beta functions and their inverses, on either side."""

import math

import jax.numpy as jnp
from jax import Array, lax

from jaxspecial._core.derivatives import differentiable
from jaxspecial._core.fusion import copies
from jaxspecial._core.limits import quotient
from jaxspecial._core.logarithm import log1p
from jaxspecial._core.piecewise import piecewise
from jaxspecial._gamma.log_beta import positive_betaln
from jaxspecial._gamma.saddle_point import beta_gap
from jaxspecial._incomplete import beta_tail, inversion
from jaxspecial._incomplete.densities import beta_density
from jaxspecial._incomplete.tail import LOWER, Tail, point_slope, shape_slope


def _shape_slopes(a: Array, b: Array, x: Array, y: Array, side: Array | int, log: bool) -> tuple[Array, Array]:
    fresh = copies(a, b, x, y)
    in_a, in_b = (shape_slope(beta_tail.tail, next(fresh), i, side, log) for i in (0, 1))
    return in_a, in_b


def _probability_slopes(a: Array, b: Array, x: Array, *, side: int, log: bool) -> tuple[Array, ...]:
    tail = beta_tail.tail(a, b, x, 1 - x)
    density = piecewise(
        (jnp.isnan(tail.side), math.nan),
        ((a == 0) | (b == 0) | (a + b == math.inf), 0.0),
        otherwise=beta_density(a, b, x),
    )
    hazard = quotient(tail.steepness, x * (1 - x))
    return *_shape_slopes(a, b, x, 1 - x, side, log), point_slope(tail, density, hazard, side, log)


@differentiable(_probability_slopes)
def probability(a: Array, b: Array, x: Array, *, side: int, log: bool) -> Array:
    return beta_tail.tail(a, b, x, 1 - x).probability(side, log)


def quantile(a: Array, b: Array, p: Array, *, side: int) -> Array:
    return _quantile_pair(a, b, p, side=side)[0]


def _quantile_slopes(a: Array, b: Array, p: Array, *, side: int) -> tuple[tuple[Array, Array], ...]:
    x, y = _quantile_pair(a, b, p, side=side)
    own, mass = inversion.smaller_tail(p, side)
    tail = beta_tail.tail(a, b, x, y)
    reach = quotient(x * y, tail.steepness_on(own))
    exact_reach = quotient(x * y, inversion.steepness_at_root(tail, -beta_gap(a, b, x, y), own, mass))
    in_a, in_b = _shape_slopes(a, b, x, y, own, log=True)
    slopes = piecewise(
        (x * y == 0, (0.0, 0.0, side / beta_density(a, b, x))),
        otherwise=(-own * reach * in_a, -own * reach * in_b, side * quotient(exact_reach, mass)),
    )
    return tuple((rate, -rate) for rate in slopes)


@differentiable(_quantile_slopes)
def _quantile_pair(a: Array, b: Array, p: Array, *, side: int) -> tuple[Array, Array]:
    """x and 1 − x, each with its own digits. What is solved for is their ratio."""

    def tail_at(odds: Array) -> tuple[Tail, Array]:
        x, y = _shares(odds)
        return beta_tail.tail(a, b, x, y), -beta_gap(a, b, x, y)

    own, mass = inversion.smaller_tail(p, side)
    valid = (a > 0) & (b > 0) & (mass >= 0) & ((a < math.inf) | (b < math.inf))
    wanted = valid & (mass > 0) & (a < math.inf) & (b < math.inf)
    odds = piecewise(
        (wanted | ~valid, inversion.solve(tail_at, own, mass, _start(a, b, own, mass), wanted)),
        (mass == 0, jnp.where(own == LOWER, 0, math.inf)),
        otherwise=a / b,
    )
    x, y = _shares(odds)
    return jnp.where(odds == math.inf, 1, x), jnp.where(odds == math.inf, 0, y)


def _shares(odds: Array) -> tuple[Array, Array]:
    y = jnp.maximum(1 / (1 + odds), jnp.finfo(odds.dtype).tiny)
    return jnp.where(odds < 1, odds / (1 + odds), 1 - y), y


def _start(a: Array, b: Array, side: Array, mass: Array) -> Array:
    """Paulson's cube roots (1942), between the bounds that the power laws at the two ends set."""
    a, b = jnp.where(side == LOWER, a, b), jnp.where(side == LOWER, b, a)
    log_beta, z = positive_betaln(a, b), inversion.normal_deviate(mass)
    least = (lax.log(mass) + lax.log(a) + log_beta) / a
    most = -(log1p(-mass) + lax.log(b) + log_beta) / b
    u, v = 1 / (9 * a), 1 / (9 * b)
    spread = z * lax.sqrt(u * (1 - v) ** 2 + v * (1 - u) ** 2 - z * z * u * v)
    root = ((1 - u) ** 2 - z * z * u) / ((1 - u) * (1 - v) + spread)
    cube = jnp.where((jnp.minimum(a, b) > 0.3) & (root > 0), 3 * lax.log(root) + lax.log(a) - lax.log(b), -math.inf)
    log_odds = piecewise(
        (cube > least, jnp.where(cube < most, cube, most)),
        ((b <= 0.3) & (most > lax.log(a + 1)), most),
        otherwise=least,
    )
    return lax.exp(side * log_odds)
