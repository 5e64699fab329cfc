"""Riemann's ζ(s) of a complex argument.

For Re s ≥ ½ it is the Euler–Maclaurin formula (DLMF 25.2.9), after about ∣Im s∣/2 terms. On the
left it is the functional equation (DLMF 25.4.2), in a form that has no pole at s = 0.
"""

import math

import jax.numpy as jnp
from jax import Array

from jaxspecial._core import differentiable, slope
from jaxspecial._gamma import complex_plane
from jaxspecial._gamma.bernoulli import bernoulli_number
from jaxspecial._numerics import (
    ByPrecision,
    Complex,
    log,
    piecewise,
    polynomial,
    rare_region,
    recurrence,
    recurrence_to,
    zeros,
)
from jaxspecial._numerics.floats import held

_HIGHEST = 20_000
_LEAST_TERMS, _CORRECTIONS = ByPrecision(5, 9), ByPrecision(8, 17)
# Beyond this, ζ(s) is 1.
_SATURATED = 200.0


def _formula(s: Array) -> Array:
    point, is_left = Complex.of(s), s.real < 0.5
    w = piecewise((is_left, 1 - point), otherwise=point)
    regular, residue = _euler_maclaurin(Complex(jnp.minimum(w.real, _SATURATED), w.imag))
    right = (regular + residue * (w - 1).reciprocal).array
    args = s, regular.array, residue.array
    return jnp.where(s == 1, math.inf, rare_region(is_left, _reflected, *args, otherwise=right))


@differentiable(slope(_formula))
def riemann(s: Array) -> Array:
    return _formula(s)


def _power(base: Array, exponent: Complex) -> Complex:
    return Complex(jnp.ones_like(base), zeros(base)).times_exp(exponent * log(base))


def _euler_maclaurin(s: Complex) -> tuple[Complex, Complex]:
    """ζ(s) is the first plus the second over s − 1."""

    def horner(total: Complex, k: Array, coefficient: Array) -> Complex:
        return coefficient + total * ((s + (k - 1)) * step) * ((s + k) * step)

    count = jnp.ceil(0.5 * jnp.abs(held(s.imag))) + _LEAST_TERMS(s.real)
    none, most = Complex(zeros(count), zeros(count)), _HIGHEST // 2 + _LEAST_TERMS(s.real)
    direct = recurrence_to(lambda total, k: total + _power(k + 1, -s), none, count - 2, most, 1)
    step, last = 1 / (math.tau * count), _power(count, -s)
    even = range(2 * _CORRECTIONS(s.real), 0, -2)
    rows = [(k, float(bernoulli_number(k) / math.factorial(k)) * math.tau ** (k - 1)) for k in even]
    corrections = recurrence(horner, none, rows) * s * step
    return 1 + (direct + last * (0.5 + corrections)), last * count


def _reflected(s: Array, regular: Array, residue: Array) -> Array:
    """(2π)ˢ/π·Γ(1 − s)·sin(πs/2)·ζ(1 − s), with the sine over exp(π·∣Im s∣/2)."""
    point, is_below = Complex.of(s), jnp.signbit(s.imag)
    half = (0.5 * point).conjugate_where(is_below)
    sine = complex_plane.scaled_sine_and_cosine(half)[0].conjugate_where(is_below)
    series = [(math.pi / 2) ** k / math.factorial(k) for k in range(1, 16, 2)]
    is_small = point.norm < 1 / 16
    over_s, growth = piecewise(
        (is_small, (polynomial(series, -point.square), zeros(s.real))),
        otherwise=(sine * point.reciprocal, math.pi * half.imag),
    )
    sine = piecewise((is_small, over_s * point), otherwise=sine)
    exponent = Complex.of(complex_plane.log_gamma(1 - s)) + point * math.log(math.tau) + growth
    factor = (sine * Complex.of(regular) - over_s * Complex.of(residue)) * (1 / math.pi)
    value = factor.times_exp(exponent).array
    return jnp.where(s.real == -math.inf, complex(math.nan, math.nan), value)
