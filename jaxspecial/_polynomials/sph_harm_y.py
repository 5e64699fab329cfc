"""Spherical harmonics, as a normaliser times sinᵐθ times the polynomial of `ferrers`.

Each keeps its own power of two. Slopes in θ come from the neighbouring orders (DLMF 14.10), and
so are right at the poles.
"""

import functools
import math
from collections.abc import Callable

import jax.numpy as jnp
from jax import Array, lax
from jax.typing import ArrayLike

from jaxspecial._core import Converted, differentiable, elementwise
from jaxspecial._core.arguments import concrete_size
from jaxspecial._numerics import (
    Complex,
    Scaled,
    is_odd,
    piecewise,
    sqrt,
    undefined,
)
from jaxspecial._polynomials.degrees import Degree
from jaxspecial._polynomials.ferrers import HIGHEST, Point, Terms, orders
from jaxspecial._polynomials.legendre import with_derivatives

# The neighbours are taken times 2 to this power, as they may underflow before the slope does.
_LIFT = 16
_ABOUT = """Bound: 32 ulp, conditioned, to degree 500; beyond, it grows as √n.

    Method: the recurrence in the degree, in Reinsch's form near the poles.
"""


@elementwise(_ABOUT, concrete=("diff_n",), static=("n", "m", "n_max"))
def sph_harm_y(
    n: ArrayLike,
    m: ArrayLike,
    theta: ArrayLike,
    phi: ArrayLike,
    diff_n: int | None = None,
    n_max: int | None = None,
) -> Array:
    """The orthonormal spherical harmonic, with the phase (−1)ᵐ of Condon and Shortley.

    Args:
        n: The degree, a whole number to 5000. With m, a Python integer takes a shorter program.
        m: The order, a whole number.
        theta: The angle from the pole. As in SciPy, its sine counts by its size.
        phi: The azimuth.
        diff_n: None or 0. Use :func:`jax.jacfwd` for derivatives.
        n_max: JAX's bound on the degree, which is not needed here and clips nothing.

    Returns:
        A complex number, which is 0 for ∣m∣ > n.

    >>> print(f"{js.sph_harm_y(2, 1, 0.5, 1.0):.4f}")
    -0.1756-0.2735j
    """
    concrete_size("sph_harm_y", "diff_n", 0 if diff_n is None else diff_n, 0)
    polar = _of_degree_and_order("sph_harm_y", n, m, theta)(theta)
    return _turned(polar, jnp.asarray(m, polar.dtype), phi)


@elementwise(_ABOUT, concrete=("n", "m", "diff_n"))
def sph_harm_y_all(n: int, m: int, theta: ArrayLike, phi: ArrayLike, *, diff_n: int = 0) -> Array:
    """The spherical harmonics of :func:`sph_harm_y` for all degrees to n and orders within ±m.

    Args:
        n: The highest degree, a concrete integer from 0 to 5000.
        m: The highest order, a concrete integer from 0.
        theta: The angle from the pole.
        phi: The azimuth.
        diff_n: 0. Use :func:`jax.jacfwd` for derivatives.

    Returns:
        Two new first axes, of degrees and of orders. The orders run 0, 1, …, m, −m, …, −1, so
        that an order is its own index.

    >>> print(f"{js.sph_harm_y_all(2, 2, 0.5, 1.0)[2, -1]:.4f}")
    0.1756-0.2735j
    """
    concrete_size("sph_harm_y_all", "diff_n", diff_n, 0)
    rank = max(jnp.ndim(theta), jnp.ndim(phi))
    theta, phi = (lax.broadcast_to_rank(angle, rank) for angle in (theta, phi))
    polar = _all_orders("sph_harm_y_all", n, m, theta)
    return _turned(polar, orders(m, theta)[None], phi)


@elementwise(_ABOUT, concrete=("diff_n",), static=("n", "m"))
def sph_legendre_p(n: ArrayLike, m: ArrayLike, theta: ArrayLike, *, diff_n: int = 0) -> Array:
    """The spherical Legendre function, which is :func:`sph_harm_y` at an azimuth of 0.

    Args:
        n: The degree, a whole number to 5000. With m, a Python integer takes a shorter program.
        m: The order, a whole number.
        theta: The angle from the pole.
        diff_n: The highest derivative in theta, a concrete integer up to 2.

    Returns:
        An array with a new first axis of length `diff_n + 1`, as in SciPy. It is 0 for ∣m∣ > n.

    >>> print(*js.sph_legendre_p(2, 1, 0.5))
    -0.32503...
    """
    polar = _of_degree_and_order("sph_legendre_p", n, m, theta)
    return with_derivatives("sph_legendre_p", diff_n, polar, theta)


@elementwise(_ABOUT, concrete=("n", "m", "diff_n"))
def sph_legendre_p_all(n: int, m: int, theta: ArrayLike, *, diff_n: int = 0) -> Array:
    """The functions of :func:`sph_legendre_p` for all degrees to n and orders within ±m.

    Args:
        n: The highest degree, a concrete integer from 0 to 5000.
        m: The highest order, a concrete integer from 0.
        theta: The angle from the pole.
        diff_n: The highest derivative in theta, a concrete integer up to 2.

    Returns:
        An array of shape `(diff_n + 1, n + 1, 2 * m + 1, *theta.shape)`, whose orders run as in
        :func:`sph_harm_y_all`.

    >>> print(js.sph_legendre_p_all(2, 2, 0.5)[0, 2, -1])
    0.32503...
    """
    polar = functools.partial(_all_orders, "sph_legendre_p_all", n, m)
    return with_derivatives("sph_legendre_p_all", diff_n, polar, theta)


def _of_degree_and_order(
    function: str, n: Converted, m: Converted, like: Converted
) -> Callable[[Converted], Array]:
    degree = Degree.of(function, n, like, HIGHEST).n
    known = (n, m) if isinstance(n, int) and isinstance(m, int) else None
    return lambda theta: _polar(degree, jnp.asarray(m, degree.dtype), theta, known=known, lift=0)


def _all_orders(function: str, n: int, m: int, theta: Converted) -> Array:
    last, width = concrete_size(function, "n", n, HIGHEST), concrete_size(function, "m", m)
    order = orders(width, theta)
    half = _all(order[: width + 1], theta, last=last, lift=0)
    polar = jnp.concatenate([half, half[:, :0:-1]], 1)
    return jnp.where(((order < 0) & (order % 2 == 1))[None], -polar, polar)


def _turned_slopes(polar: Array, m: Array, phi: Array) -> tuple[Array, Array, Array]:
    in_phi = Complex.of(_turned(m * polar, m, phi)).times_i.array
    return _turned(jnp.ones_like(polar), m, phi), undefined(m).astype(in_phi.dtype), in_phi


@differentiable(_turned_slopes)
def _turned(polar: Array, m: Array, phi: Array) -> Array:
    return lax.complex(polar * lax.cos(m * phi), polar * lax.sin(m * phi))


def _first(m: Array, theta: Array) -> Terms:
    return Terms.first(m, jnp.abs(lax.sin(theta)), lax.cos(theta), m)


def _value(terms: Terms, n: Array, m: Array, theta: Array, lift: int) -> Array:
    mantissa, twos = terms.normalised((n + 0.5) / math.tau)
    size = Scaled.of(mantissa, twos + lift).plain_value
    is_negative = is_odd(m) ^ ((lax.cos(theta) < 0) & is_odd(n - m))
    return jnp.where(m > n, 0 * lax.cos(theta), jnp.where(is_negative, -size, size))


def _point(theta: Array) -> Point:
    x = jnp.abs(lax.cos(theta))
    return Point.of(x, lax.sin(theta) ** 2 / (1 + x))


def _from_neighbours(
    n: Array, m: Array, theta: Array, below: Array, above: Array, lift: int
) -> Array:
    up, down = (sqrt(jnp.maximum((n - k) * (n + k + 1), 0)) for k in (m, -m))
    rate = 0.5 * 2.0 ** (lift - _LIFT) * (up * above - down * below)
    # The float nearest to π is the south pole, though in float32 it lies just beyond.
    return jnp.where((lax.sin(theta) < 0) & (theta != math.pi), -rate, rate)


def _slopes(
    n: Array, m: Array, theta: Array, *, known: tuple[int, int] | None, lift: int
) -> tuple[Array, ...]:
    below, above = (
        _polar(n, m + k, theta, known=known and (known[0], known[1] + k), lift=_LIFT)
        for k in (-1, 1)
    )
    return undefined(n), undefined(m), _from_neighbours(n, m, theta, below, above, lift)


@differentiable(_slopes)
def _polar(n: Array, m: Array, theta: Array, *, known: tuple[int, int] | None, lift: int) -> Array:
    order = jnp.abs(m)
    steps = known[0] - abs(known[1]) if known else n - order
    value = _value(_first(order, theta).after(steps, order, _point(theta)), n, order, theta, lift)
    return piecewise((m != jnp.floor(m), math.nan), ((m < 0) & is_odd(m), -value), otherwise=value)


def _all_slopes(m: Array, theta: Array, *, last: int, lift: int) -> tuple[Array, Array]:
    below, above = (_all(jnp.abs(m + k), theta, last=last, lift=_LIFT) for k in (-1, 1))
    n = jnp.arange(last + 1, dtype=theta.dtype)
    return undefined(m), _from_neighbours(
        n, m, theta, jnp.where(m == 0, -below, below), above, lift
    )


@differentiable(_all_slopes)
def _all(m: Array, theta: Array, *, last: int, lift: int) -> Array:
    """For an order from 0. The degrees stand along a new first axis."""
    value = functools.partial(_value, m=m, theta=theta, lift=lift)
    return _first(m, theta).table(value, m, _point(theta), last)
