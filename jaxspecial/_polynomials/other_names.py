"""Chebyshev's polynomials on [−2, 2], and Laguerre's with the point first."""

from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import elementwise
from jaxspecial._polynomials.chebyshev import eval_chebyt, eval_chebyu
from jaxspecial._polynomials.degrees import Degree
from jaxspecial._polynomials.laguerre import eval_genlaguerre

_ABOUT = """Args:
        n: The degree, a whole number to 10,000. A Python integer takes a shorter program.
        x: Any real number.

    Bound: 16 ulp, conditioned.

    Method: that of :func:`eval_chebyt`.
"""


@elementwise(_ABOUT, static=("n",))
def eval_chebyc(n: ArrayLike, x: ArrayLike) -> Array:
    """Chebyshev's polynomial of the first kind on [−2, 2], Cₙ(x) = 2·Tₙ(x/2).

    Returns:
        NaN for a fractional degree.

    >>> print(js.eval_chebyc(3, 4.0))
    52.0
    """
    Degree.of("eval_chebyc", n, x)  # So that an error has this function's name.
    return 2 * eval_chebyt(n, 0.5 * x)


@elementwise(_ABOUT, static=("n",))
def eval_chebys(n: ArrayLike, x: ArrayLike) -> Array:
    """Chebyshev's polynomial of the second kind on [−2, 2], Sₙ(x) = Uₙ(x/2).

    Returns:
        NaN for a fractional degree.

    >>> print(js.eval_chebys(3, 4.0))
    56.0
    """
    Degree.of("eval_chebys", n, x)
    return eval_chebyu(n, 0.5 * x)


@elementwise(static=("n",))
def assoc_laguerre(x: ArrayLike, n: ArrayLike, k: ArrayLike = 0.0) -> Array:
    """The generalised Laguerre polynomial of :func:`eval_genlaguerre`, with the point first.

    Args:
        x: Any real number.
        n: The degree, a whole number to 10,000. A Python integer takes a shorter program.
        k: The parameter α, a real number.

    Returns:
        0 for a negative degree, and NaN for a fractional one.

    Bound: 32 ulp, conditioned.

    Method: that of :func:`eval_genlaguerre`.

    >>> print(js.assoc_laguerre(1.0, 2, 1.0))
    0.5
    """
    Degree.of("assoc_laguerre", n, x)
    return eval_genlaguerre(n, k, x)
