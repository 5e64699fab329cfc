"""Laguerre's polynomials. The recurrence carries Lₖ(α) and −x·Lₖ₋₁(α + 1) (DLMF 18.9.13–14)."""

import math
from typing import Any

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise, slope
from jaxspecial._numerics import undefined
from jaxspecial._polynomials.degrees import Degree, Pair, Recurrence, lowered, settled

_public = elementwise(
    """Returns:
        0 for a negative degree, and NaN for a fractional one.

    Bound: 32 ulp, conditioned.

    Method: the recurrence in Reinsch's form, in two words beyond degree 48.
    """,
    static=("n",),
)


@_public
def eval_laguerre(n: ArrayLike, x: ArrayLike) -> Array:
    """Laguerre's polynomial Lₙ(x), orthogonal on x > 0 with the weight exp(−x).

    Args:
        n: The degree, a whole number to 10,000. A Python integer takes a shorter program.
        x: Any real number.

    >>> print(js.eval_laguerre(2, 1.0))
    -0.5
    """
    degree, known = Degree.of("eval_laguerre", n, x)
    return _laguerre(degree, jnp.zeros((), degree.dtype), x, known=known)


@_public
def eval_genlaguerre(n: ArrayLike, alpha: ArrayLike, x: ArrayLike) -> Array:
    """The generalised Laguerre polynomial, orthogonal on x > 0 with the weight x^α·exp(−x).

    Args:
        n: The degree, a whole number to 10,000. A Python integer takes a shorter program.
        alpha: A real number. From −1 down, it has no slope, and a value that cannot be trusted is
            NaN.
        x: Any real number.

    >>> print(js.eval_genlaguerre(2, 1.0, 1.0))
    0.5
    """
    degree, known = Degree.of("eval_genlaguerre", n, x)
    return _laguerre(degree, alpha, x, known=known)


def _step(pair: Pair, k: Any, alpha: Any, x: Any) -> Pair:
    value, rest = pair[0], pair[1] - x * pair[0]
    return value + (alpha * value + rest) / k, rest


LAGUERRE = Recurrence(lambda alpha, x: ((1 + alpha) - x, -x), _step)


def _slopes(n: Array, alpha: Array, x: Array, *, known: int | None) -> tuple[Array, ...]:
    below = _laguerre(n - 1, alpha + 1, x, known=lowered(known))
    return undefined(n), _in_parameter(n, alpha, x), -below


@differentiable(_slopes)
def _laguerre(n: Array, alpha: Array, x: Array, *, known: int | None) -> Array:
    return settled(LAGUERRE.solution(jnp.ones_like(n), n, known, alpha > -1, alpha, x), n, alpha, x)


@differentiable()
def _in_parameter(n: Array, alpha: Array, x: Array) -> Array:
    rate = settled(
        slope(lambda alpha: LAGUERRE.in_any_range(n, None, alpha, x))(alpha), n, alpha, x
    )
    return rate * jnp.where(alpha > -1, jnp.ones_like(x), math.nan)
