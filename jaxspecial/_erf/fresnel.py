"""Fresnel's integrals.

- Near 0, polynomials in x⁴.
- Beyond, ½ less a wave whose amplitudes f and g (DLMF 7.2.10–11) are fitted in 1/x.

The phase is x²/2 half turns, and its square is kept in two words.
"""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._erf import complex_plane, tables
from jaxspecial._numerics import (
    cospi,
    nearest_integer,
    piecewise,
    polynomial,
    rounded,
    sinpi,
)
from jaxspecial._numerics.floats import split

_SERIES_BELOW = 1.25


@elementwise(allow_complex=True)
def fresnel(x: ArrayLike) -> tuple[Array, Array]:
    """Fresnel's integrals of sin(πt²/2) and cos(πt²/2) from 0 to x.

    Args:
        x: Any real or complex number.

    Returns:
        S(x) and C(x). Both are ±½ at ±inf, where they have no slope.

    Bound: 4 ulp, conditioned, for all real x; 16 for complex x.

    Method: polynomials in x⁴, and from 1¼ in 1/x for the auxiliary functions of DLMF 7.2.10–11.
    For complex x, as :func:`erfcx` (DLMF 7.5.8).

    >>> print(*js.fresnel(1.0))
    0.43825... 0.77989...
    """
    return complex_plane.fresnel_integrals(x) if jnp.iscomplexobj(x) else _integrals(x)


def _wave_slopes(x: Array) -> tuple[Array, Array]:
    sine, cosine = _wave(x)
    return math.pi * x * cosine, -math.pi * x * sine


@differentiable(_wave_slopes)
def _wave(x: Array) -> tuple[Array, Array]:
    """The sine and cosine of πx²/2. Whole turns leave each exact part of the square."""
    # From here on every float is a multiple of 2, and the phase is whole turns.
    high, low = split(jnp.where(jnp.abs(x) < 2 / jnp.finfo(x.dtype).eps, x, 0 * x))
    first, second, third = (
        rounded(part - 2 * nearest_integer(0.5 * part))
        for part in (0.5 * high * high, high * low, 0.5 * low * low)
    )
    half_turns = first + (second + third)
    return sinpi(half_turns), cospi(half_turns)


@differentiable(_wave)
def _integrals(x: Array) -> tuple[Array, Array]:
    y, u, square = jnp.abs(x), 1 / jnp.abs(x), x * x
    near = (
        y * square * polynomial(tables.FRESNEL_S(x), square * square),
        y * polynomial(tables.FRESNEL_C(x), square * square),
    )
    f, g = (u * polynomial(table(x), u - 0.4) for table in (tables.FRESNEL_F, tables.FRESNEL_G))
    sine, cosine = _wave(y)
    both = piecewise(
        (y < _SERIES_BELOW, near),
        (y == math.inf, (0.5, 0.5)),
        otherwise=(0.5 - (f * cosine + g * sine), 0.5 + (f * sine - g * cosine)),
    )
    return jnp.copysign(both[0], x), jnp.copysign(both[1], x)
