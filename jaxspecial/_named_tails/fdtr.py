"""The tails of the F distribution, and its quantile."""

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import elementwise
from jaxspecial._numerics import or_nan
from jaxspecial.stats import f

_TAIL = """Args:
        dfn, dfd: The degrees of freedom of the numerator and the denominator, from 1e-14 to 1e14.
        x: The point, from 0.

    Bound: 256 ulp, conditioned, for degrees of freedom from 0.1 to 1e9.

    Method: that of `stats.f`, which also has the logarithms.
"""


@elementwise(_TAIL)
def fdtr(dfn: ArrayLike, dfd: ArrayLike, x: ArrayLike) -> Array:
    """The F distribution function.

    Returns:
        0 at x = 0, and NaN for a negative x.

    >>> print(js.fdtr(5.0, 9.0, 3.0))
    0.92750...
    """
    return or_nan(jnp.greater_equal(x, 0), f.cdf(x, dfn, dfd))


@elementwise(_TAIL)
def fdtrc(dfn: ArrayLike, dfd: ArrayLike, x: ArrayLike) -> Array:
    """The upper tail of the F distribution.

    Returns:
        1 − :func:`fdtr`, with its own relative accuracy.

    >>> print(js.fdtrc(5.0, 9.0, 300.0))
    1.0037...e-09
    """
    return or_nan(jnp.greater_equal(x, 0), f.sf(x, dfn, dfd))


@elementwise()
def fdtri(dfn: ArrayLike, dfd: ArrayLike, p: ArrayLike) -> Array:
    """The point at which :func:`fdtr` is p.

    Args:
        dfn, dfd: The degrees of freedom of the numerator and the denominator, from 1e-14 to 1e14.
        p: The probability of the lower tail, from 0 to 1.

    Returns:
        0 at p = 0, inf at p = 1, and NaN outside the domain.

    Bound: 256 ulp, conditioned, for degrees of freedom from 0.1 to 1e9.

    Method: that of `stats.f`.

    >>> print(js.fdtri(5.0, 9.0, 0.95))
    3.4816...
    """
    return f.ppf(p, dfn, dfd)
