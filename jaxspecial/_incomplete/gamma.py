"""The regularised incomplete gamma functions and their inverses, on either side."""

import math

import jax.numpy as jnp
from jax import Array, lax

from jaxspecial._core.derivatives import differentiable
from jaxspecial._core.fusion import copies
from jaxspecial._core.limits import quotient
from jaxspecial._core.logarithm import log1p
from jaxspecial._core.piecewise import piecewise
from jaxspecial._gamma.log_gamma import log_factorial
from jaxspecial._incomplete import gamma_tail, inversion
from jaxspecial._incomplete.densities import gamma_density
from jaxspecial._incomplete.tail import LOWER, point_slope, shape_slope


def _probability_slopes(a: Array, x: Array, *, side: int, log: bool) -> tuple[Array, Array]:
    fresh = copies(a, x)
    in_a = shape_slope(gamma_tail.tail, next(fresh), 0, side, log)
    a, x = next(fresh)
    tail, hazard = gamma_tail.tail_and_hazard(a, x)
    density = piecewise(
        (~((a >= 0) & (x >= 0)), math.nan), ((a == 0) | (a == math.inf), 0.0), otherwise=gamma_density(a, x)
    )
    return in_a, point_slope(tail, density, hazard, side, log)


@differentiable(_probability_slopes)
def probability(a: Array, x: Array, *, side: int, log: bool) -> Array:
    return gamma_tail.tail(a, x).probability(side, log)


def _quantile_slopes(a: Array, p: Array, *, side: int) -> tuple[Array, Array]:
    x = quantile(a, p, side=side)
    own, mass = inversion.smaller_tail(p, side)
    fresh = copies(a, x)
    tail = gamma_tail.tail(*next(fresh))
    reach = quotient(x, inversion.steepness_at_root(tail, a - x, own, mass))
    rate = shape_slope(gamma_tail.tail, next(fresh), 0, own, log=True)
    in_a = jnp.where(
        gamma_tail.is_near_mean(a, x),
        gamma_tail.uniform_velocity(a, x),
        -own * quotient(x, tail.steepness_on(own)) * rate,
    )
    return piecewise(
        (x == 0, (0.0, side / gamma_density(a, x))),
        (x == math.inf, (0.0, side * math.inf)),
        otherwise=(in_a, side * quotient(reach, mass)),
    )


@differentiable(_quantile_slopes)
def quantile(a: Array, p: Array, *, side: int) -> Array:
    own, mass = inversion.smaller_tail(p, side)
    valid = (a > 0) & (mass >= 0)
    wanted = valid & (mass > 0) & (a < math.inf)
    x = inversion.solve(lambda x: (gamma_tail.tail(a, x), a - x), own, mass, _start(a, own, mass), wanted)
    return piecewise(
        (valid & (mass == 0), jnp.where(own == LOWER, 0, math.inf)),
        (valid & (a == math.inf), math.inf),
        otherwise=x,
    )


def _start(a: Array, side: Array, mass: Array) -> Array:
    """The best of the power law at 0, Wilson and Hilferty's cube (1931), and the far tail."""
    log_mass, log_gamma = lax.log(mass), log_factorial(a)
    power_law = lax.exp((jnp.where(side == LOWER, log_mass, log1p(-mass)) + log_gamma) / a)
    power_law = jnp.where(power_law < a + 1, power_law * (1 + power_law / (a + 1)), 0)
    cube = a * (1 - 1 / (9 * a) - side * inversion.normal_deviate(mass) / (3 * lax.sqrt(a))) ** 3
    depth = lax.log(a) - log_gamma - log_mass
    far = depth + (a - 1) * lax.log(depth + a * lax.log(1 + depth))
    return piecewise(
        ((side != LOWER) & (depth > jnp.maximum(1, 3 * a)), far),
        ((a < 0.3) | (side == LOWER) & (power_law < 0.2 * a), power_law),
        otherwise=jnp.maximum(cube, power_law),
    )
