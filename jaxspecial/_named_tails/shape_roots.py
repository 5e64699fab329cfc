"""The shape at which a tail has a given probability.

It is the root of the smaller tail's logarithm, by Newton's method in a bracket, and its slopes are
implicit. The guesses come from the Cornish–Fisher expansion of the count that the shape stands for,
or for a small shape from the first term of the upper tail, which is in proportion to it.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import jax.numpy as jnp
from jax import Array

from jaxspecial._core import differentiable, slope, value_and_slope
from jaxspecial._erf.erfinv import normal_quantile
from jaxspecial._incomplete.betainc import beta_probability_on
from jaxspecial._incomplete.gammainc import gamma_tail
from jaxspecial._incomplete.quantiles import Level
from jaxspecial._incomplete.stdtr import student_probability
from jaxspecial._incomplete.tail import LOWER, UPPER, tail_and_slopes
from jaxspecial._numerics import (
    FAINT,
    MODERATE,
    bracketed_root,
    exp,
    is_moderate,
    log,
    log1p,
    or_nan,
    part_of_sum,
    piecewise,
    quotient,
    sqrt,
    zeros,
)

ABOUT_ROOTS = """Bound: 128 ulp, conditioned, for shapes and counts from 0.01 to 1e4, and tails
    from 1e-30. A result beyond 2⁹⁶ is NaN, and so are the slopes if a shape or a count is beyond
    2⁴⁸. In float64 these limits are 2⁷⁶⁸ and 2³⁸⁴.

    Method: Newton's method in a bracket, on the logarithm of the smaller tail. The slopes are
    implicit; that in the probability is NaN where the law is too narrow for the dtype.
"""


class Equation(NamedTuple):
    """A family of tails in which one shape, from 0, is unknown.

    log_tail: Of the shape, the other arguments and a side.
    rising: The side whose tail rises with the shape.
    guess: Of a `Level` and the other arguments. It is NaN where there is no root.
    """

    log_tail: Callable[..., Array]
    rising: int
    guess: Callable[..., Array]


def _slopes(p: Array, *others: Array, equation: Equation, side: int) -> tuple[Array, ...]:
    level, root = Level.of(p, side), shape_root(p, *others, equation=equation, side=side)
    args = root, *others, level.side
    logged, rate = value_and_slope(equation.log_tail, args, 0)
    # Beyond this size, the terms of a tail's slope in a shape underflow.
    rate = or_nan(is_moderate(jnp.maximum(root, others[0]) ** 2), rate)
    # If the tail at the rounded root is far from its level, so is its slope in the level.
    is_near = jnp.abs(logged - log(level.mass)) < FAINT(p)
    in_p = side * level.side * quotient(quotient(1.0, rate), level.mass)
    in_others = (
        -quotient(slope(equation.log_tail, i + 1)(*args), rate) for i in range(len(others))
    )
    return or_nan(is_near, in_p), *in_others


@differentiable(_slopes)
def shape_root(p: Array, *others: Array, equation: Equation, side: int) -> Array:
    """The shape at which the tail on that side is p."""
    level, tiny, highest = Level.of(p, side), jnp.finfo(p.dtype).tiny, jnp.full_like(p, math.inf)
    direction, guess = equation.rising * level.side, equation.guess(level, *others)

    def residual(shape: Array) -> tuple[Array, Array]:
        logged, rate = value_and_slope(equation.log_tail, (shape, *others, level.side), 0)
        return direction * (logged - log(level.mass)), direction * rate

    start = jnp.clip(guess, 2 * tiny, MODERATE(p))
    root = bracketed_root(residual, start, zeros(p), highest, (level.mass > 0) & ~jnp.isnan(guess))
    return piecewise(
        (jnp.isnan(guess), math.nan),
        (level.mass == 0, jnp.where(direction > 0, 0, highest)),
        (root <= tiny, 0.0),
        (~is_moderate(root), math.nan),
        otherwise=root,
    )


def _is_positive(x: Array) -> Array:
    return (x > 0) & (x < math.inf)


def _count(level: Level, side: int, mean: Array, deviation: Array, skew: Array) -> Array:
    """½ more than a quantile. The `skew` is the third cumulant over the second."""
    z = side * level.side * normal_quantile(jnp.maximum(level.mass, jnp.finfo(mean.dtype).tiny))
    z = jnp.where(skew * z * deviation < -3 * deviation * deviation, -3 * deviation / skew, z)
    return mean + z * deviation + (z * z - 1) * (skew / 6) + 0.5


def _minus_log_share(level: Level, side: int) -> Array:
    """Of the probability on that side."""
    return -jnp.where(level.side == side, log(level.mass), log1p(-level.mass))


def _gamma_slopes(a: Array, x: Array, side: Array) -> tuple[Array, ...]:
    tail, in_a = tail_and_slopes(gamma_tail, a, x)
    return tail.slope(in_a, side, True), side * quotient(tail.elasticity_on(side), x), zeros(side)


@differentiable(_gamma_slopes)
def _log_gamma_tail(a: Array, x: Array, side: Array) -> Array:
    return gamma_tail(a, x).probability(side, True)


def _gamma_guess(level: Level, x: Array) -> Array:
    """Q(a, x) is the probability that a Poisson count with the mean x is under a."""
    small = _minus_log_share(level, LOWER) * exp(x) / log1p(1 / x)
    large = jnp.maximum(_count(level, UPPER, x, sqrt(x), jnp.ones_like(x)), 1)
    return or_nan(_is_positive(x), jnp.where(small < 1, small, large))


def _small_shape(level: Level, side: int, b: Array, x: Array, y: Array) -> Array:
    """The a of Iₓ(a, b), the tail on that side, if it is under 1. y is 1 − x."""
    integral = exp(b * log(y)) * (log1p(1 / (jnp.maximum(b, 1) * x)) + jnp.maximum(1 / b - 1, 0))
    return _minus_log_share(level, side) / integral


def _beta_guess(level: Level, side: int, b: Array, x: Array, y: Array) -> Array:
    """The same at any size. 1 − Iₓ(a, b) is the chance of a negative binomial count under a."""
    small = _small_shape(level, side, b, x, y)
    large = jnp.maximum(_count(level, -side, b * x / y, sqrt(b * x) / y, (1 + x) / y), 1)
    guess = jnp.where(small < 1, small, jnp.where(jnp.isnan(large), 1, large))
    return or_nan(_is_positive(b) & (x > 0) & (y > 0), guess)


def _log_binomial_tail(odds: Array, n: Array, p: Array, side: Array) -> Array:
    k, rest = n * part_of_sum(odds, 1.0), n * part_of_sum(1.0, odds)
    return beta_probability_on(k + 1, rest, p, side, logged=True)


def _binomial_guess(level: Level, n: Array, p: Array) -> Array:
    """Under the mass at 0 there is no root."""
    count, margin = (
        _count(level, UPPER, n * p, sqrt(n * p * (1 - p)), 1 - 2 * p) - 1,
        0.25 * jnp.minimum(n, 1),
    )
    small = _small_shape(level, UPPER, n + 1, 1 - p, p)
    rest = jnp.where(small < margin, small, jnp.maximum(n - count, margin))
    has_root = _is_positive(n) & (p < 1) & (_minus_log_share(level, UPPER) < -n * log1p(-p))
    return or_nan(has_root, jnp.clip(count, margin, n) / rest)


def _student_guess(level: Level, t: Array) -> Array:
    """From t ≈ z + (z³ + z)/(4·df). No tail is under the normal law's."""
    z = -normal_quantile(level.mass)
    return or_nan((z > 0) & (z < t) & (t < math.inf), z * z / (2 * log(t / z)) + z / (4 * t))


# The a of P(a, x), given x.
GAMMA = Equation(_log_gamma_tail, UPPER, _gamma_guess)
# The a of Iₓ(a, b), given b and x.
FIRST_OF_BETA = Equation(
    lambda a, b, x, side: beta_probability_on(a, b, x, side, logged=True),
    UPPER,
    lambda level, b, x: _beta_guess(level, LOWER, b, x, 1 - x),
)
# The b of Iₓ(a, b), given a and x.
SECOND_OF_BETA = Equation(
    lambda b, a, x, side: beta_probability_on(a, b, x, side, logged=True),
    LOWER,
    lambda level, a, x: _beta_guess(level, UPPER, a, 1 - x, x),
)
# The k of Iₚ(k + 1, n − k), given n and p. It is held as k/(n − k), which keeps both ends' digits.
BINOMIAL = Equation(_log_binomial_tail, UPPER, _binomial_guess)
# The degrees of freedom of Student's t, given t > 0 and an upper tail under ½.
STUDENT = Equation(
    lambda df, t, side: student_probability(df, t, side=UPPER, logged=True), LOWER, _student_guess
)
