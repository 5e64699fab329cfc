"""Temme's uniform expansion, for large shapes near the mean.

In a variable ζ that makes the exponent exactly −νζ²/2, a density is a Gaussian times a smooth
Jacobian f(ζ). Integration by parts then gives the tail as erfc plus a series whose coefficients
follow from f's by a backward recurrence (Gil, Segura and Temme 2012, section 2.5).
"""

import math
from collections.abc import Sequence

import jax.numpy as jnp
from jax import Array

from jaxspecial._core.erfc import erfcx

GAUSSIAN_PEAK = (2 * math.pi) ** -0.5


def tail_factor(
    z: Array, width: Array, side: Array, jacobian: Sequence[Array | float]
) -> tuple[Array, Array]:
    """The tail over exp(−z²/2), and the density's normaliser.

    z = ζ√ν is in standard deviations, `width` is 1/√ν, and `jacobian` is f's coefficients from ζ¹.
    """
    zeta, variance = z * width, width * width
    betas: list[Array | float] = [0.0, 0.0]
    total = jnp.zeros_like(z)
    for m, coefficient in reversed(list(enumerate(jacobian, 1))):
        beyond = betas[-2]
        beta = coefficient + (m + 1) * variance * beyond if isinstance(beyond, Array) or beyond else coefficient
        betas.append(beta)
        total = total * zeta + beta if isinstance(beta, Array) or beta else total * zeta
    normaliser = 1 + variance * betas[-2]
    return 0.5 * erfcx(-side * z * 0.5**0.5) - side * GAUSSIAN_PEAK * width * total / normaliser, normaliser
