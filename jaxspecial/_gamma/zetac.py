"""ζ(s) − 1.

Above 1 it is the terms from 2 to 9, and the Euler–Maclaurin formula from 10 (DLMF 25.2.9). The
power of a composite number is a product of those of primes. Below 1, ζ itself is far from 1 but
at isolated points.
"""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._gamma import tables
from jaxspecial._gamma.zeta import _riemann
from jaxspecial._numerics import exp, rare_region

# Beyond these, the Euler–Maclaurin part does not count, and the whole underflows.
_NEGLIGIBLE, _SATURATED = 64.0, 2048.0


@elementwise()
def zetac(x: ArrayLike) -> Array:
    """Riemann's zeta function less one, ζ(x) − 1.

    Args:
        x: Any real number.

    Returns:
        A result with all its digits where x is large. +inf at 1, and NaN at −inf.

    Bound: 8 ulp, conditioned.

    Method: Euler–Maclaurin summation (DLMF 25.2.9), and under 1 that of :func:`zeta`.

    >>> print(js.zetac(50.0))
    8.8817...e-16
    """
    return _zetac(x)


@differentiable()
def _zetac(s: Array) -> Array:
    above = _from_two(jnp.where(s > _SATURATED, _SATURATED, s))
    return rare_region(s < 1, lambda s: _riemann(s) - 1, s, otherwise=above)


def _from_two(s: Array) -> Array:
    two, three, five, seven = (exp(-math.log(prime) * s) for prime in (2, 3, 5, 7))
    bounded = jnp.where(s > _NEGLIGIBLE, _NEGLIGIBLE, s)
    *lower, last = tables.BERNOULLI(s)
    bernoulli: Array | float = last
    for k, coefficient in reversed(list(enumerate(lower))):
        bernoulli = coefficient + (bounded + 2 * k + 1) * (bounded + 2 * k + 2) * 0.01 * bernoulli
    from_ten = two * five * (10 / (s - 1) + (0.5 + 0.1 * bounded * bernoulli))
    return from_ten + three * three + two**3 + seven + two * three + five + two * two + three + two
