"""The confluent functions far out in the upper half-plane, as sums of two asymptotic series.

They are DLMF 13.7.2 for ₁F₁, and 10.40.5 for ₀F₁.
"""

import math

import jax
import jax.numpy as jnp
from jax import Array

from jaxspecial._gamma.gammaln import log_gamma_anywhere
from jaxspecial._hypergeometric.equation import TERMS, series_reach
from jaxspecial._numerics import Complex, cospi, piecewise, product, recurrence, sinpi, sqrt, zeros


def serves_kummer(a: Array, b: Array, size: Array) -> Array:
    reach = jnp.minimum(series_reach((b - a, 1 - a), None), series_reach((a, a - b + 1), None))
    return size * reach > 1


def serves_limit(b: Array, size: Array) -> Array:
    return 4 * sqrt(size) * series_reach((b - 0.5, 1.5 - b), None) > 1


def kummer(a: Array, b: Array, z: Complex) -> Complex:
    (below, of_b), w, logged = _over_gamma(b), z.reciprocal, z.log
    (first, of_first), (second, of_second) = _over_gamma(a), _over_gamma(b - a)
    growing = _divergent(b - a, 1 - a, w) * (1 / below)
    falling = _divergent(a, a - b + 1, -w) * Complex(cospi(a), sinpi(a)) * (1 / below)
    # A large Im z is not rounded by a sum.
    growing = growing.times_exp(Complex(zeros(a), z.imag))
    growing = _term(first, growing, logged * (a - b) + (z.real + (of_first - of_b)))
    return growing + _term(second, falling, (of_second - of_b) - logged * a)


def limit(b: Array, z: Complex) -> Complex:
    (below, of_b), root = _over_gamma(b), z.root
    exponent, w = z.log * (0.25 - 0.5 * b) - of_b, 0.25 * root.reciprocal
    factor = 0.5 / math.sqrt(math.pi) / below
    growing, falling = (_divergent(b - 0.5, 1.5 - b, each) * factor for each in (w, -w))
    falling *= Complex(cospi(b - 0.5), sinpi(b - 0.5))
    return growing.times_exp(exponent + 2 * root) + falling.times_exp(exponent - 2 * root)


def _term(factor: Array, series: Complex, exponent: Complex) -> Complex:
    """A factor of 0 comes last, so that it keeps its derivative."""
    before, after = piecewise((factor == 0, (1.0, factor)), otherwise=(factor, 1.0))
    return jax.tree.map(lambda part: product(after, part), (series * before).times_exp(exponent))


def _divergent(a: Array, b: Array, w: Complex) -> Complex:
    """₂F₀(a, b; w)."""

    def horner(total: Complex, k: Array, over_k: Array) -> Complex:
        return 1 + total * (w * (a + (k - 1))) * ((b + (k - 1)) * over_k)

    rows = [(k, 1 / k) for k in range(TERMS(a).terms, 0, -1)]
    return recurrence(horner, Complex(1 + zeros(a), zeros(a)), rows)


def _over_gamma(x: Array) -> tuple[Array, Array]:
    """1/Γ(x), as a factor that is smooth through its zeros, and an exponent."""
    is_left = x < 0.5
    logged = log_gamma_anywhere(jnp.where(is_left, 1 - x, x))
    return piecewise((is_left, (sinpi(x) / math.pi, logged)), otherwise=(1.0, -logged))
