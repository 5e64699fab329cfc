"""The χ² tails, P(v/2, x/2), and their inverse in each argument."""

from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import elementwise
from jaxspecial._incomplete.gammaincinv import gamma_quantile
from jaxspecial._incomplete.tail import LOWER, UPPER
from jaxspecial._named_tails.gdtr import tail_at_rate
from jaxspecial._named_tails.shape_roots import ABOUT_ROOTS, GAMMA, shape_root

_TAIL = """Args:
        v: The degrees of freedom, from 0.
        x: The point, from 0.

    Bound: 32 ulp, conditioned, for shapes and counts to 1e4, and tails from 1e-30.

    Method: that of :func:`gammainc`. `stats.chi2` also has the logarithms.
"""


@elementwise(_TAIL)
def chdtr(v: ArrayLike, x: ArrayLike) -> Array:
    """The χ² distribution function.

    Returns:
        0 at x = 0, and NaN for a negative argument.

    >>> print(js.chdtr(3.0, 2.0))
    0.42759...
    """
    return tail_at_rate(0.5, 0.5 * v, x, side=LOWER)


@elementwise(_TAIL)
def chdtrc(v: ArrayLike, x: ArrayLike) -> Array:
    """The upper tail of the χ² distribution.

    Returns:
        1 − :func:`chdtr`, with its own relative accuracy.

    >>> print(js.chdtrc(3.0, 50.0))
    7.9891...e-11
    """
    return tail_at_rate(0.5, 0.5 * v, x, side=UPPER)


@elementwise()
def chdtri(v: ArrayLike, p: ArrayLike) -> Array:
    """The point at which the upper tail :func:`chdtrc` is p.

    Args:
        v: The degrees of freedom, above 0.
        p: The probability of the upper tail, from 0 to 1.

    Returns:
        inf at p = 0, 0 at p = 1, and NaN outside the domain.

    Bound: 32 ulp, conditioned, for shapes and counts to 1e4, and tails from 1e-30.

    Method: that of :func:`gammainccinv`.

    >>> print(js.chdtri(1.0, 0.05))
    3.8414...
    """
    return 2 * gamma_quantile(0.5 * v, p, side=UPPER)


@elementwise(ABOUT_ROOTS)
def chdtriv(p: ArrayLike, x: ArrayLike) -> Array:
    """The degrees of freedom at which the lower tail :func:`chdtr` is p.

    Args:
        p: The probability of the lower tail, from 0 to 1.
        x: The point, above 0.

    Returns:
        inf at p = 0, 0 at p = 1, and NaN outside the domain.

    >>> print(js.chdtriv(0.3, 2.0))
    3.7524...
    """
    return 2 * shape_root(p, 0.5 * x, equation=GAMMA, side=LOWER)
