"""The multifactorial, n·(n − k)·(n − 2k)⋯ down to the last positive factor.

Its extension, k^((n − 1)/k)·Γ(n/k + 1)/Γ(1/k + 1), agrees with it where n − 1 is a multiple of k.
"""

import functools
import math
from collections.abc import Callable

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._gamma.gamma import gamma_function, reciprocal_gamma
from jaxspecial._numerics import (
    ByPrecision,
    exp,
    log,
    or_nan,
    piecewise,
    quotient,
    recurrence_to,
    undefined,
    zeros,
)

# The product of so many overflows.
_MOST_FACTORS = ByPrecision(35, 171)


def factorial2(n: ArrayLike, exact: bool = False, extend: str = "zero") -> Array:
    """The double factorial, n!! = n·(n − 2)·(n − 4)⋯.

    Args:
        n: A whole number. Any other gives NaN, unless it is extended.
        exact: Must be false, as no dtype holds the integers that SciPy then returns.
        extend: "zero", or "complex" for the smooth function through the values at odd n. Even then
            n is real. It is a string, and so static under `jit`.

    Returns:
        A float, exact for a whole n if the dtype can hold it. Unless it is extended, it is 0 for a
        negative whole n, and has no slopes.

    Bound: 16 ulp for the product; 8, conditioned, for the extension to real n and k to 100.

    Method: the product, or for the extension :func:`gamma`.

    >>> print(js.factorial2(7))
    105.0
    """
    return _chosen("factorial2", exact, extend)(n, 2)


def factorialk(n: ArrayLike, k: ArrayLike, exact: bool = False, extend: str = "zero") -> Array:
    """The multifactorial, n·(n − k)·(n − 2k)⋯ down to the last positive factor.

    Args:
        n: A whole number. Any other gives NaN, unless it is extended.
        k: The step, from 1, and likewise whole.
        exact: Must be false, as no dtype holds the integers that SciPy then returns.
        extend: "zero", or "complex" for the smooth function through the values at n = 1, k + 1, 2k
            + 1 and so on. Even then both are real. It is a string, and so static under `jit`.

    Returns:
        A float, exact for a whole n if the dtype can hold it. Unless it is extended, it is 0 for a
        negative whole n, and has no slopes.

    Bound: 16 ulp for the product; 8, conditioned, for the extension to real n and k to 100.

    Method: the product, or for the extension :func:`gamma`.

    >>> print(js.factorialk(8, 3))
    80.0
    """
    return _chosen("factorialk", exact, extend)(n, k)


def _chosen(name: str, exact: bool, extend: str) -> Callable[..., Array]:
    if exact:
        raise NotImplementedError(f"{name}: `exact` must be False; use math.prod")
    if extend not in ("zero", "complex"):
        raise ValueError(f"{name}: `extend` must be 'zero' or 'complex', not {extend!r}")
    return _on_arrays(name, extend)


@functools.cache
def _on_arrays(name: str, extend: str) -> Callable[..., Array]:
    kernel = _product if extend == "zero" else _extension
    return elementwise(name=name)(lambda n, k: kernel(n, k))


@differentiable((undefined, undefined))
def _product(n: Array, k: Array) -> Array:
    def times_next(total: Array, j: Array) -> Array:
        return total * jnp.maximum(n - (j - 1) * k, 1)

    is_valid = (n == jnp.floor(n)) & (k == jnp.floor(k)) & (k >= 1) & (k < math.inf)
    count = jnp.where(is_valid, jnp.clip(jnp.ceil(n / k), 0, _MOST_FACTORS(n)), 0)
    value = recurrence_to(times_next, 1 + zeros(n), count, _MOST_FACTORS(n))
    return piecewise((~is_valid, math.nan), (n < 0, 0.0), (n == math.inf, n), otherwise=value)


@differentiable()
def _extension(n: Array, k: Array) -> Array:
    gammas = gamma_function(quotient(n, k) + 1) * reciprocal_gamma(1 / k + 1)
    return or_nan((k >= 1) & (n != -k), gammas * exp(quotient(n - 1, k) * log(k)))
