"""The upper incomplete gamma function Γ(a, x) for any real a, after Gautschi (1979).

| Region | Method | DLMF |
| --- | --- | --- |
| a > ½ | Γ(a) times the regularised function of `gammainc` | 8.2.4 |
| x < 0.6, a not far below 0 | A series at the nearest μ = a + n, then down to a | 8.7.3, 8.8.2 |
| Elsewhere | Legendre's continued `fraction` | 8.9.2 |
"""

import math
from collections.abc import Callable

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise, value_and_slope
from jaxspecial._elementary.exprel import relative_exp
from jaxspecial._gamma.fraction import gamma_fraction
from jaxspecial._gamma.gammaln import positive_log_gamma
from jaxspecial._gamma.secants import small_log_factorial_secant
from jaxspecial._incomplete.gammainc import gamma_tail
from jaxspecial._incomplete.tail import UPPER
from jaxspecial._numerics import (
    ByPrecision,
    Length,
    Ratio,
    Scaled,
    exp,
    from_log,
    log,
    nearest_integer,
    or_nan,
    piecewise,
    power_at_zero,
    recurrence_to,
    series,
)

_SERIES = ByPrecision(Length(12, 4), Length(16, 4))
_FRACTION = ByPrecision(Length(44, 4), Length(144, 8))
# After so many steps down, the fraction converges even at x = 0.
_MOST_STEPS = ByPrecision(10, 18)


@elementwise()
def gamma_upper(a: ArrayLike, x: ArrayLike) -> Array:
    """The upper incomplete gamma function, Γ(a, x) = ∫ₓ^∞ tᵃ⁻¹·e⁻ᵗ dt, which is not regularised.

    Args:
        a: Any real number, including 0 and the negative whole numbers.
        x: A real number from 0. A negative one gives NaN.

    Returns:
        At x = 0 the result is Γ(a) for a positive a, and +inf for any other.

    Bound: 16 ulp, conditioned, for ∣a∣ to 1e4 and all x.

    Method: :func:`gammaincc` for a > ½. Otherwise a series and a recurrence, or a continued
    fraction (Gautschi 1979).

    >>> print(js.gamma_upper(-1.5, 2.0))
    0.011832...
    """
    return _upper(a, x)


def _slope_in_a(a: Array, x: Array) -> Array:
    value, change = value_and_slope(_scaled, (a, x), 0)
    rate = value.balanced.slope(change)
    return _with_limits(a, x, rate, at_zero=-math.inf)


@differentiable((_slope_in_a, lambda a, x: -_integrand(a, x)), symmetric=True)
def _upper(a: Array, x: Array) -> Array:
    return _with_limits(a, x, _scaled(a, x).balanced.value, at_zero=math.inf)


def _with_limits(a: Array, x: Array, value: Array, at_zero: float) -> Array:
    return piecewise(
        (jnp.isnan(a) | ~(x >= 0) | (a == math.inf) & (x == math.inf), math.nan),
        ((x == math.inf) | (a == -math.inf) & (x >= 1), 0.0),
        (a == math.inf, math.inf),
        ((x == 0) & (a <= 0) | (a == -math.inf), at_zero),
        otherwise=value,
    )


@differentiable()
def _integrand(a: Array, x: Array) -> Array:
    at_zero = power_at_zero(x, a - 1) - power_at_zero(x, a) * (a >= 1).astype(a.dtype)
    # Near a = 0, the power −1 would bring in the whole rounding error of log x.
    power, divisor = piecewise((a < 0.5, (a, x)), otherwise=(a - 1, 1.0))
    inside = from_log(power * log(x) - x) / divisor
    return or_nan(x >= 0, piecewise((x == 0, at_zero), (x == math.inf, 0.0), otherwise=inside))


def _scaled(a: Array, x: Array) -> Scaled:
    is_near = (x < 0.6) & (nearest_integer(a) >= -_MOST_STEPS(a))
    is_regularised = (a > 0.5) | (x == 0)
    return piecewise(
        (is_regularised, gamma_tail(a, x).mass_on(UPPER) * Scaled.exp(positive_log_gamma(a))),
        (is_near, _by_series(a, x)),
        otherwise=Scaled.exp(a * log(x) - x, 1 / gamma_fraction(a, x, _FRACTION(x))[0]),
    )


def _by_series(a: Array, x: Array) -> Scaled:
    """At ∣μ∣ ≤ ½, x^−μ·Γ(μ, x) = (x^−μ·Γ(1 + μ) − 1)/μ − Σₖ (−x)ᵏ/(k!·(μ + k)) from k = 1.

    The recurrence runs on eˣ·x⁻ᵃ·Γ(a, x). For a positive a, the powers of x are cancelled by hand.
    """

    def ratio(mu: Array, x: Array) -> Callable[[Array], Ratio]:
        return lambda k: Ratio((mu + k) * -x, (k + 1) * (mu + (k + 1)))

    steps = -nearest_integer(a)
    mu, cancelled = a + steps, jnp.where(a > 0, a, 0)
    secant = small_log_factorial_secant(mu)
    rate = secant - log(x)
    leading = rate * relative_exp((mu - 2 * cancelled) * rate, n=0)
    rest = x / (1 + mu) * (1 + series(ratio, _SERIES(x), mu, x))
    start = exp(x + cancelled * secant) * leading + exp(x + cancelled * log(x)) * rest
    reduced = recurrence_to(lambda g, k: (1 - x * g) / (k - mu), start, steps, _MOST_STEPS(x))
    return Scaled.exp((a - cancelled) * log(x) - x, reduced)
