"""Real spherical harmonics of a vector's direction.

At a low degree each is a product over its nodal surfaces, which is one pass over memory. Those are
cones about the z axis, and planes through it. A mirror pair of either is one factor
a·x² + b·y² + c·z², so nothing is singular on the axis, and all harmonics take the same steps.

That program grows with the degree, so a high one is picked from the `harmonic_table`.
"""

import functools
import math
from decimal import Decimal, localcontext

import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._core.arguments import concrete_size
from jaxspecial._numerics import rounded, sqrt
from jaxspecial._numerics.floats import normaliser
from jaxspecial._polynomials.harmonic_table import harmonics

_HIGHEST, _HIGHEST_PRODUCT = 2200, 24
_Factor = tuple[float, float, float, float]


@elementwise(concrete=("n",))
def real_sph_harm_all(n: int, xyz: ArrayLike) -> Array:
    """The orthonormal real spherical harmonics of all degrees to n, in a vector's direction.

    There is no phase of Condon and Shortley: those of degree 1 are √(3/4π) times y, z and x. In
    terms of :func:`sph_harm_y`, order m > 0 is √2·(−1)ᵐ times the real part at m, and order −m the
    same of the imaginary part.

    Args:
        n: The highest degree, a concrete integer from 0 to 2200.
        xyz: Vectors of any length, in a last axis of 3.

    Returns:
        A last axis of (n + 1)², with degree l and order m at l² + l + m. A vector of 0 has no
        direction, and gives NaN.

    Bound: 4·(l + 1) ulp of √((2l + 1)/4π), the largest that a harmonic of degree l can be.

    Method: up to degree 24, the product of about l/2 quadratic factors. Beyond, the recurrence in
    the degree, whose program has the same length for every n.

    >>> print(*js.real_sph_harm_all(1, jnp.array([3.0, 0.0, 4.0])))
    0.28209... 0.0 0.39088... 0.29316...
    """
    last = concrete_size("real_sph_harm_all", "n", n, _HIGHEST)
    if jnp.shape(xyz)[-1:] != (3,):
        raise ValueError(f"real_sph_harm_all: `xyz` must end in 3, but has shape {jnp.shape(xyz)}")
    direction = _direction(*jnp.split(xyz, 3, -1))
    if last > _HIGHEST_PRODUCT:
        return _from_table(last, *direction)
    weights, odd, factors = _table(last)
    rows = (
        row.astype(jnp.result_type(xyz))
        for row in (weights, *odd, *factors.reshape(-1, len(weights)))
    )
    return _harmonics(*direction, *rows)


def _from_table(last: int, x: Array, y: Array, z: Array) -> Array:
    orders = lax.broadcast_to_rank(jnp.arange(last + 1, dtype=x.dtype), x.ndim)
    table = harmonics(orders, x, y, z, last=last)
    both = jnp.moveaxis(jnp.concatenate([table.imag[..., :0:-1], table.real], -1), 0, -2)
    n = jnp.repeat(
        jnp.arange(last + 1), 2 * jnp.arange(last + 1) + 1, total_repeat_length=(last + 1) ** 2
    )
    m = jnp.arange((last + 1) ** 2) - n * (n + 1)
    picked = both[..., n, last + m]
    return jnp.where(lax.broadcast_to_rank(m == 0, x.ndim), picked, math.sqrt(2) * picked)


@differentiable()
def _direction(x: Array, y: Array, z: Array) -> list[Array]:
    scale, _ = normaliser(jnp.maximum(jnp.maximum(abs(x), abs(y)), abs(z)))
    x, y, z = (rounded(part * scale) for part in (x, y, z))
    length = sqrt(x * x + y * y + z * z)
    return [part / length for part in (x, y, z)]


@differentiable()
def _harmonics(x: Array, y: Array, z: Array, weight: Array, *table: Array) -> Array:
    total = weight + 0 * x
    for part, is_odd in zip((x, y, z), table, strict=False):
        total *= jnp.where(is_odd > 0, part, 1)
    for first in range(3, len(table), 4):
        a, b, c, one = table[first : first + 4]
        total *= one + a * (x * x) + b * (y * y) + c * (z * z)
    return total


@functools.cache
def _table(last: int) -> tuple[np.ndarray, ...]:
    """In the last axis of each: a harmonic's weight, its parities, and its factors."""
    weights, odd, factors = [], [], []
    for n in range(last + 1):
        for m in range(-n, n + 1):
            size = abs(m)
            square = math.comb(n + size, 2 * size) * math.comb(2 * size, size) / 4**size
            weights.append(
                math.sqrt((2 * n + 1) * square / (math.tau if m else 2 * math.tau)) * max(-m, 1)
            )
            odd.append([(size - (m < 0)) % 2, m < 0, (n - size) % 2])
            own = _cones(n - size, size) + _planes(m)
            factors.append(own + [(0.0, 0.0, 0.0, 1.0)] * (last // 2 - len(own)))
    stacked = np.reshape(factors, (len(weights), last // 2, 4))
    return np.array(weights), np.transpose(odd), np.moveaxis(stacked, 0, -1)


def _planes(m: int) -> list[_Factor]:
    """Of the real part of (x + iy)ᵐ, or for m < 0 of the imaginary part at ∣m∣."""
    size, step = abs(m), math.pi / (2 * abs(m) or 1)
    quarters = range(1 + (m < 0), size, 2)
    return [(1, -((math.sin((size - k) * step) / math.sin(k * step)) ** 2), 0, 0) for k in quarters]


@functools.cache
def _cones(k: int, m: int) -> list[_Factor]:
    """Of Gegenbauer's polynomial of degree k at m + ½, whose roots are eigenvalues."""
    j = np.arange(1, k)
    beside = np.sqrt(j * (j + 2 * m) / (4 * (j + m) ** 2 - 1))
    roots = np.linalg.eigvalsh(np.diag(beside, -1))[::-1][: k // 2]
    cotangents = (1 / _refined(1 / root**2 - 1, k, m) for root in roots)
    return [(-square, -square, 1, 0) for square in cotangents]


def _refined(tangent_squared: float, k: int, m: int) -> float:
    """A step of Newton's on the polynomial as a series in tan²θ."""
    with localcontext(prec=60):
        u, term, total, moment = Decimal(tangent_squared), Decimal(1), Decimal(1), Decimal(0)
        for j in range(1, k // 2 + 1):
            term *= -u * (k - 2 * j + 2) * (k - 2 * j + 1) / (4 * j * (m + j))
            total, moment = total + term, moment + j * term
        return float(u - u * total / moment)
