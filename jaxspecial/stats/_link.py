"""Far out on a link scale, a log mass and the outer log tail are straight lines."""

import math

import jax.numpy as jnp
from jax import Array

from jaxspecial._numerics import ByPrecision, log1p
from jaxspecial._numerics.floats import frozen

# Under this link a mean might underflow.
LOWEST_LINK = ByPrecision(-64.0, -512.0)


def straight_from(size: Array) -> Array:
    """The |link| at which exp(−|link|)·(1 + size) is well under an ulp."""
    return frozen(log1p(size) + (4 - math.log(jnp.finfo(size.dtype).eps)))
