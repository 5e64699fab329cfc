"""The tails of the negative binomial by mean and dispersion α, as incomplete beta functions.

Near Poisson's law their slope in α is a quadrature.
"""

import functools
import math
from typing import Any

import jax.numpy as jnp
from jax import Array

from jaxspecial._core import differentiable, slope, value_and_slope
from jaxspecial._incomplete.betainc import beta_probability_on
from jaxspecial._numerics import (
    ByPrecision,
    exp,
    expm1,
    half_line_rule,
    has_log1p_curvature,
    log1p,
    log1p_curvature,
    or_nan,
    piecewise,
    product,
    quadrature,
    quotient,
    rare_region,
    sqrt,
    unit_for,
    zeros,
)
from jaxspecial._numerics.floats import frozen
from jaxspecial.stats._nbinom2_mass import is_in_range, size_deviance, slope_in_alpha

_DRIFT_NODES = ByPrecision(half_line_rule(0.25, 6), half_line_rule(0.11, 10))


def _as_beta(k: Array, mu: Array, alpha: Array) -> tuple[Array, ...]:
    """Its shapes, the smaller of p and 1 − p, and −1 if that swaps the tails."""
    # With less dispersion than this it is Poisson's to rounding.
    least = jnp.finfo(mu.dtype).eps / 16 / (1 + mu + k)
    alpha = alpha + jnp.where(alpha < least, frozen(least), 0)
    odds, one, size = alpha * mu, jnp.ones_like(mu), quotient(jnp.ones_like(alpha), alpha)
    unit = unit_for(1 + odds)
    return piecewise(
        (odds < 1, (k + 1, size, odds / (1 + odds), -one)),
        otherwise=(size, k + 1, unit * quotient(one, unit * (1 + odds)), one),
    )


def _by_beta(k: Array, mu: Array, alpha: Array, *, side: int, logged: bool) -> Array:
    *args, direction = _as_beta(k, mu, alpha)
    tail = beta_probability_on(*args, direction * side, logged=logged)
    is_lost = logged & (tail == -math.inf) & (mu > 0)
    return or_nan(is_in_range(k, mu, alpha) & ~is_lost | (mu == math.inf), tail)


def _drift(k: Array, mu: Array, alpha: Array) -> Array:
    """A tail's slope in α over its slope in μ, where it `_is_near_poisson`.

    The smaller tail is k + 1 times the integral of the mass at k + 1 over the log of its mean, on
    one side of μ. Its slope in α is the same integral of the mass's slope.
    """

    def term(n: Array, mu: Array, alpha: Array, node: Array, weight: Array) -> Array:
        p, is_above = 1 / (1 + alpha * mu), mu > n
        gap, mean = (n - mu) * p, mu * p * (1 + alpha * n)
        width = frozen(1 / (jnp.abs(gap) + sqrt(mean * p)))
        y = width * node
        log_growth, excess, per_y = piecewise(
            (is_above, (log1p(y), y, -1 / (1 + y))), otherwise=(-y, expm1(-y), 1.0)
        )
        growth = jnp.where(is_above, 1 + y, exp(-y))
        bend = jnp.where(
            has_log1p_curvature(excess),
            excess * excess * log1p_curvature(excess),
            excess - log_growth,
        )
        fall = mean * bend - gap * log_growth
        fall -= alpha * (1 + alpha * n) * size_deviance(mu * growth, mu, alpha)
        return weight * width * per_y * exp(-fall) * slope_in_alpha(n, mu * growth, alpha)

    return mu * quadrature(term, _DRIFT_NODES(mu), k + 1, mu, alpha)


def _is_near_poisson(k: Array, mu: Array, alpha: Array) -> Array:
    """There the slope in α would cancel by the chain rule."""
    spread = alpha * jnp.maximum(k, mu)
    return (spread < 0.25) | (spread < 4) & (alpha < 1 / 64)


def _by_chain_rule(index: int, *args: Array, **kind: Any) -> Array:
    """A slope, taken along a step as large as its argument, or that of p would underflow."""
    unit = unit_for(args[index] + 1)
    return value_and_slope(functools.partial(_by_beta, **kind), args, index, 1 / unit)[1] * unit


_mean_slope_formula = functools.partial(_by_chain_rule, 1)


def _curvatures(k: Array, mu: Array, alpha: Array, **kind: Any) -> tuple[Array, ...]:
    formula = functools.partial(_mean_slope_formula, **kind)
    (rate, in_mu), in_alpha = (
        value_and_slope(formula, (k, mu, alpha), 1),
        slope(formula, 2)(k, mu, alpha),
    )
    drift, drift_slope = value_and_slope(_near_drift, (k, mu, alpha), 1)
    near = in_mu * drift + rate * drift_slope
    return jnp.zeros_like(k), in_mu, jnp.where(_is_near_poisson(k, mu, alpha), near, in_alpha)


def _near_drift(k: Array, mu: Array, alpha: Array) -> Array:
    return rare_region(_is_near_poisson(k, mu, alpha), _drift, k, mu, alpha, otherwise=zeros(k))


_mean_slope = differentiable(_curvatures)(_mean_slope_formula)


def _tail_slopes(k: Array, mu: Array, alpha: Array, **kind: Any) -> tuple[Array, ...]:
    in_mu, in_alpha = _mean_slope(k, mu, alpha, **kind), _by_chain_rule(2, k, mu, alpha, **kind)
    near = product(_near_drift(k, mu, alpha), in_mu)
    return jnp.zeros_like(k), in_mu, jnp.where(_is_near_poisson(k, mu, alpha), near, in_alpha)


probability = differentiable(_tail_slopes)(_by_beta)
