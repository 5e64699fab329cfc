"""The normal distribution function and Fresnel's integrals of a complex argument.

All come from the error functions (DLMF 7.20.1, 7.5.8). Near 0, Fresnel's have their series.
"""

import math

import jax.numpy as jnp
from jax import Array

from jaxspecial._core import Converted, differentiable
from jaxspecial._erf import faddeeva
from jaxspecial._erf.erf import complement
from jaxspecial._erf.erfcx import complex_erfcx
from jaxspecial._numerics import ByPrecision, Complex, piecewise, polynomial, zeros

_ROOT_HALF, _PEAK = math.sqrt(0.5), 1 / math.sqrt(math.tau)
_SERIES_TERMS = ByPrecision(7, 12)


def normal_cdf(z: Converted) -> Array:
    return 0.5 * complement(-_ROOT_HALF * z)


def _hazard(z: Array) -> Array:
    """φ/Φ. On the right, either φ or its reciprocal may overflow."""
    is_left, square = z.real < 0, 0.5 * z * z
    mills = 0.5 * complex_erfcx(_ROOT_HALF * jnp.where(is_left, -z, z), n=0)
    small = jnp.exp(jnp.where(square.real < 0, square, -square))
    top, bottom = piecewise(
        (is_left, (1.0, mills)),
        (square.real < 0, (1.0, small - mills)),
        otherwise=(small, 1 - small * mills),
    )
    return _PEAK * top * Complex.of(bottom).reciprocal.array


@differentiable(_hazard)
def log_normal_cdf(z: Array) -> Array:
    """The principal value."""
    point = Complex.of(z)
    mills = 0.5 * faddeeva.derivative(point.negated_where(z.real < 0) * _ROOT_HALF, 0)
    exponent = point.square * -0.5
    # Φ is the tail on the left, and where that is huge on the right, its negative.
    turned = mills.negated_where(z.real >= 0).times_exp(Complex(zeros(z.real), exponent.imag))
    is_tail = (z.real < 0) | (exponent.real > 60)
    by_tail = turned.log + exponent.real
    return piecewise((is_tail, by_tail), otherwise=(-mills.times_exp(exponent)).log1p).array


@differentiable()
def _wave(z: Array) -> tuple[Array, Array]:
    angle = (math.pi / 2 * Complex.of(z).square).array
    return jnp.sin(angle), jnp.cos(angle)


@differentiable(_wave)
def fresnel_integrals(z: Array) -> tuple[Array, Array]:
    """S and C. Both are odd, and turn with z by a quarter, so z is brought within π/4 of 1."""
    point = Complex.of(z)
    is_steep = jnp.abs(z.imag) > jnp.abs(z.real)
    w = piecewise((is_steep, -point.times_i), otherwise=point)
    is_left = w.real < 0
    w = w.negated_where(is_left)

    def half_tail(sign: int) -> Complex:
        """Half of what C ± iS lacks of (1 ± i)/2."""
        scaled = faddeeva.derivative((w - sign * w.times_i) * (0.5 * math.sqrt(math.pi)), 0)
        return (0.25 * (scaled + sign * scaled.times_i)).times_exp(sign * angle.times_i)

    angle = math.pi / 2 * w.square
    plus, minus = half_tail(1), half_tail(-1)
    far = 0.5 + (plus - minus).times_i, 0.5 - (plus + minus)

    def series(odd: int) -> Complex:
        powers = range(odd, 2 * _SERIES_TERMS(z.real), 2)
        return w * polynomial(
            [1 / (math.factorial(k) * (2 * k + 1)) for k in powers], -angle.square
        )

    sine, cosine = piecewise((w.norm < 1, (angle * series(1), series(0))), otherwise=far)
    sine, cosine = piecewise((is_steep, (-sine.times_i, cosine.times_i)), otherwise=(sine, cosine))
    return sine.negated_where(is_left).array, cosine.negated_where(is_left).array
