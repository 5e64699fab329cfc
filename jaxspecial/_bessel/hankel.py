"""The Hankel functions, J ± iY.

For real z they are that sum, continued to z < 0 by DLMF 10.11.1–2. Complex z go to `complex_plane`,
where the one that decays keeps its digits.
"""

import functools

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._bessel import scaled_slope
from jaxspecial._bessel.complex_plane import complex_bessel
from jaxspecial._bessel.jv import ABOUT, cylinder
from jaxspecial._bessel.methods import as_order
from jaxspecial._core import Converted, differentiable, elementwise, slope
from jaxspecial._numerics import Complex, cospi, piecewise, rotation, sinpi, zeros

_public = elementwise(ABOUT, allow_complex=("z",), static=("v",))


@_public
def hankel1(v: ArrayLike, z: ArrayLike) -> Array:
    """The Hankel function of the first kind, Jᵥ(z) + i·Yᵥ(z).

    Returns:
        A complex number. A real z < 0 is on the upper side of the cut.

    >>> print(f"{js.hankel1(1.0, 2.0):.4f}")
    0.5767-0.1070j
    """
    return hankel(v, z, 1, is_scaled=False)


@_public
def hankel2(v: ArrayLike, z: ArrayLike) -> Array:
    """The Hankel function of the second kind, Jᵥ(z) − i·Yᵥ(z).

    Returns:
        A complex number. A real z < 0 is on the upper side of the cut.

    >>> print(f"{js.hankel2(1.0, 2.0):.4f}")
    0.5767+0.1070j
    """
    return hankel(v, z, -1, is_scaled=False)


@_public
def hankel1e(v: ArrayLike, z: ArrayLike) -> Array:
    """The scaled Hankel function of the first kind, (Jᵥ(z) + i·Yᵥ(z))·exp(−iz).

    Returns:
        A complex number, which for a large z has no wave in it.

    >>> print(f"{js.hankel1e(1.0, 2.0):.4f}")
    -0.3373-0.4799j
    """
    return hankel(v, z, 1, is_scaled=True)


@_public
def hankel2e(v: ArrayLike, z: ArrayLike) -> Array:
    """The scaled Hankel function of the second kind, (Jᵥ(z) − i·Yᵥ(z))·exp(iz).

    Returns:
        A complex number, which for a large z has no wave in it.

    >>> print(f"{js.hankel2e(1.0, 2.0):.4f}")
    -0.3373+0.4799j
    """
    return hankel(v, z, -1, is_scaled=True)


def hankel(v: Converted, z: Converted, sign: int, is_scaled: bool) -> Array:
    order, whole = as_order(v, z), v if isinstance(v, int) else None
    if is_scaled:
        return _scaled(order, z, sign=sign, whole=whole)
    return _formula(order, z, sign=sign, is_scaled=False, whole=whole)


def _formula(v: Array, z: Array, *, sign: int, is_scaled: bool, whole: int | None) -> Array:
    if not jnp.iscomplexobj(z):
        return _real(v, z, sign=sign, is_scaled=is_scaled, whole=whole)
    shift = (Complex.of(z).times_i * -sign).array if is_scaled else None
    return complex_bessel(v, z, "h1" if sign > 0 else "h2", shift)


def _scaled_slopes(v: Array, z: Array, *, sign: int, whole: int | None) -> tuple[Array, Array]:
    """Beside the cut, a second wave comes from −z (DLMF §10.11) and has its own slope."""
    formula = functools.partial(_formula, sign=sign, is_scaled=True, whole=whole)
    point = Complex.of(z)
    w, is_beside_cut = point.times_i * -sign, (z.real < 0) & (jnp.signbit(z.imag) == (sign > 0))
    mirrored = Complex.of(_scaled(v, -z, sign=sign, whole=whole)) * (2 * cospi(v))
    second = jnp.where(is_beside_cut, mirrored.times_exp(2 * w).array, 0)
    of_first, of_second = (scaled_slope.log_slope(v, part.array) for part in (w, -w))
    in_w = (_scaled(v, z, sign=sign, whole=whole) - second) * of_first + second * (2 - of_second)
    is_far = scaled_slope.is_far(v, w.array) & (~is_beside_cut | scaled_slope.is_far(v, -w.array))
    in_z = jnp.where(is_far, -sign * 1j * in_w, slope(formula, 1)(v, z))
    return slope(formula)(v, z), in_z


@differentiable(_scaled_slopes, symmetric=True)
def _scaled(v: Array, z: Array, *, sign: int, whole: int | None) -> Array:
    return _formula(v, z, sign=sign, is_scaled=True, whole=whole)


@differentiable()
def _real(v: Array, x: Array, *, sign: int, is_scaled: bool, whole: int | None) -> Array:
    order, size = v if whole is None else whole, jnp.where(x < 0, -x, x)
    j, y, cosine, sine = cylinder(order, size, "j"), cylinder(order, size, "y"), cospi(v), sinpi(v)
    on_cut = Complex((1 - 2 * sign) * cosine * j + sign * sine * y, sine * j + sign * cosine * y)
    value = piecewise((x < 0, on_cut), otherwise=Complex(j, sign * y))
    return (value * rotation(-sign * x, zeros(x)) if is_scaled else value).array
