"""The falling factorial, Γ(n + 1)/Γ(n − k + 1).

For a small whole k it is a product, and otherwise a difference of Stirling's formulas.
"""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._gamma.differences import psi_difference
from jaxspecial._gamma.digamma import psi
from jaxspecial._gamma.poch import is_flat, log_rising_from_one
from jaxspecial._numerics import (
    ByPrecision,
    exp,
    piecewise,
    quotient,
    rare_region,
    recurrence,
    zeros,
)

# With more, the odd part of a whole result is too long for the dtype.
_MOST_FACTORS = ByPrecision(13, 22)


@elementwise(concrete=("exact",))
def perm(N: ArrayLike, k: ArrayLike, exact: bool = False) -> Array:
    """The number of ways to arrange k of N things, N!/(N − k)!.

    Args:
        N: The number of things.
        k: The number arranged. Neither need be whole.
        exact: Must be false, as no dtype holds the integers that SciPy then returns.

    Returns:
        A float, exact for whole arguments if the dtype can hold it. 0 for a k outside 0 to N.

    Bound: 4 ulp, conditioned, for N to 1e15.

    Method: a product, or as :func:`poch`.

    >>> print(js.perm(10, 3))
    720.0
    """
    if exact:
        raise NotImplementedError("perm: `exact` must be False; use math.perm")
    return _falling(N, k)


def _slopes(n: Array, k: Array) -> tuple[Array, Array]:
    value, first = _falling(n, k), (n - k) + 1
    in_n = jnp.where(is_flat(n, k), k * quotient(value, n), value * psi_difference(first, k))
    return piecewise(((k < 0) | (k > n), (0.0, 0.0)), otherwise=(in_n, value * psi(first)))


@differentiable(_slopes)
def _falling(n: Array, k: Array) -> Array:
    def times_next(total: Array, j: Array) -> Array:
        return jnp.where(j < k, total * (n - j), total)

    factors = recurrence(times_next, 1 + zeros(n), range(_MOST_FACTORS(k)))
    is_product = (k == jnp.floor(k)) & (k <= _MOST_FACTORS(k))
    general = rare_region(~is_product, _by_stirling, n, k, otherwise=factors)
    return piecewise(
        (jnp.isnan(n) | jnp.isnan(k), math.nan),
        ((k < 0) | (k > n), 0.0),
        ((k > 200) | (n == math.inf) & (k > 0), math.inf),
        otherwise=general,
    )


def _by_stirling(n: Array, k: Array) -> Array:
    return exp(log_rising_from_one((n - k) + 1, k))
