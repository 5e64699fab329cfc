"""The inverses of the normal distribution function in its mean and its standard deviation."""

from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._erf.erfinv import normal_quantile
from jaxspecial._numerics import or_nan, quotient

_ABOUT = """Bound: 4 ulp, conditioned, for tails from 1e-30.

    Method: that of :func:`ndtri`.
"""


@elementwise(_ABOUT)
def nrdtrimn(p: ArrayLike, std: ArrayLike, x: ArrayLike) -> Array:
    """The mean at which the normal distribution function at x is p.

    Args:
        p: The probability of the lower tail, from 0 to 1.
        std: The standard deviation, above 0.
        x: The point, any real number.

    Returns:
        inf at p = 0, −inf at p = 1, and NaN outside the domain.

    >>> print(js.nrdtrimn(0.3, 2.0, 1.0))
    2.0488...
    """
    return _mean(p, std, x)


@elementwise(_ABOUT)
def nrdtrisd(mn: ArrayLike, p: ArrayLike, x: ArrayLike) -> Array:
    """The standard deviation at which the normal distribution function at x is p.

    Args:
        mn: The mean, any real number.
        p: The probability of the lower tail, from 0 to 1.
        x: The point, any real number.

    Returns:
        (x − mn)/:func:`ndtri` of p. As in SciPy, it is negative where no law has that tail.

    >>> print(js.nrdtrisd(0.0, 0.7, 1.0))
    1.9069...
    """
    return _deviation(mn, p, x)


@differentiable()
def _mean(p: Array, deviation: Array, x: Array) -> Array:
    return or_nan(deviation > 0, x - deviation * normal_quantile(p))


@differentiable()
def _deviation(mean: Array, p: Array, x: Array) -> Array:
    return quotient(x - mean, normal_quantile(p))
