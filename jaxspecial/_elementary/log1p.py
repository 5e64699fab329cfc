"""eˣ − 1 and log(1 + x), whose kernels all the families use."""

from jax import Array
from jax.typing import ArrayLike

from jaxspecial import _numerics
from jaxspecial._core import differentiable, elementwise


@elementwise()
def expm1(x: ArrayLike) -> Array:
    """The exponential less one, eˣ − 1.

    Args:
        x: Any real number.

    Returns:
        A result with all its digits where x is tiny, and −1 at −inf.

    Bound: 3 ulp for all x.

    Method: a polynomial near 0.

    >>> print(js.expm1(1e-10))
    1e-10
    """
    return _numerics.expm1(x)


@elementwise()
def log1p(x: ArrayLike) -> Array:
    """The logarithm of one more than x, log(1 + x).

    Args:
        x: From −1. A smaller one gives NaN.

    Returns:
        A result with all its digits where x is tiny, and −inf at −1.

    Bound: 2 ulp for all x.

    Method: a polynomial, and a correction for the rounding of 1 + x.

    >>> print(js.log1p(1e-10))
    1e-10
    """
    return _log1p(x)


@differentiable()
def _log1p(x: Array) -> Array:
    return _numerics.or_nan(x >= -1, _numerics.log1p(x))
