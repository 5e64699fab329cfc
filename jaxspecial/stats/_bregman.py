"""The divergences of the gamma and beta laws, with nothing that cancels at large shapes.

They are made of log Γ(y) − log Γ(x) − (y − x)·ψ(x). Its part from x·log x − x is a deviance, and
the deviances of a law combine into that of its mean. What is left is `shape_divergence`.
"""

import jax.numpy as jnp
from jax import Array

from jaxspecial._core import differentiable, value_and_slope
from jaxspecial._gamma.saddle_point import beta_deviance, deviance, log_mean_ratio, poisson_peak
from jaxspecial._gamma.stirling import log_minus_psi, log_minus_psi_fall
from jaxspecial._numerics import (
    GAUSS_LEGENDRE,
    part_of_sum,
    piecewise,
    quadrature,
    quotient,
    wide_product,
)
from jaxspecial._numerics.floats import normaliser


def _rise(x: Array, step: Array, end: Array) -> Array:
    """g′(end) − g′(x), where end = x + step."""
    low, sign = piecewise((step < 0, (end, -1.0)), otherwise=(x, jnp.ones_like(x)))
    return sign * log_minus_psi_fall(low, sign * step)


def _shape_slopes(x: Array, y: Array) -> tuple[Array, Array]:
    return value_and_slope(log_minus_psi, (x,), 0, y - x)[1], _rise(x, y - x, y)


@differentiable(_shape_slopes)
def shape_divergence(x: Array, y: Array) -> Array:
    """g(y) − g(x) − (y − x)·g′(x), for g(x) = log Γ(x) − x·log x + x. Near x it is an integral."""

    def term(step: Array, node: Array, weight: Array) -> Array:
        return weight * _rise(x, node * step, x + node * step)

    near = (y - x) * quadrature(term, GAUSS_LEGENDRE(x), y - x)
    far = (poisson_peak(x) * x / (poisson_peak(y) * y)).log + (y - x) * log_minus_psi(x)
    return jnp.where((y < 2 * x) & (x < 2 * y), near, far)


def gamma_divergence(a: Array, scale: Array, other_a: Array, other_scale: Array) -> Array:
    ratio = quotient(scale, other_scale)
    return shape_divergence(a, other_a) + deviance(
        other_a, _gamma_gap(a, scale, other_a, other_scale), a * ratio
    )


def _gamma_gap_slopes(
    a: Array, scale: Array, other_a: Array, other_scale: Array
) -> tuple[Array, ...]:
    ratio, rate = quotient(scale, other_scale), quotient(a, other_scale)
    return ratio, rate, -jnp.ones_like(a), -rate * ratio


@differentiable(_gamma_gap_slopes)
def _gamma_gap(a: Array, scale: Array, other_a: Array, other_scale: Array) -> Array:
    """a·scale/other_scale − other_a."""
    unit = normaliser(other_scale)[0]
    difference = wide_product(a, unit * scale) - wide_product(other_a, unit * other_scale)
    return difference.value / (unit * other_scale)


def _beta_slopes(a: Array, b: Array, c: Array, d: Array) -> tuple[Array, ...]:
    gap, (in_sum, in_other_sum) = _beta_gap(a, b, c, d), _shape_slopes(a + b, c + d)
    (in_a, in_c), (in_b, in_d) = _shape_slopes(a, c), _shape_slopes(b, d)
    return (
        (in_a - in_sum) + quotient(gap, a),
        (in_b - in_sum) - quotient(gap, b),
        (in_c - in_other_sum) - log_mean_ratio(c, gap, c + d, part_of_sum(a, b)),
        (in_d - in_other_sum) - log_mean_ratio(d, -gap, c + d, part_of_sum(b, a)),
    )


@differentiable(_beta_slopes)
def beta_divergence(a: Array, b: Array, c: Array, d: Array) -> Array:
    """Of beta(a, b) from beta(c, d)."""
    means = beta_deviance(c, d, part_of_sum(a, b), part_of_sum(b, a), _beta_gap(a, b, c, d))
    return means + (
        shape_divergence(a, c) + shape_divergence(b, d) - shape_divergence(a + b, c + d)
    )


def _gap_slopes(a: Array, b: Array, c: Array, d: Array) -> tuple[Array, ...]:
    p, q, ratio = part_of_sum(a, b), part_of_sum(b, a), quotient(c + d, a + b)
    return ratio * q, -ratio * p, -q, p


@differentiable(_gap_slopes)
def _beta_gap(a: Array, b: Array, c: Array, d: Array) -> Array:
    """(c + d)·a/(a + b) − c."""
    unit = normaliser(a + b)[0]
    return (wide_product(unit * a, d) - wide_product(unit * b, c)).value / (unit * (a + b))
