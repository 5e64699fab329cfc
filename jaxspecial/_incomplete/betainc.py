"""The regularised incomplete beta function, its complement, and their logarithms.

`beta_tail` finds one tail, or `beta_shared` if many points share the shapes, and the other is its
complement.
"""

import math
from typing import Any

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._incomplete import beta_shared, beta_tail, interpolation
from jaxspecial._incomplete.densities import beta_density
from jaxspecial._incomplete.tail import (
    LOWER,
    UPPER,
    certainty,
    has_slope_in,
    just_above_zero,
    tiny_shape_factor,
)
from jaxspecial._numerics import (
    FAINT,
    big_o,
    log,
    or_nan,
    piecewise,
    quotient,
    unknown_curvature_where,
)

_ABOUT = """Args:
        a: The first shape, from 0. A negative one gives NaN.
        b: The second shape, likewise.
        x: From 0 to 1. Any other gives NaN.

    Bound: 32 ulp, conditioned, for shapes from 1e-30 to 1e15 and all x.

    Method: a series (DLMF 8.17.7), a continued fraction (DLMF 8.17.22) or Temme's uniform
    expansion, all of fixed length. Shapes that many points share may be interpolated.
"""


@elementwise(_ABOUT)
def betainc(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """The regularised incomplete beta function, Iₓ(a, b) = ∫₀ˣ tᵃ⁻¹·(1 − t)ᵇ⁻¹ dt/B(a, b).

    Returns:
        0 at x = 0, and 1 at x = 1. A shape of 0 or inf puts all the mass at one end; NaN where the
        two disagree on which.

    >>> print(jax.grad(js.betainc)(2.0, 3.0, 0.5))
    -0.19528...
    """
    return beta_probability(a, b, x, side=LOWER, logged=False)


@elementwise(_ABOUT)
def betaincc(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """The complement of the regularised incomplete beta function, 1 − Iₓ(a, b).

    Returns:
        1 − :func:`betainc`, with its own relative accuracy.

    >>> print(js.betaincc(1e-30, 1.0, 0.25))
    1.38629...e-30
    """
    return beta_probability(a, b, x, side=UPPER, logged=False)


@elementwise(_ABOUT)
def log_betainc(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """The logarithm of the regularised incomplete beta function, log Iₓ(a, b).

    Returns:
        A finite number long after :func:`betainc` underflows.

    >>> print(js.log_betainc(1000.0, 1.0, 0.5))
    -693.147...
    """
    return beta_probability(a, b, x, side=LOWER, logged=True)


@elementwise(_ABOUT)
def log_betaincc(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """The logarithm of the incomplete beta function's complement, log(1 − Iₓ(a, b)).

    Returns:
        A finite number long after :func:`betaincc` underflows.

    >>> print(js.log_betaincc(1.0, 1000.0, 0.5))
    -693.147...
    """
    return beta_probability(a, b, x, side=UPPER, logged=True)


def beta_probability(a: Any, b: Any, x: Any, *, side: int, logged: bool) -> Array:
    if not logged:
        return _probability(a, b, x, side=side, logged=logged)
    for_a, for_b = tiny_shape_factors(a, b, side)
    raised = _probability(a * for_a, b * for_b, x, side=side, logged=logged)
    # The tail is in proportion to a tiny shape, and its logarithm's mixed derivatives cancel.
    own, other = (b, a) if side == LOWER else (a, b)
    rest = unknown_curvature_where(own < FAINT(own), own, x)
    rest += unknown_curvature_where(own < FAINT(own) * jnp.minimum(other, 1), own, other)
    return raised - jnp.where(x * (1 - x) == 0, 0, log(for_a * for_b)) + rest


def tiny_shape_factors(a: Array, b: Array, side: Array | int) -> tuple[Array, Array]:
    """The upper tail is in proportion to an a that is tiny beside b and 1, and the lower to b."""
    for_a, for_b = (tiny_shape_factor(s / jnp.minimum(other, 1)) for s, other in ((a, b), (b, a)))
    return jnp.where(side == UPPER, for_a, 1), jnp.where(side == LOWER, for_b, 1)


def _off_zero(a: Array, b: Array, side: Any, logged: bool) -> tuple[Any, Any]:
    return (
        just_above_zero(a, (b > 0) & ((side == LOWER) | (not logged))),
        just_above_zero(b, (a > 0) & ((side == UPPER) | (not logged))),
    )


def _value(a: Array, b: Array, x: Array, side: Any, logged: bool, method: Any) -> Array:
    """At the shapes that the slopes take, so that all share one evaluation."""
    (moved_a, _), (moved_b, _) = _off_zero(a, b, side, logged)
    value = method.beta_tail(moved_a, moved_b, x, 1 - x).probability(side, logged)
    limit = certainty(jnp.where(a == 0, x > 0, x == 1) == (side == LOWER), x, logged)
    return jnp.where(((a == 0) | (b == 0)) & ~jnp.isnan(value), limit, value)


def _slopes(
    a: Array, b: Array, x: Array, *, side: Any, logged: bool, shared: bool = False
) -> tuple[Array, ...]:
    method = beta_shared if shared else beta_tail
    # Found before a shape moves off 0, which makes the density at its end infinite.
    is_flat = ((a == 0) | (b == 0)) & (x * (1 - x) == 0)
    # Where a shape is 1, the mass next to its end is the other shape times the distance.
    left, right = (x == 0) & (a == 1) & (b > 0), (x == 1) & (b == 1) & (a > 0)
    (a, a_back_to_zero), (b, b_back_to_zero) = _off_zero(a, b, side, logged)
    (tail, in_a, in_b), density = method.beta_tail_and_slopes(a, b, x, 1 - x), beta_density(a, b, x)
    density = piecewise(
        (jnp.isnan(tail.side), math.nan),
        (is_flat | (a == 0) | (b == 0) | (a + b == math.inf), 0.0),
        otherwise=a_back_to_zero(b_back_to_zero(density)),
    )
    tail = tail.starting_as(left | right, jnp.where(left, b * x, a * (1 - x)))
    # At those ends the slopes in the shapes are 0, but carry the mixed derivatives.
    in_a = in_a._replace(of_mass=jnp.where(right, 1 - x, in_a.of_mass))
    in_b = in_b._replace(of_mass=jnp.where(left, x, in_b.of_mass))
    is_known = has_slope_in(jnp.maximum(a, b))
    order, is_end = jnp.where(x == 0, a, b), x * (1 - x) == 0
    return (
        or_nan(is_known, tail.slope(in_a, side, logged))
        + big_o(x, jnp.where(right, 2, order), is_end),
        or_nan(is_known, tail.slope(in_b, side, logged))
        + big_o(x, jnp.where(left, 2, order), is_end),
        tail.slope_in_x(density, quotient(tail.elasticity, x * (1 - x)), side, logged),
    )


@differentiable(_slopes, shared_where=interpolation.holds, symmetric=True)
def _probability(
    a: Array, b: Array, x: Array, *, side: int, logged: bool, shared: bool = False
) -> Array:
    return _value(a, b, x, side, logged, beta_shared if shared else beta_tail)


@differentiable(
    lambda *args, logged: (*_slopes(*args[:3], side=args[3], logged=logged), 0 * args[3])
)
def beta_probability_on(a: Array, b: Array, x: Array, side: Array, *, logged: bool) -> Array:
    """With a side for each element."""
    return _value(a, b, x, side, logged, beta_tail)
