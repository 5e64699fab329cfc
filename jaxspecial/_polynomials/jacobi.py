"""Jacobi's polynomials, by the recurrence about the nearer end of [−1, 1].

With t = (1 − x)/2, it carries Pₖ(α, β) and −t·Pₖ₋₁(α + 1, β) (DLMF 18.9). Whole numbers and
parameters are never summed into a factor near 1, as that would round the same way at every step.
"""

import math
from typing import Any

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise, slope
from jaxspecial._numerics import is_odd, piecewise, undefined
from jaxspecial._polynomials.degrees import Degree, Pair, Recurrence, lowered, settled


@elementwise(static=("n",))
def eval_jacobi(n: ArrayLike, alpha: ArrayLike, beta: ArrayLike, x: ArrayLike) -> Array:
    """Jacobi's polynomial, orthogonal on [−1, 1] with the weight (1 − x)^α·(1 + x)^β.

    Args:
        n: The degree, a whole number to 10,000. A Python integer takes a shorter program.
        alpha, beta: Real numbers. From −1 down, they have no slopes, and a value that cannot be
            trusted is NaN.
        x: Any real number.

    Returns:
        0 for a negative degree, and NaN for a fractional one.

    Bound: 32 ulp, conditioned, where x moves by an ulp of 1.

    Method: the recurrence in Reinsch's form, in two words beyond degree 48.

    >>> print(js.eval_jacobi(3, 1.0, 2.0, 0.5))
    -0.812...
    """
    degree = Degree.of("eval_jacobi", n, x)
    return jacobi(degree.n, alpha, beta, x, known=degree.known, shifted=False)


def _first(near: Any, alpha: Any, beta: Any, t: Any) -> Pair:
    return (1 + near) - ((1 + alpha) + (1 + beta)) * t, -t


def _step(pair: Pair, k: Any, near: Any, alpha: Any, beta: Any, t: Any) -> Pair:
    """`near` is the one of α and β that belongs to the end at t = 0."""
    (value, rest), total = pair, alpha + beta
    share = 1 / (k + total)
    rest = (rest - (1 + near) * share * rest) - (1 + (k - 1) * share) * t * value
    return (value + near * (1 / k) * value) + (2 + total * (1 / k)) * rest, rest


JACOBI = Recurrence(_first, _step)


def from_nearer_end(
    n: Array, alpha: Array, beta: Array, t: Array, complement: Array
) -> tuple[Array, tuple[Array, ...]]:
    """A sign, and the arguments of the recurrence (DLMF Table 18.6.1)."""
    is_turned = complement < t
    near, t = piecewise((is_turned, (beta, complement)), otherwise=(alpha, t))
    return jnp.where(is_turned & is_odd(n), -1, jnp.ones_like(t)), (near, alpha, beta, t)


def _distances(x: Array, shifted: bool) -> tuple[Array, Array]:
    """t and 1 − t."""
    return (1 - x, x) if shifted else (0.5 - 0.5 * x, 0.5 + 0.5 * x)


def _slopes(
    n: Array, alpha: Array, beta: Array, x: Array, *, known: int | None, shifted: bool
) -> tuple[Array, ...]:
    below = jacobi(n - 1, alpha + 1, beta + 1, x, known=lowered(known), shifted=shifted)
    in_alpha, in_beta = (
        _in_parameter(n, alpha, beta, x, known=known, shifted=shifted, index=i) for i in (1, 2)
    )
    factor = (1.0 if shifted else 0.5) * ((n - 1) + ((1 + alpha) + (1 + beta)))
    return undefined(n), in_alpha, in_beta, factor * below


@differentiable(_slopes)
def jacobi(
    n: Array, alpha: Array, beta: Array, x: Array, *, known: int | None, shifted: bool
) -> Array:
    """At x, or if it is `shifted` at 2x − 1."""
    sign, args = from_nearer_end(n, alpha, beta, *_distances(x, shifted))
    value = JACOBI.solution(sign, n, known, (alpha > -1) & (beta > -1), *args)
    return settled(value, n, alpha, beta, x)


@differentiable()
def _in_parameter(
    n: Array, alpha: Array, beta: Array, x: Array, *, index: int, known: int | None, shifted: bool
) -> Array:
    def plain(n: Array, alpha: Array, beta: Array, x: Array) -> Array:
        sign, args = from_nearer_end(n, alpha, beta, *_distances(x, shifted))
        return sign * JACOBI.plain(n, known, *args)

    rate = settled(slope(plain, index)(n, alpha, beta, x), n, alpha, beta, x)
    return rate * jnp.where((alpha > -1) & (beta > -1), jnp.ones_like(x), math.nan)
