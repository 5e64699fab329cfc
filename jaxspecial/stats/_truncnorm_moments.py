"""The summaries of a truncated standard normal law, by quadrature about its peak.

Their closed forms cancel far out and on a narrow interval. The slope of an expectation E g in an
end is ± the density there times E g − g(end).
"""

import math
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax import Array

from jaxspecial._core import differentiable, slope
from jaxspecial._numerics import (
    GAUSS_LEGENDRE,
    ByPrecision,
    exp,
    expm1,
    log,
    panels,
    piecewise,
    product,
    quotient,
    recurrence,
    sqrt,
    zeros,
)
from jaxspecial._numerics.floats import frozen
from jaxspecial.stats._normal import Mass, log_density

# How far the log density falls over the range of the rule.
_FALL = ByPrecision(24, 46)


class Spread(NamedTuple):
    """`offset` is the mean less the peak."""

    offset: Array
    deviation: Array
    entropy: Array


def _by_quadrature(a: Array, b: Array) -> Spread:
    peak = Mass.between(a, b).peak
    reach = frozen(jnp.minimum(math.sqrt(2 * _FALL(a)), _FALL(a) / jnp.abs(peak)))
    low = jnp.where(a - peak < -reach, -reach, a - peak)
    width = jnp.where(b - peak > reach, reach, b - peak) - low
    start = quotient(low, width)

    def step(totals: tuple[Array, ...], node: Array, weight: Array) -> tuple[Array, ...]:
        t = start + node
        fall = width * t * (peak + 0.5 * width * t)
        terms = zip(totals, (1, t, t * t, fall), strict=True)
        return tuple(total + weight * exp(-fall) * term for total, term in terms)

    mass, *sums = recurrence(step, (zeros(a),) * 4, panels(GAUSS_LEGENDRE(a), 8))
    first, second, fall = (total / mass for total in sums)
    return Spread(width * first, width * sqrt(second - first * first), log(width * mass) + fall)


def _distances(a: Array, b: Array) -> tuple[Array, Array]:
    """Of the mean from each end."""
    peak, offset = Mass.between(a, b).peak, spread(a, b).offset
    return (peak - a) + offset, (b - peak) - offset


def _spread_slopes(a: Array, b: Array) -> tuple[Spread, ...]:
    """In an end that is the peak the formula would cancel. There both ends are moved together."""
    _, deviation, entropy = spread(a, b)

    def in_end(end: Array, distance: Array, sign: int) -> Spread:
        logged = log_density(end, a, b)
        rates = (
            distance,
            sign * 0.5 * (deviation - distance * quotient(distance, deviation)),
            sign * (entropy + logged - 1),
        )
        return Spread(*(product(exp(logged), rate) for rate in rates))

    in_a, in_b = map(in_end, (a, b), _distances(a, b), (1, -1))
    in_both = slope(lambda step: _by_quadrature(a + step, b + step))(zeros(a))
    return tuple(
        piecewise((is_peak, jax.tree.map(jnp.subtract, in_both, other)), otherwise=own)
        for is_peak, own, other in ((a > 0, in_a, in_b), (b < 0, in_b, in_a))
    )


spread = differentiable(_spread_slopes)(_by_quadrature)


def _mean_slopes(a: Array, b: Array) -> tuple[Array, ...]:
    pairs = zip((a, b), _distances(a, b), strict=True)
    return tuple(product(exp(log_density(end, a, b)), distance) for end, distance in pairs)


@differentiable(_mean_slopes)
def mean(a: Array, b: Array) -> Array:
    """Across 0 it is the density at a less that at b, which keeps its digits however small."""
    near, sign = piecewise((a + b > 0, (a, jnp.ones_like(a))), otherwise=(b, -1.0))
    across = product(sign * exp(log_density(near, a, b)), -expm1(-0.5 * (b - a) * jnp.abs(a + b)))
    return jnp.where((a < 0) & (b > 0), across, Mass.between(a, b).peak + spread(a, b).offset)
