"""The spherical harmonics of a unit vector, by the recurrence in the degree of `ferrers`.

A small turn of the vector mixes each harmonic with the two orders beside it, through the operators
of angular momentum. So the slopes need no other formula, and are right at the poles.
"""

import math

import jax.numpy as jnp
from jax import Array

from jaxspecial._core import differentiable
from jaxspecial._numerics import Complex, Scaled, hypot, is_odd, rotation, sqrt, undefined, zeros
from jaxspecial._polynomials import ferrers


def _slopes(m: Array, x: Array, y: Array, z: Array, *, last: int) -> tuple[Complex, ...]:
    """With G = r × ∇, the gradient is G × r."""
    here, below, above = (harmonics(jnp.abs(m + k), x, y, z, last=last) for k in (0, -1, 1))
    below = Complex(jnp.where(m == 0, -below.real, below.real), below.imag)
    n = jnp.arange(last + 1, dtype=x.dtype)
    up, down = (-0.5 * sqrt(jnp.maximum((n - k) * (n + k + 1), 0)) for k in (m, -m))
    about_x, about_y = (above * up + below * down).times_i, above * up - below * down
    about_z = here.times_i * m
    return (
        Complex(undefined(m), undefined(m)),
        about_y * z - about_z * y,
        about_z * x - about_x * z,
        about_x * y - about_y * x,
    )


@differentiable(_slopes)
def harmonics(m: Array, x: Array, y: Array, z: Array, *, last: int) -> Complex:
    """Of an order from 0, with no phase (−1)ᵐ. The degrees stand along a new first axis."""
    sine, cosine = hypot(x, y), jnp.abs(z)
    point = ferrers.Point.of(cosine, sine * sine / (1 + cosine))

    def value(terms: ferrers.Terms, n: Array) -> Array:
        size = Scaled.of(*terms.normalised((n + 0.5) / math.tau)).plain_value
        return jnp.where(m > n, 0, jnp.where((z < 0) & is_odd(n - m), -size, size))

    polar = ferrers.Terms.first(m, sine, cosine, m).table(value, m, point, last)
    return rotation(m * Complex(x, y).angle, zeros(m)) * (polar + 0 * z)
