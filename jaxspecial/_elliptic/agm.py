"""The arithmetic–geometric mean, M(a, b) = (π/2)·a/K at p = 1 − m = (b/a)² (DLMF 19.8.5).

For a ≥ b, the associate integrals D and B, whose sum is K, share out its slopes: a·∂M/∂a = M·D/K,
and b·∂M/∂b = M·B/K.
"""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._elliptic.ellipk import complete
from jaxspecial._numerics import log_ratio, piecewise, quotient, undefined


@elementwise()
def agm(a: ArrayLike, b: ArrayLike) -> Array:
    """The arithmetic–geometric mean of two numbers.

    Args:
        a, b: Real numbers of one sign. Opposite signs give NaN.

    Returns:
        A number between the two. 0 if one is 0, but NaN if the other is then infinite.

    Bound: 4 ulp for all arguments.

    Method: the complete elliptic integral K (DLMF 19.8.5).

    >>> print(js.agm(24.0, 6.0))
    13.458...
    """
    return _agm(a, b)


def _sorted(a: Array, b: Array) -> tuple[Array, Array, Array]:
    """The sign that they share, or NaN, and their sizes with the larger first."""
    sign = piecewise(
        ((a >= 0) & (b >= 0), 1.0), ((a <= 0) & (b <= 0), -1.0), otherwise=undefined(a, b)
    )
    large, small = piecewise((jnp.abs(a) >= jnp.abs(b), (a, b)), otherwise=(b, a))
    return sign, sign * large, sign * small


def _integrals(large: Array, small: Array) -> tuple[Array, Array, Array]:
    """K, D and B. Where the ratio's square could underflow, they are their leading terms."""
    ratio = quotient(small, large)
    usual = tuple(complete(ratio * ratio, kind=kind) for kind in "KDB")
    logged = math.log(4) + log_ratio(large, small)
    is_apart = ratio < jnp.finfo(ratio.dtype).eps
    return piecewise((is_apart, (logged, logged - 1, 1.0)), otherwise=usual)


def _slopes(a: Array, b: Array) -> tuple[Array, Array]:
    _, large, small = _sorted(a, b)
    k, of_large, of_small = _integrals(large, small)
    factor = 0.5 * math.pi / (k * k)
    slopes = piecewise(
        (((small == 0) | (large == math.inf)) & (small < large), (0.0, math.inf)),
        otherwise=(factor * of_large, quotient(factor * of_small * large, small)),
    )
    return piecewise((jnp.abs(a) >= jnp.abs(b), slopes), otherwise=slopes[::-1])


@differentiable(_slopes)
def _agm(a: Array, b: Array) -> Array:
    sign, large, small = _sorted(a, b)
    return sign * piecewise(
        (small == 0, jnp.where(large == math.inf, math.nan, small)),
        (large == math.inf, large),
        otherwise=jnp.clip(large * (0.5 * math.pi / _integrals(large, small)[0]), small, large),
    )
