"""The confluent limit function, by `continuation` from 0 to where Hankel's expansion serves.

It is a Bessel function of order b − 1 over a power (DLMF 10.16.9, 10.39.9). As that quotient, its
slopes in b would cancel.

For a complex z, the series is summed at a b so high that it does not cancel, and the recurrence
DLMF 10.29.1 lowers b again. Far out it is the `asymptotic` expansion.
"""

import math
from collections.abc import Callable

import jax
import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise, slope
from jaxspecial._gamma.gamma import sign_off_poles
from jaxspecial._gamma.gammaln import log_gamma
from jaxspecial._hypergeometric import asymptotic
from jaxspecial._hypergeometric.continuation import regular
from jaxspecial._hypergeometric.equation import TERMS, Equation
from jaxspecial._hypergeometric.terminating import degree
from jaxspecial._numerics import (
    Complex,
    Length,
    Ratio,
    Scaled,
    climb,
    log,
    nearest_integer,
    or_nan,
    piecewise,
    rare_region,
    recurrence,
    rotation,
    series,
    sqrt,
    times_power_of_two,
    zeros,
)
from jaxspecial._numerics.floats import held

_MOST_LOWERED, _MOST_GAIN = 40_000, 16


@elementwise(allow_complex=("z",))
def hyp0f1(v: ArrayLike, z: ArrayLike) -> Array:
    """The confluent hypergeometric limit function, ₀F₁(; v; z) = Σ zᵏ/((v)ₖ·k!).

    Args:
        v: A real number.
        z: Any real or complex number.

    Returns:
        NaN for a whole v ≤ 0. Also NaN where the bound cannot be held: for some negative v, and for
        v over 100 with ∣z∣ over about 1e6. For complex z, it may be NaN where v is over 55 and ∣z∣
        over 8e4.

    Bound: 32 ulp, conditioned. There is always a result for v from 0 to 50.

    Method: Taylor's series of the differential equation, step by step from 0, or DLMF 10.17.3 and
    10.40.1.

    >>> print(js.hyp0f1(1.5, -4.0))
    -0.18920...
    """
    return _limit(v, z)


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


def _lowered(b: Array, z: Complex) -> Complex:
    """F(b − 1) = F(b) + z·F(b + 1)/(b·(b − 1)), where F is the solution that grows as b falls.

    Under b = 0 another solution may outgrow it. That one runs beside it, and the result is NaN if
    it does.
    """

    def horner(pair: tuple[Complex, ...], k: Array) -> tuple[Complex, ...]:
        return tuple(1 + f * (z * (1 / (k * (top + (k - i))))) for i, f in enumerate(pair))

    def step(pairs: list[tuple[Complex, ...]], k: Array) -> list[tuple[Complex, ...]]:
        lower = b + (count - k)
        own, other = ((f, f + above * (z * (1 / (lower * (lower + 1))))) for above, f in pairs)
        return [own, piecewise((lower > -1, (0 * one, own[1])), otherwise=other)]

    size = held(z.modulus)
    count = jnp.where(size <= -held(b), 0, jnp.maximum(jnp.ceil(0.5 * size - held(b)) + 1, 0))
    top, one = b + count, Complex(1 + zeros(b), zeros(b))
    ones: tuple[Complex, ...] = one, one
    start = recurrence(horner, ones, range(TERMS(b).terms * 2 // 3, 0, -1))
    ((_, value), (_, other)), twos = climb(step, [start, start], count, _MOST_LOWERED, stride=2)
    is_known = other.size <= _MOST_GAIN * (1 + sqrt(size)) * value.size
    return jax.tree.map(lambda part: or_nan(is_known, times_power_of_two(part, twos)), value)


def _in_plane(b: Array, z: Array) -> Array:
    is_below = jnp.signbit(z.imag)
    point = Complex.of(z).conjugate_where(is_below)
    is_far = asymptotic.serves_limit(b, point.modulus)
    near = _lowered(b, piecewise((is_far, 0 * point), otherwise=point))
    value = rare_region(
        is_far, lambda b, z: asymptotic.limit(b, Complex.of(z)), b, point.array, otherwise=near
    )
    value = jax.tree.map(lambda part: or_nan(degree(b) == math.inf, part), value)
    return value.conjugate_where(is_below).array


def _formula(b: Array, x: Array) -> Array:
    if jnp.iscomplexobj(x):
        return _in_plane(b, x)
    is_far = asymptotic.serves_limit(b, jnp.abs(x))
    near = regular(Equation((), b), jnp.where(is_far, 0, x)).scaled.value
    return jnp.where(
        degree(b) < math.inf, math.nan, rare_region(is_far, _hankel, b, x, otherwise=near)
    )


@differentiable(lambda b, x: (slope(_formula)(b, x), _limit(b + 1, x) / b.astype(x.dtype)))
def _limit(b: Array, x: Array) -> Array:
    return _formula(b, x)
