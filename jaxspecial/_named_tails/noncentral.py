"""The distribution functions of the noncentral χ² and t, and their quantiles."""

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import elementwise
from jaxspecial._numerics import or_nan
from jaxspecial.stats import nct, ncx2

_CHI_SQUARE = """Args:
        df: The degrees of freedom, above 0. Any other gives NaN.
        nc: The noncentrality, from 0. Any other gives NaN.

    Bound: 64 ulp, conditioned, for df from 0.01 and both to 1e9.

    Method: that of `stats.ncx2`, which also has the upper tail and the logarithms."""
_STUDENT = """Args:
        df: The degrees of freedom, from 0.01. A smaller one gives NaN.
        nc: The noncentrality, within ±1e14.

    Bound: 64 ulp, conditioned, for df from 0.1 to 1e9 and ∣nc∣ to 1e4.

    Method: that of `stats.nct`, which also has the upper tail and the logarithms."""


@elementwise(_CHI_SQUARE)
def chndtr(x: ArrayLike, df: ArrayLike, nc: ArrayLike) -> Array:
    """The distribution function of the noncentral χ², 1 − Q(√nc, √x) for Marcum's Q of order df/2.

    Returns:
        0 at x = 0, and NaN for a negative x.

    >>> print(js.chndtr(1200.0, 2.0, 1000.0))
    0.99866...
    """
    return or_nan(jnp.greater_equal(x, 0), ncx2.cdf(x, df, nc))


@elementwise(_CHI_SQUARE)
def chndtrix(p: ArrayLike, df: ArrayLike, nc: ArrayLike) -> Array:
    """The quantile of the noncentral χ², the inverse of :func:`chndtr` in x.

    Returns:
        0 at p = 0, inf at p = 1, and NaN for a p outside them.

    >>> print(js.chndtrix(0.5, 3.0, 6.5))
    8.548...
    """
    return ncx2.ppf(p, df, nc)


@elementwise(_STUDENT)
def nctdtr(df: ArrayLike, nc: ArrayLike, t: ArrayLike) -> Array:
    """The distribution function of the noncentral t.

    Returns:
        0 at t = −inf, and 1 at +inf.

    >>> print(js.nctdtr(6.0, 1.5, 2.0))
    0.6402...
    """
    return nct.cdf(t, df, nc)


@elementwise(_STUDENT)
def nctdtrit(df: ArrayLike, nc: ArrayLike, p: ArrayLike) -> Array:
    """The quantile of the noncentral t, the inverse of :func:`nctdtr` in t.

    Returns:
        −inf at p = 0, inf at p = 1, and NaN for a p outside them.

    >>> print(js.nctdtrit(6.0, 1.5, 0.5))
    1.56...
    """
    return nct.ppf(p, df, nc)
