"""Iᵥ(z) for finite v and z > 0.

- Where √(v² + z²) is large, Debye's expansion.
- Elsewhere for z ≥ 1¼ and v ≤ 2√z, Gauss's rule on Schläfli's integrals (DLMF 10.32.4). There the
  slopes of the power series would cancel.
- Otherwise the power series (DLMF 10.25.2).
"""

import functools
import math

import jax
import jax.numpy as jnp
from jax import Array, lax

from jaxspecial._bessel import debye, order_k
from jaxspecial._bessel.parts import Form, Parts
from jaxspecial._coefficients import real_order as tables
from jaxspecial._core.exponential import decay
from jaxspecial._core.floats import nearest_integer
from jaxspecial._core.logarithm import log1p
from jaxspecial._core.loops import fold
from jaxspecial._core.piecewise import piecewise
from jaxspecial._core.precision import ByPrecision
from jaxspecial._core.trigonometric import cospi, sinpi
from jaxspecial._gamma.log_gamma import log_factorial

_SERIES_TERMS = ByPrecision(23, 44)


@functools.partial(jax.jit, static_argnames="form")
def parts(v: Array, z: Array, form: Form) -> Parts:
    integral = Parts(_scaled_integral(v, z), jnp.zeros_like(z) if form == "scaled" else z)
    return piecewise(
        (debye.holds(v, z), debye.first_kind(v, z, form)),
        ((z >= order_k.QUADRATURE_FROM) & (v * v <= 4 * z), integral),
        otherwise=_series(v, z, form),
    )


def _scaled_integral(v: Array, z: Array) -> Array:
    sine = sinpi(v)

    def add(total: Array, *row: Array) -> Array:
        angle, fall, weight, t, rise, tail_weight = row
        arc = weight * decay(-fall * z) * cospi(v * angle)
        return total + (arc - sine * (tail_weight * decay(-rise * z - t * v)))

    return fold(add, jnp.zeros_like(v), tables.I_NODES(v))


def _series(v: Array, z: Array, form: Form) -> Parts:
    """For v < −½, the factors v + k up to the one nearest 0 are multiplied out, poles and all."""
    quarter_square, cleared = 0.25 * z * z, jnp.where(v < 0, nearest_integer(-v), 0)

    def add(state: tuple[Array, Array], k: Array) -> tuple[Array, Array]:
        head, tail = state
        divisor = k * jnp.where(k > cleared, k + v, 1)
        return jnp.where(k > cleared, head, head * (k + v)), (head + tail) * (
            quarter_square / divisor
        )

    start = jnp.ones_like(v), jnp.zeros_like(v)
    head, tail = fold(add, start, range(_SERIES_TERMS(v), 0, -1))
    exponent = v * (lax.log(z) - math.log(2)) - log_factorial(v + cleared)
    if form == "log":
        logged = Parts(head, exponent + log1p(tail))
        return piecewise((cleared == 0, logged), otherwise=Parts(head + tail, exponent))
    return Parts(head + tail, exponent - z if form == "scaled" else exponent)
