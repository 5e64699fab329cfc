"""Complex division and modulus that overflow only when their results do.

ac + bd is summed from exact products of half-words, so that it may cancel. From extreme operands
the exponents are first split off by their bits (Priest 2004).
"""

import functools
import math
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._numerics import (
    Complex,
    as_on_cpu,
    exact_sum,
    ordered_sum,
    piecewise,
    quotient,
    rare_region,
    rounded,
)
from jaxspecial._numerics.floats import (
    binary_exponent,
    from_bits,
    power_of_two,
    times_power_of_two,
    to_bits,
)

_EXPONENT_OF_ZERO = -(2**14)


@elementwise(allow_complex=True)
def complex_divide(a: ArrayLike, b: ArrayLike) -> Array:
    """The complex quotient a/b, with no early overflow or underflow.

    Args:
        a: The dividend, real or complex.
        b: The divisor. Two real operands give a real quotient.

    Returns:
        Zeros and infinities as in C99 Annex G: a nonzero number over 0, or an infinity over a
        finite number, is an infinity, and a finite number over an infinity is 0.

    Bound: 4 ulp in each part, over the whole range.

    Method: (ac + bd)/(c² + d²) with exact products; extreme exponents go first (Priest 2004).

    >>> print(js.complex_divide(3e38 + 3e38j, 3e38 - 3e38j))
    1j
    """
    if not (jnp.iscomplexobj(a) or jnp.iscomplexobj(b)):
        return quotient(a, b)
    return _quotient(*(lax.complex(jnp.real(z), jnp.imag(z)) for z in (a, b)))


@elementwise(allow_complex=True)
def complex_abs(z: ArrayLike) -> Array:
    """The modulus of a complex number, √(Re² z + Im² z), with no early overflow or underflow.

    Args:
        z: Any real or complex number.

    Returns:
        +inf where either part is infinite, even if the other is NaN. At 0 its gradient is 0.

    Bound: 2 ulp, over the whole range.

    Method: both parts are scaled by a power of two.

    >>> print(js.complex_abs(3e30 + 4e30j))
    5e+30
    """
    return _hypot(jnp.real(z), jnp.imag(z))


def _quotient_slopes(top: Array, bottom: Array) -> tuple[Array, Array]:
    return _quotient(jnp.ones_like(top), bottom), -_quotient(_quotient(top, bottom), bottom)


@differentiable(_quotient_slopes)
def _quotient(top: Array, bottom: Array) -> Array:
    parts = _parts(top, bottom)
    a, b, c, d = map(_Halves.of, parts)
    norm = _norm(c, d)
    moderate = functools.reduce(jnp.logical_and, map(_is_moderate, parts))
    real = jnp.where(moderate, _dot(a, c, b, d) / norm, math.nan)
    usual = lax.complex(real, _dot(b, c, a.times(-1), d) / norm)
    return rare_region(jnp.isnan(usual.real), _extreme_quotient, top, bottom, otherwise=usual)


def _extreme_quotient(top: Array, bottom: Array) -> Array:
    parts = _parts(top, bottom)
    a, b, c, d = map(_Float.of, parts)
    unit = jnp.maximum(c.exponent, d.exponent)
    norm = _norm(c.in_units(unit), d.in_units(unit))

    def part(a: _Float, c: _Float, b: _Float, d: _Float, sign: int) -> Array:
        top = jnp.maximum(a.exponent + c.exponent, b.exponent + d.exponent)
        first, second = a.in_units(top - c.exponent), b.in_units(top - d.exponent).times(sign)
        quotient = _dot(first, c.mantissa, second, d.mantissa) / norm
        return times_power_of_two(rounded(quotient), top - 2 * unit)

    return lax.complex(*_with_annex_g((part(a, c, b, d, 1), part(b, c, a, d, -1)), *parts))


def _parts(top: Array, bottom: Array) -> list[Array]:
    return [as_on_cpu(part) for part in (top.real, top.imag, bottom.real, bottom.imag)]


def _is_moderate(x: Array) -> Array:
    """Whether products of its half-words stay far from overflow and underflow."""
    limit = 2.0 ** (jnp.finfo(x.dtype).maxexp // 4)
    return (jnp.abs(x) < limit) & ((jnp.abs(x) > 1 / limit) | (x == 0))


class _Halves(NamedTuple):
    """high + low, rounded so that any product of two half-words is exact."""

    high: Array
    low: Array

    @staticmethod
    def of(x: Array) -> "_Halves":
        dropped = jnp.finfo(x.dtype).nmant // 2 + 1
        high = from_bits((to_bits(x) + (1 << (dropped - 1))) & -(1 << dropped))
        return _Halves(high, x - high)

    def times(self, power_of_two: Array | int) -> "_Halves":
        return _Halves(self.high * power_of_two, self.low * power_of_two)


class _Float(NamedTuple):
    """The two fields of a float."""

    mantissa: _Halves
    exponent: Array

    @staticmethod
    def of(x: Array) -> "_Float":
        exponent = binary_exponent(x)
        mantissa = from_bits(to_bits(x) - (exponent << jnp.finfo(x.dtype).nmant))
        halves = _Halves.of(jnp.where(x == 0, x * 0, mantissa))
        return _Float(halves, jnp.where(x == 0, _EXPONENT_OF_ZERO, exponent))

    def in_units(self, exponent: Array) -> _Halves:
        """The number over 2**exponent, or a negligible stand-in."""
        return self.mantissa.times(power_of_two(jnp.maximum(self.exponent - exponent, -64)))


def _norm(c: _Halves, d: _Halves) -> Array:
    """c² + d², rounded once."""
    squares = c.high * c.high, d.high * d.high
    high = ordered_sum(jnp.maximum(*squares), jnp.minimum(*squares))
    return high.high + (high.low + c.low * (2 * c.high + c.low) + d.low * (2 * d.high + d.low))


def _dot(a: _Halves, b: _Halves, c: _Halves, d: _Halves) -> Array:
    """ab + cd, rounded twice however much it cancels."""
    high = exact_sum(a.high * b.high, c.high * d.high)
    middle = exact_sum(a.high * b.low + a.low * b.high, c.high * d.low + c.low * d.high)
    rest = (high.low + middle.low) + (a.low * b.low + c.low * d.low)
    return rounded(high.high + middle.high) + rest


def _with_annex_g(
    usual: tuple[Array, Array], a: Array, b: Array, c: Array, d: Array
) -> tuple[Array, Array]:
    top_infinite, bottom_infinite = jnp.isinf(a) | jnp.isinf(b), jnp.isinf(c) | jnp.isinf(d)
    top_finite, bottom_finite = jnp.isfinite(a) & jnp.isfinite(b), jnp.isfinite(c) & jnp.isfinite(d)
    by_zero = jnp.copysign(math.inf, c) * a, jnp.copysign(math.inf, c) * b

    def boxed(x: Array, infinite: Array) -> Array:
        return jnp.where(infinite, jnp.copysign(jnp.isinf(x).astype(x.dtype), x), x)

    zero = (c == 0) & (d == 0)
    a, b = boxed(a, top_infinite), boxed(b, top_infinite)
    c, d = boxed(c, bottom_infinite), boxed(d, bottom_infinite)
    size = piecewise(
        (top_infinite & bottom_finite, math.inf),
        (top_finite & bottom_infinite, 0.0),
        otherwise=jnp.full_like(a, math.nan),
    )
    limit = size * jnp.clip(a * c + b * d, -1, 1), size * jnp.clip(b * c - a * d, -1, 1)
    return piecewise((zero, by_zero), (top_finite & bottom_finite, usual), otherwise=limit)


@differentiable()
def _direction(x: Array, y: Array) -> tuple[Array, Array]:
    infinite = jnp.isinf(x) | jnp.isinf(y)
    x, y = (jnp.where(infinite, jnp.where(jnp.isinf(p), jnp.sign(p), 0), p) for p in (x, y))
    z, _ = Complex(x, y).near_one()
    size = z.moderate_modulus
    return jax.tree.map(lambda part: jnp.where(size == 0, 0, part / size), (z.real, z.imag))


@differentiable(_direction)
def _hypot(x: Array, y: Array) -> Array:
    return jnp.where(jnp.isinf(x) | jnp.isinf(y), math.inf, Complex(x, y).modulus)
