"""ψ(x), the logarithmic derivative of Γ.

- Under 2¼, a polynomial with the root factored out; under ¾, after one recurrence.
- From 2¼, log x − 1/(2x) − P(1/x²)/x² (DLMF 5.11.2, refitted).
- For x < 0, reflection (DLMF 5.5.4).
"""

import math

import jax.numpy as jnp
from jax import Array

from jaxspecial._coefficients import gamma as tables
from jaxspecial._core.derivatives import differentiable
from jaxspecial._core.floats import settled
from jaxspecial._core.logarithm import log_parts
from jaxspecial._core.piecewise import piecewise
from jaxspecial._core.polynomial import polynomial
from jaxspecial._gamma.cotangent import pi_cot_pi
from jaxspecial._gamma.higher_psi import polygamma

_SHIFT_BELOW, _ASYMPTOTIC_FROM = 0.75, 2.25


@differentiable(lambda x: polygamma(x, n=1))
def digamma(x: Array) -> Array:
    y = jnp.abs(x)
    small, reciprocal = y < _SHIFT_BELOW, 1 / y
    # ψ(1 + y) where y is small, and ψ(y) elsewhere.
    base = jnp.where(y < _ASYMPTOTIC_FROM, _around_root(y, small), _asymptotic(y, reciprocal))
    return piecewise(
        (x == 0, -1 / x),
        (x == math.inf, math.inf),
        (x > 0, jnp.where(small, base - reciprocal, base)),
        (x == jnp.floor(x), math.nan),
        otherwise=jnp.where(small, base, base + reciprocal) + pi_cot_pi(y),
    )


def _around_root(x: Array, plus_one: Array) -> Array:
    root_high, root_low = tables.DIGAMMA_ROOT(x)
    root = jnp.where(plus_one, root_high - 1, jnp.full_like(x, root_high))
    distance = settled(x - root)
    rounded = settled(distance - root_low)
    return distance + (rounded * polynomial(tables.DIGAMMA(x), rounded) - root_low)


def _asymptotic(x: Array, reciprocal: Array) -> Array:
    whole, rest = log_parts(x)
    tail = polynomial(tables.DIGAMMA_TAIL(x), reciprocal * reciprocal)
    return whole + (rest - reciprocal * (0.5 + reciprocal * tail))
