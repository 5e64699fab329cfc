"""The tails of the gamma law with the rate a, P(b, a·x), and their inverse in each argument."""

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._gamma.gammaln import small_log_factorial
from jaxspecial._incomplete.gammainc import gamma_probability
from jaxspecial._incomplete.gammaincinv import gamma_quantile
from jaxspecial._incomplete.tail import LOWER, UPPER
from jaxspecial._named_tails.shape_roots import ABOUT_ROOTS, GAMMA, shape_root
from jaxspecial._numerics import exp, expm1, log, or_nan, quotient, rare_region

# From here on, the lower tail underflows before its point does.
_SMALL_SHAPE = 1.5
_TAIL = """Args:
        a: The rate, from 0.
        b: The shape, from 0.
        x: The point, from 0.

    Bound: 32 ulp, conditioned, for shapes and counts to 1e4, and tails from 1e-30.

    Method: that of :func:`gammainc`. `stats.gamma` also has the logarithms.
"""
_QUANTILE = """Bound: 32 ulp, conditioned, for shapes and counts to 1e4, and tails from 1e-30.

    Method: that of :func:`gammaincinv`.
"""


@elementwise(_TAIL)
def gdtr(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """The gamma distribution function, for the rate a and the shape b.

    Returns:
        0 at x = 0, and NaN for a negative argument.

    >>> print(js.gdtr(2.0, 3.0, 1.0))
    0.32332...
    """
    return tail_at_rate(a, b, x, side=LOWER)


@elementwise(_TAIL)
def gdtrc(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """The upper tail of the gamma distribution, for the rate a and the shape b.

    Returns:
        1 − :func:`gdtr`, with its own relative accuracy.

    >>> print(js.gdtrc(2.0, 3.0, 20.0))
    3.5728...e-15
    """
    return tail_at_rate(a, b, x, side=UPPER)


@elementwise(_QUANTILE)
def gdtrix(a: ArrayLike, b: ArrayLike, p: ArrayLike) -> Array:
    """The point at which :func:`gdtr` is p.

    Args:
        a: The rate, from 0.
        b: The shape, above 0.
        p: The probability of the lower tail, from 0 to 1.

    Returns:
        0 at p = 0, inf at p = 1, and NaN outside the domain.

    >>> print(js.gdtrix(2.0, 3.0, 0.5))
    1.3370...
    """
    return _other_factor(a, b, p)


@elementwise(_QUANTILE)
def gdtria(p: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """The rate at which :func:`gdtr` is p.

    Args:
        p: The probability of the lower tail, from 0 to 1.
        b: The shape, above 0.
        x: The point, from 0.

    Returns:
        0 at p = 0, inf at p = 1, and NaN outside the domain.

    >>> print(js.gdtria(0.25, 3.0, 2.0))
    0.86364...
    """
    return _other_factor(x, b, p)


@elementwise(ABOUT_ROOTS)
def gdtrib(a: ArrayLike, p: ArrayLike, x: ArrayLike) -> Array:
    """The shape at which :func:`gdtr` is p.

    Args:
        a: The rate, above 0.
        p: The probability of the lower tail, from 0 to 1.
        x: The point, above 0.

    Returns:
        inf at p = 0, and 0 at p = 1. NaN outside the domain, or if a·x is out of range.

    >>> print(js.gdtrib(2.0, 0.5, 3.0))
    6.3300...
    """
    return _shape(a, p, x)


@differentiable()
def tail_at_rate(rate: Array, shape: Array, x: Array, *, side: int) -> Array:
    def by_power(rate: Array, shape: Array, x: Array) -> Array:
        """For a small shape the tail is in range, though the product is not."""
        logged = shape * (log(rate) + log(x)) - small_log_factorial(shape)
        return exp(logged) if side == LOWER else -expm1(logged)

    value = gamma_probability(shape, rate * x, side=side, logged=False)
    is_lost = (rate * x < jnp.finfo(x.dtype).tiny) & (rate > 0) & (x > 0)
    is_lost &= (shape >= 0) & (shape < _SMALL_SHAPE)
    value = rare_region(is_lost, by_power, rate, shape, x, otherwise=value)
    return or_nan((rate >= 0) & (x >= 0), value)


@differentiable()
def _other_factor(factor: Array, shape: Array, p: Array) -> Array:
    def by_power(factor: Array, shape: Array, p: Array) -> Array:
        """The quotient may be in range, though the quantile is not."""
        return exp(quotient(log(p) + small_log_factorial(shape), shape) - log(factor))

    quantile = gamma_quantile(shape, p, side=LOWER)
    is_lost = (quantile == 0) & (p > 0) & (shape < _SMALL_SHAPE) & (factor < 1)
    value = quotient(quantile, jnp.abs(factor))
    return or_nan(factor >= 0, rare_region(is_lost, by_power, factor, shape, p, otherwise=value))


@differentiable()
def _shape(rate: Array, p: Array, x: Array) -> Array:
    return or_nan(rate > 0, shape_root(p, rate * x, equation=GAMMA, side=LOWER))
