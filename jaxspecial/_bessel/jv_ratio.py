"""Jᵥ(z)/Jᵥ₋₁(z), by the continued fraction rᵥ = 1/(2v/z − rᵥ₊₁) (DLMF 10.10.1).

It starts from as high an order as each element needs. The slopes are the fraction's own: from the
differential equation they would cancel, both near 0 and far from the real axis. There, a low
order takes Hankel's expansion.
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
    hypot,
    piecewise,
    quotient,
    recurrence_to,
    zeros,
)
from jaxspecial._numerics.floats import held

_FEW_STEPS, _MOST_STEPS = 16, 20_500
# Beyond this Im z, the wave that decays counts in neither the ratio nor its slope.
_ONE_WAVE = ByPrecision(14, 24)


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

    # With w = ∓iz, the ratio is ±i·Iᵥ(w)/Iᵥ₋₁(w), and far from the real axis I(w) goes as K(−w).
    point, side = Complex.of(z), jnp.sign(z.imag)
    w = point.times_i * -side
    is_far = (w.real > _ONE_WAVE(v)) & scaled_slope.is_far(v - 1, -w.array) & (v > -1)
    far = 1 - (Complex.of(scaled_slope.log_slope(v - 1, -w.array)) + w.reciprocal * (v - 1))
    near = _fraction(v, point, size, jnp.where(is_far, 0, count))
    return piecewise((is_far, far.times_i * side), otherwise=near).array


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
