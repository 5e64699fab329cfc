"""The inverses of the beta distribution function in its shapes."""

from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import elementwise
from jaxspecial._incomplete.tail import LOWER
from jaxspecial._named_tails.shape_roots import (
    ABOUT_ROOTS,
    FIRST_OF_BETA,
    SECOND_OF_BETA,
    shape_root,
)


@elementwise(ABOUT_ROOTS)
def btdtria(p: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """The first shape at which :func:`betainc` is p.

    Args:
        p: The probability of the lower tail, from 0 to 1.
        b: The second shape, above 0.
        x: The point, strictly between 0 and 1.

    Returns:
        inf at p = 0, 0 at p = 1, and NaN outside the domain.

    >>> print(js.btdtria(0.4, 2.0, 0.3))
    1.2978...
    """
    return shape_root(p, b, x, equation=FIRST_OF_BETA, side=LOWER)


@elementwise(ABOUT_ROOTS)
def btdtrib(a: ArrayLike, p: ArrayLike, x: ArrayLike) -> Array:
    """The second shape at which :func:`betainc` is p.

    Args:
        a: The first shape, above 0.
        p: The probability of the lower tail, from 0 to 1.
        x: The point, strictly between 0 and 1.

    Returns:
        0 at p = 0, inf at p = 1, and NaN outside the domain.

    >>> print(js.btdtrib(2.0, 0.4, 0.3))
    3.4058...
    """
    return shape_root(p, a, x, equation=SECOND_OF_BETA, side=LOWER)
