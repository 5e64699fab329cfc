"""The Poisson tails, P(X ≤ k) = Q(k + 1, m), and their inverse in each argument."""

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._incomplete.gammainc import gamma_probability
from jaxspecial._incomplete.gammaincinv import gamma_quantile
from jaxspecial._incomplete.tail import LOWER, UPPER
from jaxspecial._named_tails.shape_roots import ABOUT_ROOTS, GAMMA, shape_root
from jaxspecial._numerics import log, or_nan

_TAIL = """Args:
        k: The count, from 0. It is rounded down, and so its slope is 0.
        m: The mean, from 0.

    Bound: 32 ulp, conditioned, for shapes and counts to 1e4, and tails from 1e-30.

    Method: that of :func:`gammainc`. `stats.poisson` also has the logarithms.
"""


@elementwise(_TAIL)
def pdtr(k: ArrayLike, m: ArrayLike) -> Array:
    """The Poisson distribution function: the probability of a count of at most k.

    Returns:
        1 at m = 0, and NaN for a negative argument.

    >>> print(js.pdtr(2, 2.0))
    0.67667...
    """
    return _tail(k, m, side=UPPER)


@elementwise(_TAIL)
def pdtrc(k: ArrayLike, m: ArrayLike) -> Array:
    """The Poisson upper tail: the probability of a count of more than k.

    Returns:
        1 − :func:`pdtr`, with its own relative accuracy.

    >>> print(js.pdtrc(20, 2.0))
    6.1080...e-15
    """
    return _tail(k, m, side=LOWER)


@elementwise()
def pdtri(k: ArrayLike, y: ArrayLike) -> Array:
    """The mean at which :func:`pdtr` is y.

    Args:
        k: The count, from 0. It is rounded down, and so its slope is 0.
        y: The probability of the lower tail, from 0 to 1.

    Returns:
        inf at y = 0, 0 at y = 1, and NaN outside the domain.

    Bound: 32 ulp, conditioned, for shapes and counts to 1e4, and tails from 1e-30.

    Method: that of :func:`gammainccinv`.

    >>> print(js.pdtri(2, 0.3))
    3.6155...
    """
    return _mean(k, y)


@elementwise(ABOUT_ROOTS)
def pdtrik(p: ArrayLike, m: ArrayLike) -> Array:
    """The count at which :func:`pdtr` is p, if it is not rounded.

    Args:
        p: The probability of the lower tail, from 0 to 1.
        m: The mean, from 0.

    Returns:
        A real number from 0. It is 0 where p is under the probability of a count of 0.

    >>> print(js.pdtrik(0.3, 5.0))
    3.2096...
    """
    return _count(p, m)


@differentiable()
def _tail(k: Array, m: Array, *, side: int) -> Array:
    """The side is that of the gamma law."""
    return or_nan(k >= 0, gamma_probability(jnp.floor(k) + 1, m, side=side, logged=False))


@differentiable()
def _mean(k: Array, y: Array) -> Array:
    return gamma_quantile(jnp.floor(k) + 1, y, side=UPPER)


@differentiable()
def _count(p: Array, m: Array) -> Array:
    is_none = log(p) <= -m
    a = shape_root(jnp.where(is_none, 0, p), m, equation=GAMMA, side=UPPER)
    return or_nan((p >= 0) & (p <= 1) & (m >= 0), jnp.where(is_none | (a < 1), 0, a - 1))
