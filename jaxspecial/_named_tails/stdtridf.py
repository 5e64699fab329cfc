"""The inverse of Student's distribution function in its degrees of freedom."""

from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._incomplete.tail import UPPER
from jaxspecial._named_tails.shape_roots import ABOUT_ROOTS, STUDENT, shape_root
from jaxspecial._numerics import or_nan, piecewise


@elementwise(ABOUT_ROOTS)
def stdtridf(p: ArrayLike, t: ArrayLike) -> Array:
    """The degrees of freedom at which :func:`stdtr` is p.

    Args:
        p: The probability of the lower tail, strictly between ½ and :func:`ndtr` of t.
        t: The point, any finite number but 0.

    Returns:
        NaN for any other p, which no degrees of freedom give.

    >>> print(js.stdtridf(0.9, 2.0))
    1.7673...
    """
    return _freedom(p, t)


@differentiable()
def _freedom(p: Array, t: Array) -> Array:
    beyond, size = piecewise((t < 0, (p, -t)), otherwise=(1 - p, t))
    return shape_root(or_nan(beyond < 0.5, beyond), size, equation=STUDENT, side=UPPER)
