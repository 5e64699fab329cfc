"""The confluent limit function, by `continuation` from 0 to where Hankel's expansion serves.

It is a Bessel function of order b − 1 over a power (DLMF 10.16.9, 10.39.9). As that quotient, its
slopes in b would cancel.
"""

import math
from collections.abc import Callable

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise, slope
from jaxspecial._gamma.gamma import sign_off_poles
from jaxspecial._gamma.gammaln import log_gamma
from jaxspecial._hypergeometric.complex_plane import in_plane
from jaxspecial._hypergeometric.continuation import regular
from jaxspecial._hypergeometric.equation import TERMS, Equation, series_reach
from jaxspecial._hypergeometric.terminating import degree
from jaxspecial._numerics import (
    Complex,
    Length,
    Ratio,
    Scaled,
    log,
    nearest_integer,
    piecewise,
    rare_region,
    rotation,
    series,
    sqrt,
)


@elementwise(allow_complex=("z",))
def hyp0f1(v: ArrayLike, z: ArrayLike) -> Array:
    """The confluent hypergeometric limit function, ₀F₁(; v; z) = Σ zᵏ/((v)ₖ·k!).

    Args:
        v: A real number.
        z: Any real or complex number.

    Returns:
        NaN for a whole v ≤ 0. Also NaN where the bound cannot be held: for some negative v, and for
        v over 100 with ∣z∣ over about 1e6.

    Bound: 32 ulp, conditioned; 64 for complex z. There is always a result for v from 0 to 50.

    Method: Taylor's series of the differential equation, step by step from 0, or DLMF 10.17.3 and
    10.40.1.

    >>> print(js.hyp0f1(1.5, -4.0))
    -0.18920...
    """
    return in_plane(_times_limit, v, z) if jnp.iscomplexobj(z) else _limit(v, z)


def _times_limit(factor: Array, b: Array, x: Array) -> Array:
    return factor * _limit(b, x)


def _hankel(b: Array, x: Array) -> Array:
    def ratio(b: Array, step: Array) -> Callable[[Array], Ratio]:
        return lambda k: Ratio((b + (k - 1.5)) * step * ((k + 0.5) - b), k)

    def pairs(b: Array, step: Array, sign: Array, first: Array) -> Callable[[Array], Ratio]:
        def pair(j: Array) -> Ratio:
            one, two = (ratio(b, step)(2 * j + first - i) for i in (0, 1))
            return Ratio(sign * one.top * two.top, one.bottom * two.bottom)

        return pair

    size = jnp.abs(x)
    root, length = sqrt(size), Length(TERMS(x).terms // 2, 2)
    even, odd = (
        1 + series(pairs, length, b, 0.25 / root, jnp.sign(x), jnp.full_like(b, k)) for k in (0, 1)
    )
    odd *= (b - 0.5) * (0.25 / root) * (1.5 - b)
    turned = rotation(2 * root, 0.25 - 0.5 * (b - 4 * nearest_integer(b / 4)))
    wave = jnp.where(x > 0, 0.5 * (even + odd), (turned * Complex(even, -odd)).real)
    exponent = log_gamma(b) + (0.25 - 0.5 * b) * log(size) + jnp.where(x > 0, 2 * root, 0)
    value = Scaled.exp(exponent, sign_off_poles(b) / math.sqrt(math.pi) * wave).value
    return piecewise(
        (x == math.inf, sign_off_poles(b) * x), ((x == -math.inf) & (b > 0.5), 0.0), otherwise=value
    )


def _formula(b: Array, x: Array) -> Array:
    is_far = 4 * sqrt(jnp.abs(x)) * series_reach((b - 0.5, 1.5 - b), None) > 1
    near = regular(Equation((), b), jnp.where(is_far, 0, x)).scaled.value
    return jnp.where(
        degree(b) < math.inf, math.nan, rare_region(is_far, _hankel, b, x, otherwise=near)
    )


@differentiable(lambda b, x: (slope(_formula)(b, x), _limit(b + 1, x) / b))
def _limit(b: Array, x: Array) -> Array:
    return _formula(b, x)
