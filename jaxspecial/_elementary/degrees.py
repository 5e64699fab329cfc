"""The circular functions of an angle in degrees, which is reduced exactly to within ±90."""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._numerics import ByPrecision, is_odd, nearest_integer, rare_region, rounded, sinc

_DEGREE = math.pi / 180
# Under this, the nearest multiple of 180 is exact.
_MODEST = ByPrecision(2.0**15, 2.0**44)
_ABOUT = """Args:
        x: The angle in degrees, any finite number.

    Bound: 4 ulp for the sine and the cosine, and 6 for their quotients, for all x.

    Method: a polynomial, after an exact reduction.
"""


@elementwise(_ABOUT)
def sindg(x: ArrayLike) -> Array:
    """The sine of an angle in degrees.

    Returns:
        Exactly 0 or ±1 at a multiple of 90.

    >>> print(js.sindg(270.0))
    -1.0
    """
    return _sine(x)


@elementwise(_ABOUT)
def cosdg(x: ArrayLike) -> Array:
    """The cosine of an angle in degrees.

    Returns:
        Exactly 0 or ±1 at a multiple of 90.

    >>> print(js.cosdg(180.0))
    -1.0
    """
    return _cosine(x)


@elementwise(_ABOUT)
def tandg(x: ArrayLike) -> Array:
    """The tangent of an angle in degrees.

    Returns:
        Exactly 0 or ±1 at a multiple of 45, but +inf at a pole.

    >>> print(js.tandg(45.0))
    1.0
    """
    return _tangent(x, sign=1)


@elementwise(_ABOUT)
def cotdg(x: ArrayLike) -> Array:
    """The cotangent of an angle in degrees.

    Returns:
        Exactly 0 or ±1 at a multiple of 45, but +inf at a pole.

    >>> print(js.cotdg(135.0))
    -1.0
    """
    return _tangent(x, sign=-1)


@elementwise()
def radian(d: ArrayLike, m: ArrayLike, s: ArrayLike) -> Array:
    """An angle in radians, from its degrees, minutes and seconds.

    Args:
        d, m, s: The degrees, the minutes and the seconds, any real numbers.

    Returns:
        (d + m/60 + s/3600)·π/180.

    Bound: 3 ulp, conditioned.

    Method: the sum, from its smallest unit.

    >>> print(js.radian(180, 0, 0))
    3.1415...
    """
    return _radians(d, m, s)


@differentiable()
def _radians(d: Array, m: Array, s: Array) -> Array:
    return d * _DEGREE + (m * (_DEGREE / 60) + s * (_DEGREE / 3600))


def _reduced(x: Array) -> tuple[Array, Array]:
    """x less the nearest multiple of 180, and the cosine of that multiple."""
    x = rare_region(jnp.abs(x) > _MODEST(x), lambda x: jnp.fmod(x, 360), x, otherwise=x)
    half_turns = nearest_integer(x * (1 / 180))
    return x - 180 * half_turns, jnp.where(is_odd(half_turns), -1, jnp.ones_like(x))


def _acute_sine(angle: Array) -> Array:
    value = _DEGREE * angle * sinc(angle * (1 / 180))
    return jnp.where(jnp.abs(angle) == 90, jnp.sign(angle), jnp.clip(value, -1, 1))


@differentiable(lambda x: _DEGREE * _cosine(x))
def _sine(x: Array) -> Array:
    angle, sign = _reduced(x)
    return sign * _acute_sine(angle)


@differentiable(lambda x: -_DEGREE * _sine(x))
def _cosine(x: Array) -> Array:
    angle, sign = _reduced(x)
    return sign * _acute_sine(90 - jnp.abs(angle))


def _tangent_slope(x: Array, *, sign: int) -> Array:
    value = _tangent(x, sign=sign)
    return sign * (_DEGREE + rounded(_DEGREE * value) * value)


@differentiable(_tangent_slope)
def _tangent(x: Array, *, sign: int) -> Array:
    """To the power of that sign."""
    above, below = (_sine(x), _cosine(x))[::sign]
    return jnp.where(below == 0, math.inf, above / below)
