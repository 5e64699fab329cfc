"""Ferrers's function of whole order m and any real degree v.

A whole degree takes the recurrence of `associated`. Any other, and the slope in the degree, take

    Pᵥ⁻ᵐ(x) = (1 − x²)^(m/2)/(2ᵐ·m!)·₂F₁(m − v, v + m + 1; m + 1; (1 − x)/2),

which Pᵥᵐ exceeds by (−1)ᵐ·Γ(v + m + 1)/Γ(v − m + 1) (DLMF 14.3.4, 14.9.3).
"""

import functools
import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import Converted, differentiable, elementwise, slope
from jaxspecial._core.counts import plain
from jaxspecial._gamma.gammaln import log_factorial
from jaxspecial._gamma.poch import log_rising, rising_sign
from jaxspecial._hypergeometric.continuation import from_zero
from jaxspecial._hypergeometric.equation import Equation
from jaxspecial._numerics import (
    Scaled,
    is_odd,
    log1p,
    or_nan,
    piecewise,
    product,
    rare_region,
    undefined,
)
from jaxspecial._polynomials import ferrers
from jaxspecial._polynomials.associated import Form, associated
from jaxspecial._polynomials.degrees import Degree


@elementwise(static=("m", "v"), counts=("v",))
def lpmv(m: ArrayLike, v: Converted, x: ArrayLike) -> Array:
    """The associated Legendre function Pᵥᵐ(x) on [−1, 1], with the phase (−1)ᵐ.

    Args:
        m: The order, a whole number.
        v: The degree, a real number within ±5000. One of an integer type takes a shorter program.
        x: A number from −1 to 1. Any other gives NaN, unless m is 0 and v is whole.

    Returns:
        For a whole v ≥ 0, the result is 0 if m > v, and NaN if m < −v. For a fractional v it may
        be NaN if v or m is in the hundreds.

    Bound: 16 ulp, conditioned, for whole degrees to 100; 64 for fractional ones to 30.

    Method: that of :func:`assoc_legendre_p`, or for a fractional degree :func:`hyp2f1` (DLMF
    14.3.4).

    >>> print(js.lpmv(1, 2, 0.5))
    -1.29903...
    """
    order = jnp.asarray(m, jnp.result_type(x))
    if isinstance(v, int):
        Degree.of("lpmv", v, x, ferrers.HIGHEST, argument="v")
        steps = ferrers.known_steps(max(v, -1 - v), m)
        return _whole(order, jnp.asarray(v, order.dtype), x, steps=steps)
    return _any_degree(order, v.value, x) if v.is_float else _whole(order, plain(v), x)


@differentiable()
def _whole(m: Array, v: Array, x: Array, *, steps: int | None = None) -> Array:
    n = jnp.where(v < 0, -1 - v, v)
    return or_nan((m >= -n) & (n <= ferrers.HIGHEST), associated(n, m, x, form=Form(steps=steps)))


def _by_series(m: Array, v: Array, x: Array) -> Array:
    order, v = jnp.abs(m), jnp.where(v < -0.5, -1 - v, v)
    x = or_nan((m == jnp.floor(m)) & (jnp.abs(x) <= 1), x)
    ends = v - order + 1, 2 * order
    sign, logged = piecewise(
        (m > 0, (jnp.where(is_odd(m), -1, 1.0) * rising_sign(*ends), log_rising(*ends))),
        otherwise=(1.0, 0.0),
    )
    logged += product(order, 0.5 * (log1p(-x) + log1p(x)) - math.log(2)) - log_factorial(order)
    # At −1 the function is infinite, and its sign is that of a point just short of there.
    equation, to_one = Equation((order - v, v + order + 1), order + 1), 0.5 + 0.5 * x
    to_one = jnp.where(x == -1, jnp.finfo(x.dtype).eps / 4, to_one)
    series = from_zero(equation, 0.5 - 0.5 * x, to_one)
    value = Scaled(sign * series.y, logged, series.twos).balanced.value
    return jnp.where(x == -1, sign * series.y * math.inf, value)


def _by_degree(times: int, m: Array, v: Array, x: Array) -> Array:
    series, whole = (slope(f, 2) if times else f for f in (_by_series, _whole))
    is_whole = v == jnp.floor(v)
    value = whole(m, jnp.where(is_whole, v, 0), x)
    return rare_region(~is_whole, series, m, v, x, otherwise=value)


@differentiable(
    (lambda m, v, x: undefined(m), slope(_by_series, 1), functools.partial(_by_degree, 1))
)
def _any_degree(m: Array, v: Array, x: Array) -> Array:
    return _by_degree(0, m, v, x)
