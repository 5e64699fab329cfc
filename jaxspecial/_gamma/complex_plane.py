"""Γ, 1/Γ, log Γ and ψ⁽ⁿ⁾ of a complex argument.

Each is found above the real axis, and conjugated below it. On the right, Stirling's series (DLMF
5.11.1–2) serves after a shift; on the left, reflection (DLMF 5.5.3–4). log Γ takes its branch from
an estimate of its phase, and has Taylor's series between its roots.
"""

import math
from decimal import Decimal
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from numpy.polynomial import Polynomial

from jaxspecial._core import differentiable
from jaxspecial._gamma import tables
from jaxspecial._gamma.bernoulli import bernoulli_number
from jaxspecial._numerics import (
    ByPrecision,
    Complex,
    DoubleWord,
    cospi,
    exact_sum,
    exp,
    expm1,
    log,
    nearest_integer,
    piecewise,
    polynomial,
    product,
    rounded,
    sinpi,
    wide_log,
    widened,
)

# The shift is one less.
_STIRLING_FROM = ByPrecision(5, 9)
_TERMS = ByPrecision(5, 11)
_BETWEEN_ROOTS_RADIUS = 0.6


class _Gamma(NamedTuple):
    """exp(large + exponent)·top/bottom. The quotient's continuous phase is within π of `phase`."""

    large: DoubleWord
    exponent: Complex
    top: Complex
    bottom: Complex
    phase: Array

    def joined(self) -> tuple[Complex, Complex, Complex]:
        """Without `large`. Between two poles no condition number would excuse its rounding."""
        total, rough = (self.large + self.exponent.real).normalised(), self.large.high
        real, low = piecewise(
            (jnp.abs(total.high) < 1000, (total.high, total.low)),
            otherwise=(rough + self.large.low + self.exponent.real, 0.0),
        )
        return Complex(real, self.exponent.imag), self.top + self.top * low, self.bottom


@differentiable(lambda z: gamma(z) * psi(z, n=0))
def gamma(z: Array) -> Array:
    exponent, top, bottom = _anywhere(_above(z)).joined()
    return _result(z, (top * bottom.reciprocal).times_exp(exponent))


def _reciprocal_slope(z: Array) -> Array:
    """Near the poles of Γ, from sin(πz)/π·Γ(1 − z)."""
    growth, decay = expm1(math.pi * z.imag), expm1(-math.pi * z.imag)
    cosh, sinh = 1 - 0.5 * growth * decay, 0.5 * (growth - decay)
    sine = Complex(sinpi(z.real) * cosh, cospi(z.real) * sinh).array
    cosine = Complex(cospi(z.real) * cosh, -sinpi(z.real) * sinh).array
    is_near = (z.real < 0.5) & (jnp.abs(z.imag) < 1)
    rate = psi(jnp.where(is_near, 1 - z, z), n=0)
    return jnp.where(
        is_near, gamma(1 - z) * (cosine - sine / math.pi * rate), -reciprocal(z) * rate
    )


@differentiable(_reciprocal_slope)
def reciprocal(z: Array) -> Array:
    exponent, top, bottom = _anywhere(_above(z)).joined()
    value = (bottom * top.reciprocal).times_exp(-exponent)
    return value.conjugate_where(jnp.signbit(z.imag)).array


@differentiable(lambda z: psi(z, n=0))
def log_gamma(z: Array) -> Array:
    point = _above(z)
    large, exponent, top, bottom, phase = _anywhere(point)
    mantissa, twos = (top * bottom.reciprocal).near_one()
    logged = mantissa.log
    large += widened(twos.astype(np.int32).astype(logged.real.dtype)) * math.log(2)
    turns = nearest_integer((phase - logged.imag) / (2 * math.pi))
    far = exponent + Complex(large.value + logged.real, logged.imag + 2 * math.pi * turns)
    offset, first, second = (jax.tree.map(rounded, point - c) for c in (1.5, 1.0, 2.0))
    near = first * second * polynomial(tables.BETWEEN_ROOTS(z), offset)
    return _result(z, piecewise((offset.norm < _BETWEEN_ROOTS_RADIUS**2, near), otherwise=far))


@differentiable(lambda z, n: psi(z, n=n + 1))
def psi(z: Array, *, n: int) -> Array:
    """The n-th derivative of ψ. That of cot is csc² times a polynomial in cot."""
    point, is_left = _above(z), z.real < 0
    right = _right_psi(piecewise((is_left, 1 - point), otherwise=point), n)
    sine, cosine = scaled_sine_and_cosine(point)
    of_poles = cosine * sine.reciprocal
    if n:
        in_cotangent, c = Polynomial([-1.0]), Polynomial([0, 1])
        for _ in range(1, n):
            in_cotangent = -2 * c * in_cotangent - (1 + c * c) * in_cotangent.deriv()
        cosecant = sine.reciprocal * exp(-math.pi * point.imag)
        of_poles = cosecant.square * polynomial(in_cotangent.coef.tolist(), of_poles)
    left = (-1) ** n * right - math.pi ** (n + 1) * of_poles
    return _result(z, piecewise((is_left, left), otherwise=right))


def _above(z: Array) -> Complex:
    return Complex(z.real, jnp.abs(z.imag))


def _result(z: Array, above: Complex) -> Array:
    is_pole = (z.imag == 0) & (z.real <= 0) & (z.real == jnp.floor(z.real))
    value = above.conjugate_where(jnp.signbit(z.imag))
    return jax.tree.map(lambda part: jnp.where(is_pole, math.nan, part), value).array


def _anywhere(z: Complex) -> _Gamma:
    is_left = z.real < 0
    x = piecewise((is_left, exact_sum(-z.real, 1.0)), otherwise=widened(z.real))
    right = _right(Complex(x.high, z.imag).conjugate_where(is_left), x.low)
    large, exponent, top, bottom, phase = right
    left = _Gamma(
        -large,
        -exponent - math.pi * z.imag,
        bottom * math.pi,
        top * scaled_sine_and_cosine(z)[0],
        math.pi * (z.real - 0.5) - phase,
    )
    return piecewise((is_left, left), otherwise=right)


def _right(z: Complex, low: Array) -> _Gamma:
    """At z + low. With the shifted point w in a `unit` near it, every large term has two words."""
    start = _STIRLING_FROM(z.real)
    is_shifted, shift = z.norm < start**2, start - 1
    steps = jnp.where(is_shifted, shift, jnp.zeros_like(z.real))
    x = exact_sum(z.real, steps)
    w, unit = Complex(x.high, z.imag), jnp.maximum(x.high, shift)
    logged, rate = ((w - unit) * (1 / unit)).log1p, wide_log(unit) - 1.0
    u, terms = w.reciprocal, range(2, 2 * _TERMS(z.real), 2)
    series = u * polynomial([float(bernoulli_number(k) / (k * (k - 1))) for k in terms], u.square)
    # ψ is near enough to these logarithms, to make up for the two low words.
    lost = product(low, log(z.real - 0.5)) + product(x.low, log(z.real + 0.5))
    exponent = (w - 0.5) * logged + series + Complex(lost, z.imag * rate.value)

    # z·(z + 1)…(z + shift − 1), whose later factors are exact
    rising = math.prod((w - float(j) for j in range(1, shift)), start=z)
    one = Complex(jnp.ones_like(z.real), jnp.zeros_like(z.real))
    return _Gamma(
        rate * rounded(x.high - 0.5),
        exponent,
        one * float((Decimal(math.tau) / Decimal(1).exp()).sqrt()),
        piecewise((is_shifted, rising), otherwise=one),
        -1.7 * steps * logged.imag,
    )


def _right_psi(z: Complex, n: int) -> Complex:
    shift, factorial = _STIRLING_FROM(z.real) - 1, math.factorial(n)
    u, terms = (z + shift).reciprocal, range(2, 2 * (_TERMS(z.real) + n) + 1, 2)
    series = [float(bernoulli_number(k) * math.perm(k + n - 1, n) / k) for k in terms]
    rest = u ** (n + 1) * (factorial / 2 + u * polynomial(series, u.square))
    for j in range(shift - 1, 0, -1):
        rest += factorial * (z + j).moderate_reciprocal ** (n + 1)
    leading = factorial // n * u**n if n else -(z + shift).log
    return (-1) ** (n + 1) * (leading + (rest + factorial * z.reciprocal ** (n + 1)))


def scaled_sine_and_cosine(z: Complex) -> tuple[Complex, Complex]:
    """Of πz, over exp(π·Im z)."""
    sinh, sine, cosine = -0.5 * expm1(-2 * math.pi * z.imag), sinpi(z.real), cospi(z.real)
    return Complex(sine * (1 - sinh), cosine * sinh), Complex(cosine * (1 - sinh), -sine * sinh)
