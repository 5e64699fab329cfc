"""The negative binomial tails, P(X ≤ k) = Iₚ(n, k + 1), and their inverse in each argument."""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._incomplete.betainc import beta_probability
from jaxspecial._incomplete.betaincinv import beta_quantile
from jaxspecial._incomplete.tail import LOWER, UPPER
from jaxspecial._named_tails.shape_roots import (
    ABOUT_ROOTS,
    FIRST_OF_BETA,
    SECOND_OF_BETA,
    shape_root,
)
from jaxspecial._numerics import log, or_nan, piecewise

_TAIL = """Args:
        k: The number of failures, from 0. It is rounded down, and so its slope is 0.
        n: The number of successes, from 1. It is rounded down too.
        p: The chance of a success, from 0 to 1.

    Bound: 32 ulp, conditioned, for shapes and counts to 1e4, and tails from 1e-30.

    Method: that of :func:`betainc`. `stats.nbinom` also takes a real n, and has the logarithms.
"""


@elementwise(_TAIL)
def nbdtr(k: ArrayLike, n: ArrayLike, p: ArrayLike) -> Array:
    """The negative binomial distribution function, of at most k failures before success n.

    Returns:
        0 at p = 0, 1 at p = 1, and NaN outside the domain.

    >>> print(js.nbdtr(2, 5, 0.3))
    0.02879...
    """
    return _tail(k, n, p, side=LOWER)


@elementwise(_TAIL)
def nbdtrc(k: ArrayLike, n: ArrayLike, p: ArrayLike) -> Array:
    """The negative binomial upper tail, of more than k failures before success n.

    Returns:
        1 − :func:`nbdtr`, with its own relative accuracy.

    >>> print(js.nbdtrc(20, 5, 0.75))
    9.6769...e-10
    """
    return _tail(k, n, p, side=UPPER)


@elementwise()
def nbdtri(k: ArrayLike, n: ArrayLike, y: ArrayLike) -> Array:
    """The chance of a success at which :func:`nbdtr` is y.

    Args:
        k: The number of failures, from 0. It is rounded down, and so its slope is 0.
        n: The number of successes, from 1. It is rounded down too.
        y: The probability of the lower tail, from 0 to 1.

    Returns:
        0 at y = 0, 1 at y = 1, and NaN outside the domain.

    Bound: 128 ulp, conditioned, for shapes and counts to 1e4, and tails from 1e-30.

    Method: that of :func:`betaincinv`.

    >>> print(js.nbdtri(2, 5, 0.3))
    0.54144...
    """
    return _chance(k, n, y)


@elementwise(ABOUT_ROOTS)
def nbdtrik(y: ArrayLike, n: ArrayLike, p: ArrayLike) -> Array:
    """The number of failures at which :func:`nbdtr` is y, if neither count is rounded.

    Args:
        y: The probability of the lower tail, from 0 to 1.
        n: The number of successes, a real number above 0.
        p: The chance of a success, from 0 to 1.

    Returns:
        A real number from 0. It is 0 where y is under the probability of no failure.

    >>> print(js.nbdtrik(0.3, 5, 0.4))
    4.3375...
    """
    return _failures(y, n, p)


@elementwise(ABOUT_ROOTS)
def nbdtrin(k: ArrayLike, y: ArrayLike, p: ArrayLike) -> Array:
    """The number of successes at which :func:`nbdtr` is y, if neither count is rounded.

    Args:
        k: The number of failures, a real number from 0.
        y: The probability of the lower tail, from 0 to 1.
        p: The chance of a success, strictly between 0 and 1.

    Returns:
        inf at y = 0, 0 at y = 1, and NaN outside the domain.

    >>> print(js.nbdtrin(2, 0.3, 0.4))
    3.1037...
    """
    return _successes(k, y, p)


@differentiable()
def _tail(k: Array, n: Array, p: Array, *, side: int) -> Array:
    value = beta_probability(jnp.floor(n), jnp.floor(k) + 1, p, side=side, logged=False)
    return or_nan((k >= 0) & (n >= 1), value)


@differentiable()
def _chance(k: Array, n: Array, y: Array) -> Array:
    return beta_quantile(jnp.floor(n), jnp.floor(k) + 1, y, side=LOWER)


@differentiable()
def _failures(y: Array, n: Array, p: Array) -> Array:
    is_none = (y == 0) | (log(y) <= n * log(p))
    b = shape_root(jnp.where(is_none, 0, y), n, p, equation=SECOND_OF_BETA, side=LOWER)
    k = piecewise((is_none | (b < 1), 0.0), (p == 0, math.inf), otherwise=b - 1)
    return or_nan((y >= 0) & (y <= 1) & (n > 0) & (n < math.inf) & (p >= 0) & (p <= 1), k)


@differentiable()
def _successes(k: Array, y: Array, p: Array) -> Array:
    return or_nan(k >= 0, shape_root(y, k + 1, p, equation=FIRST_OF_BETA, side=LOWER))
