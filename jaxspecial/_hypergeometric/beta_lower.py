"""The incomplete beta function Bₓ(a, b), for any real b.

It is B(a, b) times the regularised function, but for two regions. For b ≤ ¼, B(a, b) has poles, and
for a small x the slope in b would cancel. There it is xᵃ/a·₂F₁(a, 1 − b; a + 1; x) (DLMF 8.17.7).
"""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise, value_and_slope
from jaxspecial._gamma.betaln import scaled_beta
from jaxspecial._hypergeometric.continuation import from_zero
from jaxspecial._hypergeometric.equation import Equation
from jaxspecial._incomplete.beta_tail import beta_tail
from jaxspecial._incomplete.tail import LOWER
from jaxspecial._numerics import (
    FAINT,
    Scaled,
    exp,
    log,
    log1p,
    or_nan,
    piecewise,
    power_at_zero,
    product,
    unknown_slope_where,
    zeros,
)

_REGULARISED_ABOVE = 0.25


@elementwise()
def beta_lower(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """The incomplete beta function, Bₓ(a, b) = ∫₀ˣ tᵃ⁻¹·(1 − t)ᵇ⁻¹ dt, which is not regularised.

    Args:
        a: A positive number. Any other gives NaN.
        b: Any real number, including 0 and the negative whole numbers.
        x: A number from 0 to 1. Any other gives NaN.

    Returns:
        At x = 1 the result is B(a, b) for a positive b, and +inf for any other. For b ≤ ¼ it may
        be NaN if a or −b is in the hundreds.

    Bound: 64 ulp, conditioned. There is always a result for a to 100 and b from −20.

    Method: :func:`betainc`, or for b ≤ ¼ or a small x that of :func:`hyp2f1` (DLMF 8.17.7).

    >>> print(js.beta_lower(2.0, -1.0, 0.5))
    0.30685...
    """
    return _lower(a, b, x)


def _slope_in_shape(index: int, a: Array, b: Array, x: Array) -> Array:
    value, change = value_and_slope(_scaled, (a, b, x), index)
    return _with_limits(
        a, b, x, value.balanced.slope(change), math.nan if index == 0 else -math.inf
    )


@differentiable(
    (
        lambda *args: _slope_in_shape(0, *args),
        lambda *args: _slope_in_shape(1, *args),
        lambda *args: _integrand(*args),
    ),
    symmetric=True,
)
def _lower(a: Array, b: Array, x: Array) -> Array:
    return _with_limits(a, b, x, _scaled(a, b, x).balanced.value, math.inf)


def _is_valid(a: Array, b: Array, x: Array) -> Array:
    return (a > 0) & (x >= 0) & (x <= 1) & ~jnp.isnan(b)


def _with_limits(a: Array, b: Array, x: Array, value: Array, at_one: float) -> Array:
    return piecewise(
        (~_is_valid(a, b, x), math.nan),
        ((x == 1) & (b <= 0) | (x > 0) & (b == -math.inf), at_one),
        ((x == 0) | (a == math.inf) | (b == math.inf), 0.0),
        otherwise=value,
    )


@differentiable()
def _integrand(a: Array, b: Array, x: Array) -> Array:
    left, right = (a - 1) * log(x), (b - 1) * log1p(-x)
    value = piecewise(
        (x == 0, power_at_zero(x, a - 1) + product(power_at_zero(x, a), 1 - b)),
        (x == 1, power_at_zero(1 - x, b - 1) + product(power_at_zero(1 - x, b), 1 - a)),
        otherwise=exp(left + right),
    )
    return or_nan(_is_valid(a, b, x), value)


def _scaled(a: Array, b: Array, x: Array) -> Scaled:
    is_regularised = (b > _REGULARISED_ABOVE) & (x * jnp.maximum(b, 1) > 0.25) | (x == 1)
    end = jnp.where(is_regularised | ~_is_valid(a, b, x), zeros(x), x)
    solution = from_zero(Equation((a, 1 - b), a + 1), end)
    # A large series is in proportion to a tiny a, and so the slope in a cancels.
    y = solution.y + unknown_slope_where((a < FAINT(a)) & (solution.twos > 4), a)
    by_series = Scaled(y, a * log(x), solution.twos) / a
    by_tail = beta_tail(a, b, x, 1 - x).mass_on(LOWER) * scaled_beta(a, b)
    return piecewise((is_regularised, by_tail), otherwise=by_series)
