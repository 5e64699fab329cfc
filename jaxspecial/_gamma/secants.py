"""Divided differences of log Γ, smooth through a step of 0. They give the moments of powers."""

import jax.numpy as jnp
from jax import Array

from jaxspecial._core import differentiable, slope
from jaxspecial._gamma import tables
from jaxspecial._gamma.digamma import psi
from jaxspecial._gamma.gammaln import positive_log_gamma
from jaxspecial._gamma.psi_series import psi_n
from jaxspecial._numerics import GAUSS_LEGENDRE, polynomial, quadrature, quotient


def log_factorial_secant(h: Array) -> Array:
    """log Γ(1 + h)/h, for h > −1."""
    near = quadrature(lambda h, node, weight: weight * psi(1 + node * h), GAUSS_LEGENDRE(h), h)
    return jnp.where(jnp.abs(h) < 0.5, near, quotient(positive_log_gamma(1 + h), h))


@differentiable(slope(log_factorial_secant))
def small_log_factorial_secant(h: Array) -> Array:
    """A quicker value for ∣h∣ ≤ ½."""
    return (h - 1) * (0.5 + polynomial(tables.GAMMALN_LOWER(h), h))


def log_gamma_bend(a: Array, h: Array) -> Array:
    """log(Γ(a + 2h)·Γ(a)/Γ(a + h)²)/h², for a > 0 and a + 2h > 0."""

    def term(h: Array, step: Array, weight: Array) -> Array:
        return weight * psi_n(a + step * h, n=1)

    triangle = [(s, w * node) for node, w in GAUSS_LEGENDRE(h) for s in (node, 2 - node)]
    first, second, third = (positive_log_gamma(a + k * h) for k in range(3))
    far = quotient(quotient((third - second) - (second - first), h), h)
    return jnp.where((h > -0.3 * a) & (h < 0.75 * a), quadrature(term, triangle, h), far)
