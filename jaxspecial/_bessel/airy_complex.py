"""Airy's functions of a complex argument. Each is found above the real axis, and mirrored below it.

With ζ = ⅔·z^(3/2), let A(z) = Ai(z)·exp(ζ). Within ∣ph z∣ ≤ ⅔π:

| Region | Method | DLMF |
| --- | --- | --- |
| ∣ζ∣ + Re ζ < 2½ and ∣ζ∣ < 22, where it does not cancel | Maclaurin's series | 9.4.1 |
| Elsewhere | Gauss's rule for 2√π·z^¼·A = ∫ ζ/(ζ + t)·ρ(t) dt, with a positive ρ | 9.10.18 |

Two such values give the rest. Their arguments are z·exp(−⅔πi), and z or else z·exp(⅔πi) (DLMF
9.2.11–12), and their ζ are −ζ and ζ.
"""

import cmath
import math
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array

from jaxspecial._bessel import tables
from jaxspecial._core import Converted, differentiable
from jaxspecial._numerics import ByPrecision, Complex, absolute, piecewise, recurrence, zeros

# A function and its derivative.
_Pair = tuple[Complex, Complex]
_SERIES_RADIUS, _SERIES_TERMS = ByPrecision(11, 22), ByPrecision(17, 34)
_AI_AT_ZERO, _FALL_AT_ZERO = 3 ** (-2 / 3) / math.gamma(2 / 3), 3 ** (-1 / 3) / math.gamma(1 / 3)
_THIRD_OF_A_TURN = cmath.rect(1, math.tau / 3)


def _slopes(z: Array) -> tuple[Array, ...]:
    ai, ai_slope, bi, bi_slope = plain(z)
    return ai_slope, z * ai, bi_slope, z * bi


@differentiable(_slopes)
def plain(z: Converted) -> Any:
    found = _all_four(Complex.of(z), is_scaled=False)
    return tuple(Complex(f.real, jnp.where(z.imag == 0, 0, f.imag)).array for f in found)


def scaled(z: Converted) -> Any:
    return tuple(part.array for part in _scaled(z.real, z.imag))


@differentiable()
def _scaled(x: Array, y: Array) -> list[Complex]:
    """Of two real arguments, as the scaled Bi is not holomorphic."""
    return _all_four(Complex(x, y), is_scaled=True)


def _all_four(point: Complex, is_scaled: bool) -> list[Complex]:
    is_below = jnp.signbit(point.imag)
    z = point.conjugate_where(is_below)
    zeta, is_left = Complex.of(_zeta(z.array)), z.real * math.sqrt(3) < -z.imag

    # With ω = exp(⅔πi), Ai(z) = −ω·Ai(ωz) − ω̄·Ai(ω̄z). Each derivative brings one more such factor.
    omega = _constant(_THIRD_OF_A_TURN, z)
    turn = piecewise((is_left, omega), otherwise=_constant(1, z))
    back = _constant(_THIRD_OF_A_TURN.conjugate(), z)
    decaying, growing = _in_sector(z * turn, zeta), _in_sector(z * back, -zeta)
    ai, bi = [], []
    for times in (1, 2):
        first = (turn**times * decaying[times - 1]).negated_where(is_left)
        second = back**times * growing[times - 1]
        ai.append((first, second * jnp.where(is_left, -1, zeros(z.real))))
        # Bi = i·Ai + 2i·ω̄·Ai(ω̄z)
        bi.append((first.times_i, second.times_i * jnp.where(is_left, 1, 2 + zeros(z.real))))

    none = _constant(0, z)
    of_ai, of_bi = (zeta, none - absolute(zeta.real)) if is_scaled else (none, none)
    return [
        (first.times_exp(shift - zeta) + second.times_exp(shift + zeta)).conjugate_where(is_below)
        for parts, shift in ((ai, of_ai), (bi, of_bi))
        for first, second in parts
    ]


def _constant(value: complex, like: Complex) -> Complex:
    return jax.tree.map(jnp.full_like, like, Complex(value.real, value.imag))  # type: ignore[arg-type]


@differentiable(lambda z: Complex.of(z).root.array)
def _zeta(z: Array) -> Array:
    return (Complex.of(z) * Complex.of(z).root * (2 / 3)).array


def _in_sector(z: Complex, zeta: Complex) -> _Pair:
    """Ai and Ai′, times exp(ζ)."""
    size = jnp.sqrt(zeta.norm)
    is_near = (size + zeta.real < 2.5) & (size < _SERIES_RADIUS(size))
    growth = _constant(1, z).times_exp(zeta)
    near = tuple(growth * part for part in _by_series(z))
    return piecewise((is_near, near), otherwise=_by_quadrature(z, zeta))


def _by_series(z: Complex) -> _Pair:
    """Ai = Ai(0)·f + Ai′(0)·g, whose terms are multiples of z³ᵏ and z³ᵏ⁺¹."""

    def horner(sums: tuple[Complex, ...], *ratios: Array) -> tuple[Complex, ...]:
        return tuple(1 + cube * total * ratio for total, ratio in zip(sums, ratios, strict=True))

    cube, thirds = z.square * z, range(3 * _SERIES_TERMS(z.real), 0, -3)
    rows = [[1 / (n * (n + other)) for other in (-1, 1, 2, -2)] for n in thirds]
    ones: tuple[Complex, ...] = (_constant(1, z),) * 4
    f, g, f_slope, g_slope = recurrence(horner, ones, rows)
    return (
        _AI_AT_ZERO * f - _FALL_AT_ZERO * (z * g),
        (0.5 * _AI_AT_ZERO) * (z.square * f_slope) - _FALL_AT_ZERO * g_slope,
    )


def _by_quadrature(z: Complex, zeta: Complex) -> _Pair:
    """The integral is differentiated term by term."""

    def add(sums: _Pair, node: Array, weight: Array) -> _Pair:
        share = (1 + u * node).moderate_reciprocal
        return sums[0] + share * weight, sums[1] + share.square * (weight * node)

    u, quarter_power = zeta.reciprocal, z.root.root
    total, moment = recurrence(add, (_constant(0, z),) * 2, tables.AIRY_RULE(z.real))
    factor, rate = 0.5 / math.sqrt(math.pi), total + u * (total * (1 / 6) - u * moment)
    return factor * total * quarter_power.reciprocal, -factor * rate * quarter_power
