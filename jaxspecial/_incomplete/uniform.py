"""Temme's uniform expansion, for large shapes near the mean.

In a variable ζ that makes the exponent exactly −νζ²/2, a density is a Gaussian times a smooth
Jacobian f(ζ). Integration by parts then gives the tail as erfc plus a series whose coefficients
follow from f's by a backward recurrence (Gil, Segura and Temme 2012, section 2.5).
"""

from collections.abc import Sequence

import jax.numpy as jnp
from jax import Array

from jaxspecial._core.erfc import erfcx
from jaxspecial._gamma.stirling import GAUSSIAN_PEAK


def tail_factor(
    z: Array, width: Array, side: Array, jacobian: Sequence[Array | float]
) -> tuple[Array, Array]:
    """The tail over exp(−z²/2), and the density's normaliser.

    z = ζ√ν is in standard deviations, `width` is 1/√ν, and `jacobian` is f's coefficients from ζ¹.
    """
    total, normaliser = series(z * width, width * width, jacobian)
    correction = GAUSSIAN_PEAK * width * total / normaliser
    return 0.5 * erfcx(-side * z * 0.5**0.5) - side * correction, normaliser


def series(zeta: Array, variance: Array, jacobian: Sequence[Array | float]) -> tuple[Array, Array]:
    """Σ βₘζᵐ and the normaliser 1 + β₁/ν, where βₘ₋₁ = fₘ + (m + 1)·βₘ₊₁/ν."""
    total = beta = next_beta = jnp.zeros_like(zeta)
    for m, coefficient in reversed(list(enumerate(jacobian, 1))):
        beta, next_beta = coefficient + (m + 1) * variance * next_beta, beta
        total = total * zeta + beta
    return total, 1 + variance * next_beta
