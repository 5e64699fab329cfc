"""The polynomials that are orthogonal on [0, 1]: the usual ones at 2x − 1.

That would round away a small x. So the recurrences take the distance t to the nearer end instead.
"""

from typing import Any

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._numerics import FAINT, Scaled, climb, is_odd, or_nan, rounded, undefined, zeros
from jaxspecial._polynomials.degrees import (
    HIGHEST,
    MOST_SHORT_STEPS,
    Degree,
    Pair,
    Recurrence,
    lowered,
    settled,
)
from jaxspecial._polynomials.jacobi import jacobi

_ABOUT = """Args:
        n: The degree, a whole number to 10,000. A Python integer takes a shorter program.
        x: Any real number.

    Bound: 32 ulp, conditioned, to degree 200.

    Method: the recurrence in Reinsch's form, in two words beyond degree 48.
"""


@elementwise(_ABOUT, static=("n",))
def eval_sh_legendre(n: ArrayLike, x: ArrayLike) -> Array:
    """The shifted Legendre polynomial, Pₙ(2x − 1).

    Returns:
        That of degree −n − 1 for a negative degree, and NaN for a fractional one.

    >>> print(js.eval_sh_legendre(3, 0.75))
    -0.4375...
    """
    degree, known = Degree.of("eval_sh_legendre", n, x)
    degree, known = jnp.where(degree < 0, -degree - 1, degree), known and max(known, -known - 1)
    zero = jnp.zeros((), degree.dtype)
    return jacobi(degree, zero, zero, x, known=known, shifted=True)


@elementwise(_ABOUT, static=("n",))
def eval_sh_chebyt(n: ArrayLike, x: ArrayLike) -> Array:
    """The shifted Chebyshev polynomial of the first kind, Tₙ(2x − 1).

    Returns:
        That of degree −n for a negative degree, and NaN for a fractional one.

    >>> print(js.eval_sh_chebyt(3, 1.5))
    26.0
    """
    degree, known = Degree.of("eval_sh_chebyt", n, x)
    return _gegenbauer(jnp.abs(degree), x, order=0, known=known and abs(known))


@elementwise(_ABOUT, static=("n",))
def eval_sh_chebyu(n: ArrayLike, x: ArrayLike) -> Array:
    """The shifted Chebyshev polynomial of the second kind, Uₙ(2x − 1).

    Returns:
        Minus that of degree −n − 2 for a negative degree, and NaN for a fractional one.

    >>> print(js.eval_sh_chebyu(3, 1.5))
    56.0
    """
    degree, known = Degree.of("eval_sh_chebyu", n, x)
    value = _gegenbauer(jnp.abs(degree + 1) - 1, x, order=1, known=known and abs(known + 1) - 1)
    return jnp.where(degree < -1, -value, value)


@elementwise(static=("n",))
def eval_sh_jacobi(n: ArrayLike, p: ArrayLike, q: ArrayLike, x: ArrayLike) -> Array:
    """The monic polynomial that is orthogonal on [0, 1] with the weight (1 − x)^(p−q)·x^(q−1).

    Args:
        n: The degree, a whole number to 10,000. A Python integer takes a shorter program.
        p, q: Real numbers. Unless q and p − q + 1 are above 0, they have no slopes, and a value
            that cannot be trusted is NaN.
        x: Any real number.

    Returns:
        :func:`eval_jacobi` at 2x − 1, over the binomial coefficient of 2n + p − 1 and n. 0 for a
        negative degree. NaN for a fractional one, or if the numerator overflows at a finite x.

    Bound: 32 ulp, conditioned, to degree 40, for q and p − q + 1 from 0.1 to 10. Far outside
    [0, 1], the slopes in p and q lose digits in proportion to x.

    Method: that of :func:`eval_jacobi`.

    >>> print(js.eval_sh_jacobi(3, 2.0, 1.0, 0.3))
    0.01128...
    """
    degree, known = Degree.of("eval_sh_jacobi", n, x)
    return _monic(degree, p, q, x, known=known)


@differentiable()
def _monic(n: Array, p: Array, q: Array, x: Array, *, known: int | None) -> Array:
    value = jacobi(n, p - q, q - 1, x, known=known, shifted=True)
    count = n if known is None or known > MOST_SHORT_STEPS else known
    leading = climb(lambda c, j: c * ((p + (n + (j - 1))) * (1 / j)), 1 + zeros(p), count, HIGHEST)
    monic = (Scaled.of(value) / Scaled.of(*leading)).plain_value
    # Near x = 0 the value is in proportion to a tiny q, whose digits q − 1 has lost.
    is_lost = (n > 0) & (jnp.maximum(abs(q), abs(x)) < FAINT(q)) & (rounded(q - 1) + 1 != q)
    return or_nan(~is_lost & (jnp.isfinite(value) | jnp.isinf(x)), monic)


def _recurrence(order: int) -> Recurrence:
    """Of Gegenbauer's polynomial at 1 − 2t, and its excess over the last (DLMF 18.9.1).

    Order 1 is Uₙ, and order 0 stands for Tₙ, which has the same step.
    """

    def first(t: Any) -> Pair:
        at_end = max(2 * order, 1)
        return at_end - 2 * at_end * t, (at_end - 1) - 2 * at_end * t

    def step(pair: Pair, k: Any, t: Any) -> Pair:
        value, excess = pair[0], pair[1] - 4 * t * pair[0]
        if order > 1:
            excess += (2 * order - 2) / k * (pair[1] - 2 * t * value)
        return value + excess, excess

    return Recurrence(first, step)


def _slopes(n: Array, x: Array, *, order: int, known: int | None) -> tuple[Array, Array]:
    below = _gegenbauer(n - 1, x, order=order + 1, known=lowered(known))
    return undefined(n), (4 * order if order else 2 * n) * below


@differentiable(_slopes)
def _gegenbauer(n: Array, x: Array, *, order: int, known: int | None) -> Array:
    sign = jnp.where((x < 0.5) & is_odd(n), -1, jnp.ones_like(x))
    value = _recurrence(order).solution(sign, n, known, jnp.bool_(True), jnp.minimum(x, 1 - x))
    return settled(value, n, x)
