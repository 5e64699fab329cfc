"""The cylindrical and spherical Bessel functions of all orders to n, at a cost in proportion to n.

Both kinds obey fₖ₊₁ = (2k + odd)/z·fₖ − fₖ₋₁, where `odd` is 1 for the spherical ones (DLMF 10.6.1,
10.51.1). Y climbs by it, and so does J while that is stable. From there on J takes its ratios,
which run down from a higher order. For complex z, Y is found from J and the Hankel function that
decays, as that climbs stably.
"""

import math
from typing import Literal

import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.typing import ArrayLike

from jaxspecial._bessel.complex_plane import first_two_orders
from jaxspecial._bessel.jv import cylinder
from jaxspecial._bessel.spherical import slope_from_neighbours
from jaxspecial._core import Converted, differentiable, elementwise
from jaxspecial._core.arguments import concrete_size
from jaxspecial._numerics import piecewise, recurrence, tabulated

_Kind = Literal["j", "y"]
# Orders −1 and 0.
_Start = tuple[Array, Array]
_public = elementwise(
    """Args:
        n: The highest order, a concrete integer from 0.
        z: A real or complex number.

    Returns:
        Orders 0 to n along a new first axis.

    Bound: 16 ulp, conditioned, for n to 300; 64 for complex z.

    Method: the three-term recurrence, upwards where that is stable, and else on ratios downwards.
    """,
    allow_complex=("z",),
    concrete=("n",),
)
_riccati = elementwise(
    """Args:
        n: The highest order, a concrete integer from 0.
        x: A real or complex number.

    Returns:
        The functions and their derivatives, each with orders 0 to n along a new first axis.

    Method: that of :func:`spherical_jn_all` and :func:`spherical_yn_all`.
    """,
    allow_complex=("x",),
    concrete=("n",),
)


@_public
def jn_all(n: int, z: ArrayLike) -> Array:
    """The Bessel functions of the first kind of all whole orders, J₀(z) to Jₙ(z).

    >>> print(*js.jn_all(2, 3.0))
    -0.26005... 0.33905... 0.48609...
    """
    return _orders(z, kind="j", odd=0, last=concrete_size("jn_all", "n", n))


@_public
def yn_all(n: int, z: ArrayLike) -> Array:
    """The Bessel functions of the second kind of all whole orders, Y₀(z) to Yₙ(z).

    >>> print(*js.yn_all(2, 3.0))
    0.37685... 0.32467... -0.16040...
    """
    return _orders(z, kind="y", odd=0, last=concrete_size("yn_all", "n", n))


@_public
def spherical_jn_all(n: int, z: ArrayLike) -> Array:
    """The spherical Bessel functions of the first kind, j₀(z) to jₙ(z).

    >>> print(*js.spherical_jn_all(2, 3.0))
    0.04704... 0.34567... 0.29863...
    """
    return _orders(z, kind="j", odd=1, last=concrete_size("spherical_jn_all", "n", n))


@_public
def spherical_yn_all(n: int, z: ArrayLike) -> Array:
    """The spherical Bessel functions of the second kind, y₀(z) to yₙ(z).

    >>> print(*js.spherical_yn_all(2, 3.0))
    0.32999... 0.06295... -0.26703...
    """
    return _orders(z, kind="y", odd=1, last=concrete_size("spherical_yn_all", "n", n))


@_riccati
def riccati_jn(n: int, x: ArrayLike) -> tuple[Array, Array]:
    """The Riccati–Bessel functions of the first kind, x·j₀(x) to x·jₙ(x).

    >>> print(*js.riccati_jn(1, 1.0)[0])
    0.84147... 0.30116...
    """
    return _times_argument(x, "j", concrete_size("riccati_jn", "n", n))


@_riccati
def riccati_yn(n: int, x: ArrayLike) -> tuple[Array, Array]:
    """The Riccati–Bessel functions of the second kind, x·y₀(x) to x·yₙ(x).

    >>> print(*js.riccati_yn(1, 1.0)[0])
    -0.54030... -1.38177...
    """
    return _times_argument(x, "y", concrete_size("riccati_yn", "n", n))


def _times_argument(z: Converted, kind: _Kind, last: int) -> tuple[Array, Array]:
    values = _orders(z, kind=kind, odd=1, last=last)
    n = np.arange(last + 1, dtype=z.real.dtype).reshape(-1, *[1] * z.ndim)
    return _riccati_pair(n, z, jnp.roll(values, 1, 0), values, kind=kind)


@differentiable()
def _riccati_pair(n: Array, z: Array, below: Array, here: Array, *, kind: _Kind) -> tuple:
    sine, cosine, n = lax.sin(z), lax.cos(z), n.astype(z.dtype)
    first = (sine, cosine) if kind == "j" else (-cosine, sine)
    others = piecewise((jnp.isinf(here), (here, -here)), otherwise=(z * here, z * below - n * here))
    return piecewise((n == 0, first), otherwise=others)


def _slopes(z: Array, *, kind: _Kind, odd: int, last: int) -> Array:
    values = _orders(z, kind=kind, odd=odd, last=last + 1)
    below, above = jnp.concatenate([-values[1:2], values[:last]]), values[1:]
    if not odd:
        return jnp.where(jnp.isinf(above), -above, 0.5 * below - 0.5 * above)
    n = np.arange(last + 1, dtype=z.real.dtype)
    return slope_from_neighbours(jnp.asarray(n), below, above, kind)


@differentiable(_slopes)
def _orders(z: Array, *, kind: _Kind, odd: int, last: int) -> Array:
    """The orders stand along a new first axis."""
    if kind == "j":
        return _first_kind(z, odd, last)
    if not jnp.iscomplexobj(z):
        z = jnp.where(z == 0, 0, z)
        return _climbed(_start(z, "y", odd), z, odd, last)
    turn = jnp.where(jnp.signbit(z.imag), -1j, jnp.full_like(z, 1j))
    wave = jnp.exp(turn * z) / z
    hankel = (wave, -turn * wave) if odd else first_two_orders(z)[1]
    y = turn * (_first_kind(z, odd, last) - _climbed(hankel, z, odd, last))
    return jnp.where(z == 0, -math.inf, y)


def _start(z: Array, kind: _Kind, odd: int) -> _Start:
    if odd:
        cosine, sine = (jnp.where(jnp.isinf(z), 0, f(z)) for f in (lax.cos, lax.sin))
        first = cosine / z, jnp.where(z == 0, 1, sine / z)
        return first if kind == "j" else (sine / z, -cosine / z)
    if jnp.iscomplexobj(z):
        return first_two_orders(z)[0]
    return -cylinder(1, z, kind), cylinder(0, z, kind)


def _climbed(start: _Start, z: Array, odd: int, last: int) -> Array:
    """An overflow is kept, or the next step would be NaN."""

    def step(state: _Start, k: Array) -> tuple[_Start, Array]:
        below, here = state
        rising = jnp.where((k == 0) & (not odd), 0, (2 * k + odd).astype(z.dtype) / z * here)
        return (here, jnp.where(jnp.isinf(rising), rising, rising - below)), here

    return tabulated(step, start, range(last + 1))


def _first_kind(z: Array, odd: int, last: int) -> Array:
    size = jnp.abs(z)

    def ratio(above: Array, k: Array) -> Array:
        """Jₖ/Jₖ₋₁."""
        return z / ((2 * k + odd).astype(z.dtype) - z * above)

    def step(state: _Start, k: Array, ratio: Array) -> tuple[_Start, Array]:
        below, here = state
        # Off the real axis, an error grows by about exp(k²·|Im z|/|z|²).
        is_stable = (k <= size) & (k * k * (jnp.abs(z.imag) / size) <= 2 * size)
        rising = (2 * k + (odd - 2)).astype(z.dtype) / z * here - below
        return (here, jnp.where(is_stable, rising, ratio * here)), here

    # By then the ratios have converged, wherever they are used.
    reach = 4.6 * last if jnp.iscomplexobj(z) else last
    top = math.ceil(reach + 8 * last ** (1 / 3)) + 12
    start = recurrence(ratio, jnp.zeros_like(z), range(top, last + 1, -1))
    ratios = tabulated(lambda above, k: (ratio(above, k),) * 2, start, range(last + 1, 0, -1))
    values = tabulated(step, _start(z, "j", odd), range(1, last + 2), ratios[::-1])
    return jnp.where(jnp.isinf(z.real) & (z.imag == 0), 0, values)
