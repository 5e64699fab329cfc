"""The smaller tail of the beta distribution, at a cost that no argument changes.

- For two large shapes near the mean, the uniform expansion.
- Near an end whose shape is small, the series DLMF 8.17.7, which gives either tail.
- Elsewhere the continued fraction DLMF 8.17.22, contracted and written in the distance to the mean
  (DiDonato and Morris 1992).
"""

import math

import jax
import jax.numpy as jnp
from jax import Array, lax

from jaxspecial._coefficients import incomplete as tables
from jaxspecial._core.exponential import expm1
from jaxspecial._core.floats import unit_for
from jaxspecial._core.logarithm import log1p, log1p_curvature
from jaxspecial._core.loops import fold_quotient
from jaxspecial._core.piecewise import piecewise
from jaxspecial._core.polynomial import polynomial
from jaxspecial._core.precision import ByPrecision
from jaxspecial._gamma.log_gamma import log_factorial
from jaxspecial._gamma.pochhammer import log_poch_excess
from jaxspecial._gamma.saddle_point import Power, beta_gap, beta_power
from jaxspecial._incomplete import uniform
from jaxspecial._incomplete.tail import Tail, side_of

_SMALL_SHAPE = 1.5
_UNIFORM_FROM = ByPrecision(40, 80)
_UNIFORM_DEVIATIONS = ByPrecision(2.25, 3.25)
# Each is a number of terms, and how many go between two divisions.
_FRACTION = ByPrecision((21, 3), (54, 3))
_SERIES = ByPrecision((12, 4), (24, 4))


@jax.jit
def tail(a: Array, b: Array, x: Array, y: Array) -> Tail:
    """y is 1 − x. Of the two, the smaller must be exact."""
    # Two shapes whose sum would overflow make a spike, and so do their quarters.
    spike = jnp.minimum(a, b) > jnp.finfo(a.dtype).max * jnp.finfo(a.dtype).eps / 8
    a, b = jnp.where(spike, 0.25 * a, a), jnp.where(spike, 0.25 * b, b)
    gap, variance = beta_gap(a, b, x, y), a * (b / (a + b))
    near_mean = (variance >= _UNIFORM_FROM(a)) & (jnp.abs(gap) < _UNIFORM_DEVIATIONS(a) * lax.sqrt(variance))
    at_left, at_right = (a == 0) | (b == math.inf), (b == 0) | (a == math.inf)
    invalid = ~((a >= 0) & (b >= 0) & (x >= 0) & (y >= 0)) | (at_left & at_right)
    return piecewise(
        (invalid, Tail.undefined(a, b, x)),
        ((x == 0) | (y == 0), Tail.empty(side_of(x == 0, x))),
        (at_left | at_right, Tail.empty(side_of(at_right, x))),
        (near_mean, _uniform(a, b, gap)),
        otherwise=by_recurrence(a, b, x, y, _FRACTION),
    )


def by_recurrence(a: Array, b: Array, x: Array, y: Array, depth: ByPrecision) -> Tail:
    """For positive finite arguments, unless both shapes are large and x is near the mean."""
    power, gap = beta_power(a, b, x, y), beta_gap(a, b, x, y)
    side = side_of(gap < 0, x)
    steepness = _fraction(*piecewise((gap < 0, (a, b, x, y, -gap)), otherwise=(b, a, y, x, gap)), depth)
    near, far, distance = piecewise((x < y, (a, b, x)), otherwise=(b, a, y))
    return piecewise(
        ((near < _SMALL_SHAPE) & (distance * (far + 10) < 1.5), _near_end(near, far, distance, side_of(x < y, x), power)),
        otherwise=Tail(side, power.factor / steepness, power.exponent, steepness),
    )


def _fraction(a: Array, b: Array, x: Array, y: Array, gap: Array, depth: ByPrecision) -> Array:
    """xᵃyᵇ/B(a, b) over Iₓ(a, b), for x under the mean by gap/(a + b)."""
    unit = unit_for(gap + 8)

    def step(top: Array, bottom: Array, n: Array) -> tuple[Array, Array]:
        before, after = 1 / (a + (2 * n - 1)), 1 / (a + (2 * n + 1))
        shared = n * ((b - n) * x * before)
        numerator = (a + (n - 1)) * shared * ((a + b + (n - 1)) * x * before)
        denominator = n + shared + (a + n) * after * (gap + 1 + n * (1 + y))
        return bottom * (numerator * unit), bottom * (denominator * unit) + top * unit

    return a / (a + 1) * (gap + 1) + fold_quotient(step, jnp.zeros_like(x), *depth(x))


def _near_end(a: Array, b: Array, x: Array, side: Array, power: Power) -> Tail:
    """Iₓ(a, b) = xᵃ/(a·B(a, b))·(1 + a·Σₖ (1 − b)ₖ·xᵏ/(k!·(a + k))), for the end on `side`."""

    def step(top: Array, bottom: Array, k: Array) -> tuple[Array, Array]:
        return (bottom + (a + k) * top) * ((k - b) * x * (1 / k)), bottom * (a + k)

    series = a * fold_quotient(step, jnp.zeros_like(x), *_SERIES(x))
    excess = log_poch_excess(b + 1, a) - log_factorial(a)
    exponent = a * lax.log(x * (a + b + 1)) + excess
    growth = expm1(exponent - log1p(a / b))
    inner, outer = b / (a + b) * (1 + series), -growth - (1 + growth) * series
    return piecewise(
        (growth < -0.5, Tail(side, inner, exponent, a * lax.exp(b * log1p(-x)) / (1 + series))),
        otherwise=Tail(-side, outer, jnp.zeros_like(x), power.factor * lax.exp(power.exponent) / outer),
    )


def _uniform(a: Array, b: Array, gap: Array) -> Tail:
    p, q, side = a / (a + b), b / (a + b), side_of(gap < 0, a)
    width = 1 / lax.sqrt(a * q)
    z = gap * width * lax.sqrt(2 * (q * log1p_curvature(gap / a) + p * log1p_curvature(-gap / b)))
    skew = q - p
    jacobian = [
        polynomial(row, skew * skew) * skew if k % 2 else polynomial(row, skew * skew)
        for k, row in enumerate(tables.BETA_JACOBIAN(a), 1)
    ]
    factor, normaliser = uniform.tail_factor(z, width, side, jacobian)
    return Tail(side, factor, -0.5 * z * z, uniform.GAUSSIAN_PEAK / (width * normaliser * factor))
