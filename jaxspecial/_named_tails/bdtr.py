"""The binomial tails, P(X > k) = Iₚ(k + 1, n − k), and their inverse in each argument."""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._incomplete.betainc import beta_probability
from jaxspecial._incomplete.betaincinv import beta_quantile
from jaxspecial._incomplete.quantiles import Level
from jaxspecial._incomplete.tail import LOWER, UPPER
from jaxspecial._named_tails.shape_roots import ABOUT_ROOTS, BINOMIAL, SECOND_OF_BETA, shape_root
from jaxspecial._numerics import or_nan, part_of_sum, piecewise

_TAIL = """Args:
        k: The number of successes, up to n. It is rounded down, and so its slope is 0.
        n: The number of trials, likewise.
        p: The chance of a success, from 0 to 1.

    Bound: 32 ulp, conditioned, for shapes and counts to 1e4, and tails from 1e-30.

    Method: that of :func:`betainc`. `stats.binom` also has the logarithms.
"""


@elementwise(_TAIL)
def bdtr(k: ArrayLike, n: ArrayLike, p: ArrayLike) -> Array:
    """The binomial distribution function: the probability of at most k successes in n trials.

    Returns:
        1 at k = n, and NaN for a k outside 0 to n.

    >>> print(js.bdtr(3, 10, 0.25))
    0.77587...
    """
    return _tail(k, n, p, is_lower=True)


@elementwise(_TAIL)
def bdtrc(k: ArrayLike, n: ArrayLike, p: ArrayLike) -> Array:
    """The binomial upper tail: the probability of more than k successes in n trials.

    Returns:
        1 for a negative k, 0 at k = n, and NaN for a larger k.

    >>> print(js.bdtrc(9, 10, 0.25))
    9.5367...e-07
    """
    return _tail(k, n, p, is_lower=False)


@elementwise()
def bdtri(k: ArrayLike, n: ArrayLike, y: ArrayLike) -> Array:
    """The chance of a success at which :func:`bdtr` is y.

    Args:
        k: The number of successes, from 0 and under n. It is rounded down, and so its slope is 0.
        n: The number of trials, likewise.
        y: The probability of the lower tail, from 0 to 1.

    Returns:
        1 at y = 0, 0 at y = 1, and NaN outside the domain.

    Bound: 128 ulp, conditioned, for shapes and counts to 1e4, and tails from 1e-30.

    Method: that of :func:`betainccinv`.

    >>> print(js.bdtri(2, 5, 0.3))
    0.61018...
    """
    return _chance(k, n, y)


@elementwise(ABOUT_ROOTS)
def bdtrik(y: ArrayLike, n: ArrayLike, p: ArrayLike) -> Array:
    """The number of successes at which :func:`bdtr` is y, if neither count is rounded.

    Args:
        y: The probability of the lower tail, from 0 to 1.
        n: The number of trials, a real number from 0.
        p: The chance of a success, from 0 to 1.

    Returns:
        A real number from 0 to n. It is 0 where y is under the probability of no success.

    >>> print(js.bdtrik(0.3, 5, 0.4))
    0.88871...
    """
    return _successes(y, n, p)


@elementwise(ABOUT_ROOTS)
def bdtrin(k: ArrayLike, y: ArrayLike, p: ArrayLike) -> Array:
    """The number of trials at which :func:`bdtr` is y, if neither count is rounded.

    Args:
        k: The number of successes, a real number from 0.
        y: The probability of the lower tail, from 0 to 1.
        p: The chance of a success, strictly between 0 and 1.

    Returns:
        inf at y = 0, k at y = 1, and NaN outside the domain.

    >>> print(js.bdtrin(2, 0.3, 0.4))
    8.1670...
    """
    return _trials(k, y, p)


@differentiable()
def _tail(k: Array, n: Array, p: Array, *, is_lower: bool) -> Array:
    k, n = jnp.floor(k), jnp.floor(n)
    value = piecewise(
        (k < 0, math.nan if is_lower else 1.0),
        (k == n, float(is_lower)),
        otherwise=beta_probability(
            k + 1, n - k, p, side=UPPER if is_lower else LOWER, logged=False
        ),
    )
    return or_nan((k <= n) & (k < math.inf) & (n >= 0) & (p >= 0) & (p <= 1), value)


@differentiable()
def _chance(k: Array, n: Array, y: Array) -> Array:
    k, n = jnp.floor(k), jnp.floor(n)
    return beta_quantile(k + 1, n - k, y, side=UPPER)


@differentiable()
def _successes(y: Array, n: Array, p: Array) -> Array:
    odds = shape_root(y, n, p, equation=BINOMIAL, side=UPPER)
    is_valid = (y >= 0) & (y <= 1) & (n >= 0) & (n < math.inf) & (p >= 0) & (p <= 1)
    # The equation has no root where its guess is NaN.
    is_none = jnp.isnan(BINOMIAL.guess(Level.of(y, UPPER), n, p))
    is_all = (y > 0) & (p == 1) | (odds == math.inf)
    return or_nan(
        is_valid, piecewise((is_all, n), (is_none, 0.0), otherwise=n * part_of_sum(odds, 1.0))
    )


@differentiable()
def _trials(k: Array, y: Array, p: Array) -> Array:
    return or_nan(k >= 0, k + shape_root(y, k + 1, p, equation=SECOND_OF_BETA, side=UPPER))
