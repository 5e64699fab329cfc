"""A power of x/scale, which may be in range though the quotient is not. So may its slopes."""

from jax import Array

from jaxspecial._core import differentiable
from jaxspecial._numerics import Scaled, exp, log_ratio


def _slopes(x: Array, exponent: Array, scale: Array) -> tuple[Array, ...]:
    logged = log_ratio(x, scale)
    power = Scaled.exp(exponent * logged)
    return (power / x).times(exponent), power.times(logged), (power / scale).times(-exponent)


@differentiable(_slopes)
def scaled_power(x: Array, exponent: Array, scale: Array) -> Array:
    """(x/scale)^exponent for x > 0."""
    return exp(exponent * log_ratio(x, scale))
