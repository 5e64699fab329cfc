"""The complete elliptic integral of the third kind, by Bulirsch's form of Landen's transformation.

His integral (DLMF 19.2.11) is cel(k, p, a, b) = ∫ (a·cos²θ + b·sin²θ)/((cos²θ + p·sin²θ)·Δ) dθ,
with Δ² = cos²θ + k²·sin²θ. For n < 1, Π is cel(√(1 − m), 1 − n, 1, 1), and all its terms are
positive. For n > 1, Π(n, m) = K(m) − Π(m/n, m) (DLMF 19.6.5), which is one such integral too.
"""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise, slope, value_and_slope
from jaxspecial._elliptic.ellipk import complete
from jaxspecial._numerics import ByPrecision, or_nan, piecewise, quotient, recurrence, sqrt

# The arithmetic–geometric mean of 1 and the root of any float has then converged.
_STEPS = ByPrecision(8, 12)
# Where 1 − n is so many times 1 and 1 − m, Π hardly moves with m.
_FAR = 16


@elementwise()
def ellippi(n: ArrayLike, m: ArrayLike) -> Array:
    """The complete elliptic integral of the third kind, Π(n, m).

    It is the integral of 1/((1 − n·sin²θ)·√(1 − m·sin²θ)) from 0 to π/2.

    Args:
        n: The characteristic, any real number.
        m: The parameter, which is the square of the modulus. One above 1 gives NaN.

    Returns:
        For n > 1 the result is Cauchy's principal value. It is infinite at n = 1 and at m = 1.

    Bound: 8 ulp, conditioned, for all arguments.

    Method: Bulirsch's iteration (1969).

    >>> print(js.ellippi(0.25, 0.5))
    2.16761...
    """
    return _third_kind(n, m)


def _slope_in_characteristic(n: Array, m: Array) -> Array:
    inner = jnp.where(n > 1, quotient(m, n), n)
    return value_and_slope(_formula, (inner, m), 0, jnp.where(n > 1, quotient(inner, n), 1))[1]


def _slope_in_parameter(n: Array, m: Array) -> Array:
    """Far out by DLMF 19.4.4, as the iteration's own slope would cancel."""
    far = 0.5 * quotient(_third_kind(n, m) - quotient(complete(1 - m, kind="E"), 1 - m), n - m)
    return jnp.where((1 - n) / _FAR > jnp.maximum(1, 1 - m), far, slope(_formula, 1)(n, m))


@differentiable((_slope_in_characteristic, _slope_in_parameter), symmetric=True)
def _third_kind(n: Array, m: Array) -> Array:
    return _formula(n, m)


def _formula(n: Array, m: Array) -> Array:
    one = jnp.ones_like(n)
    p, a, b = piecewise(
        (n > 1, (quotient(n - m, n), 0.0, -quotient(m, n))), otherwise=(1 - n, one, one)
    )
    value = piecewise(
        ((n == 1) | (m == 1), jnp.where(n > 1, -math.inf, math.inf * one)),
        (jnp.isinf(n) | jnp.isinf(m), 0.0),
        otherwise=_bulirsch(sqrt(1 - m), sqrt(p), a, b),
    )
    return or_nan((m <= 1) & ~jnp.isnan(n), value)


def _bulirsch(k: Array, root: Array, a: Array, b: Array) -> Array:
    """cel(k, root², a, b). Each number is halved at each step, so that none grows."""

    def step(state: tuple[Array, ...], _: Array) -> tuple[Array, ...]:
        mean, k, p, a, b = state
        other, geometric = k * quotient(mean, p), sqrt(k) * sqrt(mean)
        a, b = 0.5 * (a + quotient(b, p)), 0.5 * (b + a * other)
        return 0.5 * (mean + k), geometric, 0.5 * (p + other), a, b

    start: tuple[Array, ...] = jnp.ones_like(k), k, root, a, quotient(b, root)
    mean, _, p, a, b = recurrence(step, start, range(_STEPS(k)))
    return math.pi / 2 * quotient(a + quotient(b, mean), mean + p)
