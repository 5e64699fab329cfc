"""Jᵥ(z)/Jᵥ₋₁(z), by the continued fraction rᵥ = 1/(2v/z − rᵥ₊₁) (DLMF 10.10.1).

It starts from as high an order as each element needs. The slopes are the fraction's own: from the
differential equation they would cancel, both near 0 and far from the real axis. There, the
slope at a low order is much smaller than those that the fraction passes through. So J is taken as
the sum of two waves, one of which has nearly died out.
"""

import functools
import math
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._bessel import scaled_slope
from jaxspecial._bessel.complex_plane import orders_above
from jaxspecial._core import differentiable, elementwise, slope
from jaxspecial._numerics import (
    ByPrecision,
    Complex,
    cospi,
    hypot,
    piecewise,
    quotient,
    recurrence,
    recurrence_to,
    sinpi,
    zeros,
)
from jaxspecial._numerics.floats import held

_FEW_STEPS, _MOST_STEPS = 16, 20_500
# From the first Im z, J is two waves. Beyond the second, the weaker does not count even in a slope.
_TWO_WAVES, _ONE_WAVE = 2, ByPrecision(20, 32)
_HANKEL_RADIUS, _HANKEL_TERMS = ByPrecision(8, 17), ByPrecision(11, 28)


@elementwise(allow_complex=("z",))
def jv_ratio(v: ArrayLike, z: ArrayLike) -> Array:
    """The ratio of two Bessel functions of the first kind, Jᵥ(z)/Jᵥ₋₁(z).

    It is finite where both functions overflow or underflow. The logarithmic derivative that
    scattering theory needs is Jᵥ′/Jᵥ = 1/jv_ratio(v, z) − v/z.

    Args:
        v: The order, a real number above −1. Any other gives NaN.
        z: A real or complex number, with ∣z∣ up to v + 20,000. Beyond that the result may be NaN.

    Returns:
        A real number for a real z, of either sign and at any order.

    Bound: 16 ulp, conditioned.

    Method: the continued fraction DLMF 10.10.1. Near the real axis it takes about ∣z∣ − v steps.
    Away from it, Hankel's expansion serves for a large z.

    >>> print(js.jv_ratio(200.0, 1.0))
    0.0025000...
    """
    return _ratio(v, z)


def _formula(v: Array, z: Array) -> Array:
    size = hypot(held(z.real), held(z.imag))
    count = orders_above(jnp.abs(held(v)), size, held(z.imag) / size / size)
    count = jnp.where(size < jnp.maximum(0.5 * v, 1), _FEW_STEPS, count)
    count = jnp.where((v > -1) & (size < math.inf), count, math.nan)
    if not jnp.iscomplexobj(z):
        return _fraction(v, z, size, count)

    # With w = ∓iz, the ratio is ±i·Iᵥ(w)/Iᵥ₋₁(w).
    point, side = Complex.of(z), jnp.sign(z.imag)
    w = point.times_i * -side
    is_far = (w.real > _TWO_WAVES) & (size > _HANKEL_RADIUS(v)) & (v > -1)
    is_far &= scaled_slope.is_far(v - 1, -w.array)
    far = _log_slope_of_waves(v - 1, w, is_far) - w.reciprocal * (v - 1)
    near = _fraction(v, point, size, jnp.where(is_far, 0, count))
    return piecewise((is_far, far.times_i * side), otherwise=near).array


def _log_slope_of_waves(v: Array, w: Complex, is_wanted: Array) -> Complex:
    """Iᵥ′/Iᵥ, where Iᵥ(w) is made of Kᵥ(−w) and Kᵥ(w) (DLMF 10.34.2).

    The Wronskian of the two waves turns the square of the weaker into its `share` of the stronger.
    """
    rise = 1 - Complex.of(scaled_slope.log_slope(v, -w.array))
    gap = rise + (1 - Complex.of(scaled_slope.log_slope(v, w.array)))
    counts, side = is_wanted & (w.real < _ONE_WAVE(v)), jnp.sign(w.imag)
    turn = Complex(-sinpi(v), side * cospi(v))
    share = (0.5 * turn * gap * _envelope(v, w, counts).square).times_exp(-2 * w)
    return piecewise((counts, rise - gap * share * (1 + share).reciprocal), otherwise=rise)


def _envelope(v: Array, w: Complex, is_wanted: Array) -> Complex:
    """√(2w/π)·exp(w)·Kᵥ(w), by Hankel's expansion at an order under 1, and then upwards."""

    def horner(pair: list[Complex], k: Array) -> list[Complex]:
        ratios = ((order + (k - 0.5)) * (order - (k - 0.5)) * (0.5 / k) for order in (low - 1, low))
        return [1 + total * (u * ratio) for total, ratio in zip(pair, ratios, strict=True)]

    def raised(pair: list[Complex], k: Array) -> list[Complex]:
        return [pair[1], pair[0] + pair[1] * (u * (2 * (low + (k - 1))))]

    size = jnp.where(v < 0, -v, v)
    steps = jnp.floor(held(size))
    low, u, one = size - steps, w.reciprocal, Complex(1 + zeros(v), zeros(v))
    first = recurrence(horner, [one, one], range(_HANKEL_TERMS(v), 0, -1))
    return recurrence_to(raised, first, jnp.where(is_wanted, steps, 0), _MOST_STEPS)[1]


def _fraction(v: Array, z: Any, size: Array, count: Array) -> Any:
    """Of an array or a `Complex`. Where z is under v, the terms are the ratios over z."""

    def step(t: Any, k: Array) -> Any:
        bottom = rate * (v + (count + 1 - k)) - weight * t
        # An exact pole on the way is moved aside, so that the next level is finite.
        is_pole = functools.reduce(jnp.logical_and, (p == 0 for p in jax.tree.leaves(bottom)))
        return _inverse(bottom + jnp.where(is_pole, jnp.finfo(v.dtype).eps ** 2, zeros(v)))

    one = jax.tree.map(zeros, z) + 1
    factor, rate, weight = piecewise(
        (size < jnp.clip(v, 1, 1e9), (z, 2 * one, z * z)), otherwise=(one, 2 * _inverse(z), one)
    )
    above = factor * recurrence_to(step, 0 * one, count, _MOST_STEPS)
    top, bottom = piecewise(
        (size <= jnp.abs(v), (z, 2 * v - z * above)), otherwise=(one, _inverse(z) * (2 * v) - above)
    )
    return top * _inverse(bottom)


def _inverse(z: Any) -> Any:
    return z.reciprocal if isinstance(z, Complex) else quotient(jnp.ones_like(z), z)


@differentiable(
    (lambda v, z: slope(_formula)(v, z), lambda v, z: slope(_formula, 1)(v, z)), symmetric=True
)
def _ratio(v: Array, z: Array) -> Array:
    return _formula(v, z)
