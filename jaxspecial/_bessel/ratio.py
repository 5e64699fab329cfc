"""Iᵥ(z)/Iᵥ₋₁(z) by Perron's continued fraction (Gautschi and Slavik 1978).

Unlike Gauss's, it converges the faster the larger v or z is. It is slowest near v = ½ and z = 18.
Gauss's (DLMF 10.33.1) serves for z < v/8, as it is odd in z and so has the right curvature there.
"""

import math

import jax.numpy as jnp
from jax import Array

from jaxspecial._core.derivatives import forward_differentiable
from jaxspecial._core.loops import fold
from jaxspecial._core.piecewise import piecewise
from jaxspecial._core.precision import ByPrecision

_TERMS, _GAUSS_TERMS = ByPrecision(28, 56), ByPrecision(4, 8)


@forward_differentiable
def iv_ratio(v: Array, z: Array) -> Array:
    y = jnp.where(z < 0, -z, z)
    finite = jnp.minimum(y, jnp.finfo(z.dtype).max / 4)

    def descend(tail: Array, k: Array) -> Array:
        return (v + (k - 0.5)) * _share(finite, (v + 0.5 * k) - 0.5 * tail)

    excess = v - 0.5 * fold(descend, jnp.zeros_like(v), range(_TERMS(v), 0, -1), unroll=2)
    value = piecewise(
        (~(v >= 0.5) | jnp.isnan(z) | ((v == math.inf) & (y == math.inf)), (v + z) * math.nan),
        (v == math.inf, 0.0),
        (y == math.inf, 1.0),
        (y < v / 8, _gauss(v, y)),
        otherwise=_share(0.5 * y, excess),
    )
    return jnp.where(z < 0, -value, value)


def _gauss(v: Array, z: Array) -> Array:
    u, tail = 0.5 * z / v, jnp.zeros_like(z)
    for k in range(_GAUSS_TERMS(v), 0, -1):
        tail = u * u / (1 + k / v + tail)
    return u / (1 + tail)


def _share(z: Array, rest: Array) -> Array:
    """z/(z + rest), in a form whose slope in z does not cancel as it nears 1."""
    reciprocal = 1 / (z + rest)
    return jnp.where(z > rest, 1 - rest * reciprocal, z * reciprocal)
