"""Jᵥ(z)/Jᵥ₋₁(z), by the continued fraction rᵥ = 1/(2v/z − rᵥ₊₁) (DLMF 10.10.1).

It starts from as high an order as each element needs. The slopes are the fraction's own: from the
differential equation they would cancel, both near 0 and far from the real axis.
"""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._bessel.complex_plane import orders_above
from jaxspecial._core import differentiable, elementwise, slope
from jaxspecial._numerics import Complex, hypot, piecewise, quotient, recurrence_to, zeros
from jaxspecial._numerics.floats import held

_MOST_STEPS = 20_500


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
    """With rₖ = factor·tₖ, it is tₖ = 1/(k·rate − weight·tₖ₊₁). A small z is taken out of it."""
    size = hypot(held(z.real), held(z.imag))
    count = orders_above(jnp.abs(held(v)), size, held(z.imag) / size / size)
    count = jnp.where((v > -1) & (size < math.inf), jnp.where(size < 1, 10, count) + 1, math.nan)
    # An exact pole on the way is moved aside, so that the next level is finite.
    aside = float(jnp.finfo(v.dtype).eps) ** 2

    if not jnp.iscomplexobj(z):
        factor, rate, weight = piecewise(
            (size < 1, (z, 2.0, z * z)), otherwise=(1.0, quotient(2 + zeros(z), z), 1.0)
        )

        def step(t: Array, k: Array) -> Array:
            bottom = (v + (count - k)) * rate - weight * t
            return quotient(1 + zeros(t), bottom + jnp.where((bottom == 0) & (k < count), aside, 0))

        return factor * recurrence_to(step, zeros(v), count, _MOST_STEPS)

    point, one = Complex.of(z), Complex(1 + zeros(v), zeros(v))
    factor, rate, weight = piecewise(
        (size < 1, (point, 2 * one, point.square)), otherwise=(one, 2 * point.reciprocal, one)
    )

    def complex_step(t: Complex, k: Array) -> Complex:
        bottom = rate * (v + (count - k)) - weight * t
        return (bottom + jnp.where(bottom.size == 0, aside, zeros(v))).reciprocal

    return (factor * recurrence_to(complex_step, 0 * one, count, _MOST_STEPS)).array


@differentiable(
    (lambda v, z: slope(_formula)(v, z), lambda v, z: slope(_formula, 1)(v, z)), symmetric=True
)
def _ratio(v: Array, z: Array) -> Array:
    return _formula(v, z)
