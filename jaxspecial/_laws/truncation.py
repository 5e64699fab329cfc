"""The law of a variable, given that it lies between two ends.

Masses are kept as logarithms. That of an interval is a difference of two tails, on the side where
less is subtracted. Where they would still cancel, it is an integral or a sum of the density.
"""

import math
from dataclasses import replace
from typing import Any

import jax.numpy as jnp
from jax import Array

from jaxspecial._core.counts import plain
from jaxspecial._incomplete.quantiles import Level
from jaxspecial._incomplete.tail import LOWER, UPPER, certainty
from jaxspecial._laws.discrete import cornish_fisher, searched
from jaxspecial._laws.distribution import Distribution, as_float, continuous
from jaxspecial._laws.expectations import with_moments
from jaxspecial._laws.inversion import inverted
from jaxspecial._numerics import (
    GAUSS_LEGENDRE,
    Scaled,
    exp,
    expm1,
    from_log,
    log,
    log1p,
    piecewise,
    quadrature,
    rare_region,
    smooth_sum,
)
from jaxspecial._numerics.floats import held

# An interval is narrow if the log tail and the log density change by less than these.
_TAIL_FALL, _DENSITY_FALL = 0.25, 0.5


def truncated(law: Distribution, low: Any, high: Any) -> Distribution:
    """Given low ≤ X ≤ high. None leaves that side as it is."""
    first, last = _support(law, low, high)
    under = None if low is None else first - int(law.is_discrete)
    top = None if high is None else last
    whole = _between(law, under, top)

    def probability(point: Any, side: int, logged: bool) -> Array:
        x = first + jnp.floor(plain(point) - first) if law.is_discrete else point
        own, other = (_between(law, *ends) / whole for ends in ((under, x), (x, top))[::side])
        rest = _value(other)
        if logged:
            inside = jnp.where(rest < 0.5, log1p(-rest), own.log)
        else:
            inside = jnp.where(rest < 0.5, 1 - rest, _value(own))
        if not law.is_discrete:
            return inside
        is_outside = (x < first) | (x >= last)
        return jnp.where(is_outside, certainty((x >= first) == (side == LOWER), x, logged), inside)

    formulas = {
        "is_valid": law.is_valid & (first <= last) & (whole.log > -math.inf),
        "support": (first, last),
        "log_density": lambda x: (law.log_density(x) - whole.exponent) - log(whole.mantissa),
        "probability": probability,
        "mean": law.mean,
        "kink": law.kink,
    }
    if law.is_discrete:
        part = Distribution(
            is_discrete=True,
            is_empty=lambda k: law.is_empty(k) | (plain(k) < first) | (plain(k) > last),
            **formulas,
        )
        return _with_quantile(
            part, law, lambda q, side: searched(part, q, side, cornish_fisher(law, q, side))
        )
    part = continuous(vanishes=law.is_empty, **formulas)
    return _with_quantile(part, law, inverted(part, lambda level: _start(law, part, level)))


def _with_quantile(part: Distribution, whole: Distribution, quantile: Any) -> Distribution:
    return with_moments(replace(part, quantile=quantile), whole)


def _support(law: Distribution, low: Any, high: Any) -> tuple[Array, Array]:
    first, last = map(as_float, law.support)
    if law.is_discrete:
        low = low if low is None else first + jnp.ceil(low - first)
        high = high if high is None else first + jnp.floor(high - first)
    return (
        first if low is None else jnp.where(low <= first, first, low),
        last if high is None else jnp.where(high >= last, last, high),
    )


def _value(share: Scaled) -> Array:
    return share.mantissa * from_log(share.exponent)


def _between(law: Distribution, low: Array | None, high: Array | None) -> Scaled:
    """P(low < X ≤ high)."""
    if low is None or high is None:
        end, side = (high, LOWER) if low is None else (low, UPPER)
        return Scaled.exp(as_float(0) if end is None else law.probability(end, side, True))
    below = tuple(law.probability(end, LOWER, True) for end in (low, high))
    above = tuple(law.probability(end, UPPER, True) for end in (high, low))
    smaller, larger = piecewise((below[1] < above[1], below), otherwise=above)
    rest = jnp.where(smaller - larger > -1e3, -expm1(smaller - larger), 1)
    is_close = (smaller - larger > -_TAIL_FALL) | (low == high)
    way = _by_sum if law.is_discrete else _by_quadrature
    return way(law, low, high, is_close, Scaled.exp(larger, rest))


def _by_quadrature(
    law: Distribution, low: Array, high: Array, is_close: Array, wide: Any
) -> Scaled:
    """In two halves, which meet at any kink."""
    width = high - low
    half = jnp.where((low < law.kink) & (law.kink < high), law.kink - low, 0.5 * width)
    centre = held(law.log_density(low + half))

    def integral() -> Scaled:
        def term(width: Array, node: Array, weight: Array, is_second: Array) -> Array:
            start, span = piecewise((is_second > 0, (half, width - half)), otherwise=(0.0, half))
            return weight * span * exp(law.log_density(low + (start + node * span)) - centre)

        nodes = [(*node, piece) for piece in (0, 1) for node in GAUSS_LEGENDRE(low)]
        return Scaled.exp(centre, quadrature(term, nodes, width))

    # Far out, the two tails may be close by their rounding alone.
    is_flat = [jnp.abs(law.log_density(end) - centre) < _DENSITY_FALL for end in (low, high)]
    return rare_region(is_close & (width >= 0) & is_flat[0] & is_flat[1], integral, otherwise=wide)


def _by_sum(law: Distribution, low: Array, high: Array, is_close: Array, wide: Any) -> Scaled:
    def total() -> Scaled:
        peak = held(jnp.maximum(law.log_density(low + 1), law.log_density(high)))

        def term(steps: Array, left: Array) -> Array:
            return exp(
                law.log_density(jnp.where(steps < left, low + 1 + steps, high - left)) - peak
            )

        return Scaled.exp(peak, smooth_sum(term, jnp.round(high - low)))

    return rare_region(is_close & (low < high), total, otherwise=wide)


def _start(law: Distribution, part: Distribution, level: Level) -> Array:
    """The whole law's normal approximation if that is inside, or a step from the nearer end."""
    (low, high), usual = part.support, cornish_fisher(law, level.mass, level.side)
    end, inward = piecewise((usual < high, (low, 1.0)), otherwise=(high, -jnp.ones_like(low)))
    share = jnp.where(inward == level.side, level.mass, -log(level.mass))
    step = share * exp(-part.log_density(end))
    return jnp.where((usual > low) & (usual < high), usual, end + inward * step)
