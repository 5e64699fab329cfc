"""The sine and cosine integrals and Spence's function of a complex argument.

Si and Ci are sums of E₁(iz) and E₁(−iz) (DLMF 6.5.5–6), and Shi and Chi are those turned by a
quarter. Near 0, Si has its series. Spence's function is a series in log z, after z has been brought
near 1 by z → 1/z and z → 1 − z (DLMF 25.12.3–6).
"""

import math

import jax
import jax.numpy as jnp
from jax import Array

from jaxspecial._core import differentiable
from jaxspecial._gamma.bernoulli import bernoulli_number
from jaxspecial._integrals.exp1 import complex_e1, growth
from jaxspecial._numerics import ByPrecision, Complex, piecewise, polynomial, zeros

SERIES_BELOW, _SERIES_TERMS = 2, ByPrecision(8, 13)
_BERNOULLI_TERMS = ByPrecision(6, 12)


def sinh_series(square: Array, integrated: bool) -> Array:
    """sinh x/x, or Shi x/x, in x². It serves for ∣x∣ under `SERIES_BELOW`."""
    odd = range(1, 2 * _SERIES_TERMS(square), 2)
    return polynomial([1 / (math.factorial(k) * k**integrated) for k in odd], square)


def _slopes(z: Array, *, is_circular: bool) -> tuple[Array, Array]:
    w = 1j * z if is_circular else z
    rising, falling = growth(w, weight=0.5), growth(-w, weight=0.5)
    odd = jnp.where(jnp.abs(z) < SERIES_BELOW, sinh_series(w * w, False), rising + falling)
    return odd, (1j if is_circular else 1) * (rising - falling)


@differentiable(_slopes)
def sine_and_cosine_integrals(z: Array, *, is_circular: bool) -> tuple[Array, Array]:
    """Si and Ci, or Shi and Chi. Both cuts are on the negative real axis."""
    point = Complex.of(z)
    w = point.times_i if is_circular else point
    plus, minus = complex_e1(w, weight=0.5), complex_e1(-w, weight=0.5)
    side, none = jnp.copysign(math.pi / 2, w.imag), zeros(z.real)
    odd, even = plus - minus + Complex(none, side), -(plus + minus)
    if is_circular:
        odd, turn = -odd.times_i, jnp.where(side < 0, jnp.copysign(math.pi, z.imag), 0)
    else:
        turn = side
    near = point * Complex.of(sinh_series(w.square.array, True))
    odd = piecewise((point.norm < SERIES_BELOW**2, near), otherwise=odd)
    # On the real axis only the logarithm has an imaginary part.
    on_axis = jnp.where(z.real < 0, jnp.copysign(math.pi, z.imag), 0)
    odd_part, even_part = piecewise(
        (z.imag == 0, (z.imag, on_axis)), otherwise=(odd.imag, even.imag + turn)
    )
    real = jnp.where(z == 0, -math.inf, even.real)
    return Complex(odd.real, odd_part).array, Complex(real, even_part).array


def _bernoulli_series(u: Complex, integrated: bool) -> Complex:
    """u/(eᵘ − 1), or its integral from 0 over u. It serves for ∣u∣ < 1.1."""
    even = range(0, 2 * _BERNOULLI_TERMS(u.real), 2)
    terms = [float(bernoulli_number(k) / math.factorial(k + integrated)) for k in even]
    return polynomial(terms, u.square) - u * (0.25 if integrated else 0.5)


@differentiable(lambda z: Complex.of(z).reciprocal.array)
def _logarithm(z: Array) -> Array:
    """With all its digits near 1."""
    point = Complex.of(z)
    return piecewise(((point - 1).norm < 0.25, (point - 1).log1p), otherwise=point.log).array


def _spence_slope(z: Array) -> Array:
    logged = Complex.of(_logarithm(z))
    far = logged * (1 - Complex.of(z)).reciprocal
    return piecewise((logged.norm < 1, -_bernoulli_series(logged, False)), otherwise=far).array


@differentiable(_spence_slope)
def dilogarithm_from_one(z: Array) -> Array:
    point, logged = Complex.of(z), Complex.of(_logarithm(z))
    is_large = point.norm > 1
    y, of_y = piecewise((is_large, (point.reciprocal, -logged)), otherwise=(point, logged))
    of_rest, is_small = (-y).log1p, y.real < 0.5
    u = -piecewise((is_small, of_rest), otherwise=of_y)
    series = u * _bernoulli_series(u, True)
    product = jax.tree.map(lambda part: jnp.where(y.size == 0, 0, part), of_y * of_rest)
    value = piecewise((is_small, math.pi**2 / 6 - product - series), otherwise=series)
    return piecewise((is_large, -value - 0.5 * logged.square), otherwise=value).array
