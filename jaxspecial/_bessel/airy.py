"""Airy's functions Ai and Bi and their slopes, plain and scaled.

Within ±11½, Taylor's series about the nearest multiple of ½, whose terms follow from y″ = x·y.
Beyond, the asymptotic series in ξ = ⅔·|x|^(3/2) (DLMF 9.7.5–12), with ξ in two words.

The scaled functions have fits of their own, for their slopes too, as those would cancel.
"""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._bessel import airy_complex, tables
from jaxspecial._core import differentiable, elementwise, slope
from jaxspecial._numerics import (
    ByPrecision,
    Complex,
    DoubleWord,
    Scaled,
    look_up,
    nearest_integer,
    piecewise,
    piecewise_polynomial,
    polynomial,
    rare_region,
    rotation,
    sqrt,
    wide_product,
)

_Four = tuple[Array, Array, Array, Array]
_LAST_KNOT, _TAYLOR_TERMS = 11.5, ByPrecision(12, 20)
# Beyond this, two words of ξ leave the phase wrong by more than 2⁻¹⁰.
_LARGEST_PHASE = ByPrecision(2.0**24, 2.0**67)
_SCALED_FITS = (
    (tables.SCALED_AI_0, tables.SCALED_AI_1, tables.SCALED_AI_2),
    (tables.SCALED_BI_0, tables.SCALED_BI_1, tables.SCALED_BI_2),
)
_ROOT_PI = math.sqrt(math.pi)


@elementwise(allow_complex=True)
def airy(z: ArrayLike) -> _Four:
    """Airy's functions, the solutions of y″ = z·y that decay (Ai) and grow (Bi), and their slopes.

    Args:
        z: Any real or complex number.

    Returns:
        Ai, Ai′, Bi and Bi′. For a real z under −8.5e4 (−3.6e13 in float64) the phase is lost, and
        all are NaN.

    Bound: 4 ulp, conditioned; 16 for complex z.

    Method: Taylor's series about the multiples of ½ within ±11½, then DLMF 9.7.5–12. For complex
    z, Maclaurin's series or Gauss's rule for the integral DLMF 9.10.18.

    >>> print(*js.airy(1.0))
    0.13529... -0.15914... 1.20742... 0.93243...
    """
    return airy_complex.plain(z) if jnp.iscomplexobj(z) else real_airy(z)


@elementwise(allow_complex=True)
def airye(z: ArrayLike) -> _Four:
    """Airy's functions and their slopes, Ai's times exp(⅔·z^(3/2)) and Bi's divided by it.

    Args:
        z: Any real or complex number.

    Returns:
        The scaled Ai, Ai′, Bi and Bi′. As in SciPy, Bi and Bi′ are divided only by the exponential
        of the size of the exponent's real part, and for a real z < 0, Ai and Ai′ are NaN.

    Bound: 4 ulp for all real z ≥ 0; 64, conditioned, for complex z.

    Method: polynomials in √z up to 11½, then DLMF 9.7.5–8. For complex z, as :func:`airy`.

    >>> print(*js.airye(100.0))
    0.08919... -0.89219... 0.17843... 1.78386...
    """
    return airy_complex.scaled(z) if jnp.iscomplexobj(z) else _airye(z)


def solution(x: Array, a: Array | float, b: Array | float) -> tuple[Array, Array]:
    """a·Ai + b·Bi and its slope, within the knots."""
    knot, (ai, ai_slope, bi, bi_slope) = _nearest_knot(x)
    return _taylor(x, knot, a * ai + b * bi, a * ai_slope + b * bi_slope)


def _nearest_knot(x: Array) -> tuple[Array, list[Array]]:
    halves = nearest_integer(2 * x)
    return 0.5 * halves, [look_up(row, halves + 2 * _LAST_KNOT) for row in tables.AIRY_KNOTS(x)]


def _taylor(x: Array, knot: Array, value: Array, rate: Array) -> tuple[Array, Array]:
    terms = [value, rate, 0.5 * knot * value]
    for k in range(3, _TAYLOR_TERMS(x)):
        terms.append((knot * terms[-2] + terms[-3]) * (1 / (k * (k - 1))))
    slopes = [k * term for k, term in enumerate(terms)][1:]
    return polynomial(terms, x - knot), polynomial(slopes, x - knot)


def _slopes(x: Array) -> _Four:
    ai, ai_slope, bi, bi_slope = real_airy(x)
    return ai_slope, jnp.where(x == math.inf, 0, x * ai), bi_slope, x * bi


@differentiable(_slopes)
def real_airy(x: Array) -> _Four:
    knot, starts = _nearest_knot(x)
    near = *_taylor(x, knot, *starts[:2]), *_taylor(x, knot, *starts[2:])
    return tuple(rare_region(jnp.abs(x) > _LAST_KNOT, _distant, x, otherwise=list(near)))


def _distant(x: Array) -> list[Array]:
    # Past 1000, Ai has underflowed and Bi has overflowed.
    size = jnp.abs(jnp.minimum(x, 1000))
    xi, power = _xi(size), sqrt(sqrt(size))
    step = jnp.where(x < 0, -1, jnp.ones_like(x)) / (xi.high * xi.high)
    turned = rotation(xi.high, xi.low / math.pi - 0.25)
    results = []
    for series, factor in zip(tables.AIRY_SERIES(x), (1 / power, power), strict=True):
        even = factor / _ROOT_PI * polynomial(series[::2], step)
        odd = factor / _ROOT_PI * polynomial(series[1::2], step) / xi.high
        # Ai − i·Bi, or i times its slope
        wave = turned * Complex(even, -odd)
        results.append((wave, Scaled.exp(-xi, 0.5 * (even - odd)), Scaled.exp(xi, even + odd)))
    (wave, ai, bi), (wave_slope, ai_slope, bi_slope) = results
    return piecewise(
        (x > 0, [ai.value, -ai_slope.value, bi.value, bi_slope.value]),
        (xi.high < _LARGEST_PHASE(x), [wave.real, wave_slope.imag, -wave.imag, wave_slope.real]),
        otherwise=[math.nan] * 4,
    )


def _xi(x: Array) -> DoubleWord:
    root = sqrt(x)
    cube = (DoubleWord(root, (x - wide_product(root, root)).value / (2 * root)) * x).normalised()
    rough = cube.high / 1.5
    excess = (cube - wide_product(rough, jnp.full_like(x, 1.5))).value
    return DoubleWord(rough, excess / 1.5)


def _airye_slopes(x: Array) -> _Four:
    ai, bi = (_scaled(x, which=which, times=1) for which in (0, 1))
    root = sqrt(x)
    ai_slope, bi_slope = (
        # Far out, the other slope underflows first.
        sign * jnp.where(x > 1e12, -0.25 * value / root, root * part)
        for sign, part, value in zip((1, -1), (ai, bi), _airye(x)[::2], strict=True)
    )
    bi, bi_slope = piecewise((x < 0, _slopes(x)[2:]), otherwise=(bi, bi_slope))
    return ai, ai_slope, bi, bi_slope


@differentiable(_airye_slopes)
def _airye(x: Array) -> _Four:
    ai, bi = (_scaled(x, which=which, times=0) for which in (0, 1))
    ai_slope, bi_slope = (
        jnp.where(x == math.inf, sign * x, _scaled(x, which=which, times=1) + sign * sqrt(x) * part)
        for which, sign, part in ((0, -1, ai), (1, 1, bi))
    )
    bi, bi_slope = rare_region(x < 0, lambda x: real_airy(x)[2:], x, otherwise=(bi, bi_slope))
    return ai, ai_slope, bi, bi_slope


def _scaled_slope(x: Array, *, which: int, times: int) -> Array:
    if times < 2:
        return _scaled(x, which=which, times=times + 1)
    return slope(lambda x: _scaled_formula(x, which, times))(x)


@differentiable(_scaled_slope)
def _scaled(x: Array, *, which: int, times: int) -> Array:
    return _scaled_formula(x, which, times)


def _scaled_formula(x: Array, which: int, times: int) -> Array:
    """That derivative of the scaled Ai, or for `which` = 1 of the scaled Bi."""
    root = sqrt(x)
    near = piecewise_polynomial(_SCALED_FITS[which][times](x), root)
    factor, step = ((0.5, -1.5), (1, 1.5))[which]
    series = [
        factor / _ROOT_PI * term * step**k * math.prod(-0.25 - 1.5 * k - j for j in range(times))
        for k, term in enumerate(tables.AIRY_SERIES(x)[0])
    ]
    far = polynomial(series, 1 / (x * root)) / sqrt(root) * (1 / x) ** times
    return jnp.where(x <= _LAST_KNOT, near / root if times == 2 else near, far)
