"""Gauss's hypergeometric function, F(a, b; c; x) = ₂F₁(a, b; c; x), for x ≤ 1.

| Region | Method | DLMF |
| --- | --- | --- |
| a or b = 0, −1, … | The polynomial, from `terminating`, for any x | 15.2.4 |
| c − a or c − b is such | That of F = (1 − x)^(c − a − b)·F(c − a, c − b; c; x) | 15.8.1 |
| −1/ε ≤ x < 1 | `continuation` from 0 | 15.10.1 |
| x = 1 | On from 1 − ε with `two_powers`: 1 and (1 − x)^(c − a − b) | 15.10.4 |
| x < −1/ε | On from there with ∣x∣⁻ᵃ and ∣x∣⁻ᵇ | 15.10.6 |

ε is a little under the rounding unit. Beyond it, the equation has constant coefficients in
log(1 − x) or log(−x). `slopes` has the derivatives.
"""

import math
from collections.abc import Sequence

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._hypergeometric.complex_plane import Real, in_plane
from jaxspecial._hypergeometric.continuation import regular
from jaxspecial._hypergeometric.equation import Equation
from jaxspecial._hypergeometric.slopes import all_slopes, is_nearly_ended, partial_derivatives
from jaxspecial._hypergeometric.solution import Solution
from jaxspecial._hypergeometric.tails import two_powers
from jaxspecial._hypergeometric.terminating import (
    GAUSS,
    degree,
    or_else,
    plainly_summed,
    summed,
)
from jaxspecial._numerics import (
    Scaled,
    big_o,
    log1p,
    log_ratio,
    piecewise,
    product,
    rare_region,
    zeros,
)
from jaxspecial._numerics.floats import frozen


@elementwise(allow_complex=("x",))
def hyp2f1(a: ArrayLike, b: ArrayLike, c: ArrayLike, x: ArrayLike) -> Array:
    """Gauss's hypergeometric function, ₂F₁(a, b; c; x) = Σ (a)ₖ·(b)ₖ/(c)ₖ·xᵏ/k!.

    Args:
        a, b, c: Real numbers.
        x: A real number up to 1, or any for a series that ends; or a complex number. The cut is on
            x > 1, where the sign of the zero imaginary part chooses the side.

    Returns:
        +inf for a whole c ≤ 0, unless the series has ended before. NaN where the bound cannot be
        held: for many negative c, and for parameters in the hundreds, or sooner if x is complex.

    Bound: 64 ulp, conditioned, for real and complex x. For a from −4 to 12, and b and c from 0 to
    12, every real x gives a result, and so do all but about 3 in 10,000 complex ones.

    Method: Taylor's series of the differential equation, step by step from 0. A complex x is
    reached along a curve on which no other solution grows faster.

    >>> print(js.hyp2f1(1.0, 1.0, 2.0, -9.0))
    0.25584...
    """
    if jnp.iscomplexobj(x):
        return in_plane(Real(gauss, _solved), a, b, c, x)
    return gauss(jnp.ones((), jnp.result_type(x)), a, b, c, x)


def _stepped(a: Array, b: Array, c: Array, x: Array) -> tuple[Solution, Array, Array]:
    """The solution as far towards x as the `continuation` goes; that end; and ε."""
    epsilon = frozen(0.25 * jnp.finfo(x.dtype).eps / ((abs(a) + 1) * (abs(b) + 1) + abs(c)))
    end = piecewise((x * epsilon < -1, -1 / epsilon), (x > 1, math.nan), otherwise=x)
    return regular(Equation((a, b), c), end, jnp.where(x == 1, epsilon, 1 - end)), end, epsilon


def _solved(a: Array, b: Array, c: Array, x: Array) -> tuple[Solution, Array]:
    solution, end, _ = _stepped(a, b, c, x)
    ends = jnp.minimum(_shortest(a, b, c, x)[0], degree(c)) < math.inf
    return solution, ~(ends | (end > x) | (x == 1))


def _continued(a: Array, b: Array, c: Array, x: Array, factor: Array | None = None) -> Array:
    """F as if its series did not end, times a factor that may bring it into range."""
    solution, end, epsilon = _stepped(a, b, c, x)
    is_far, is_one, excess = end > x, x == 1, (c - a) - b

    # The rest of the way is in t = log(ε/(1 − x)), or in t = log(−ε·x). The first is cut short
    # where the second power has died out, or else has overflowed.
    inwards = frozen(jnp.where(excess > 0, 64 / excess, 1024))
    outwards = log_ratio(jnp.minimum(-x, jnp.finfo(x.dtype).max), -end)
    rate, first, second, span = piecewise(
        (is_one, (epsilon * solution.rate, 0.0, -excess, inwards)),
        otherwise=(end * solution.rate, -a, -b, outwards),
    )
    beyond = two_powers(solution, rate, first, second, span)
    solution = piecewise((is_far | is_one, beyond), otherwise=solution)

    scaled = solution.scaled if factor is None else solution.scaled * factor
    infinite = scaled.mantissa * math.inf
    return piecewise(
        (is_one & (excess <= 0), infinite),
        (x == -math.inf, jnp.where(jnp.minimum(a, b) > 0, 0, infinite)),
        (is_one, scaled.value * (1 + big_o(x, 1))),
        otherwise=scaled.value,
    )


def _ended(fixed: Sequence[bool], a: Array, b: Array, c: Array, x: Array) -> Array:
    """The polynomial, where a `fixed` parameter ends the series before c makes it infinite."""
    shortest = degree(c), jnp.full_like(x, math.nan)
    for is_fixed, n, other in ((fixed[0], degree(a), b), (fixed[1], degree(b), a)):
        if is_fixed:
            total = plainly_summed(GAUSS, n, other, c, x)
            shortest = piecewise((n <= shortest[0], (n, total)), otherwise=shortest)
    return shortest[1]


_slopes = all_slopes(
    lambda *args: gauss(*args),
    partial_derivatives(_continued, _ended, 4),
    lambda a, b, c: product(a * b, 1 / c),
    is_nearly_ended,
)


@differentiable(_slopes)
def gauss(factor: Array, a: Array, b: Array, c: Array, x: Array) -> Array:
    """factor·F. A derivative passes its ab/c as the factor, since F alone may be out of range."""

    def polynomial(factor: Array, a: Array, b: Array, c: Array, x: Array, general: Array) -> Array:
        n, other, power = _shortest(a, b, c, x)
        value = Scaled.exp(product(power, log1p(-x))) * summed(GAUSS, n, other, c, x)
        return or_else(value * factor, n, general)

    ends, value = _shortest(a, b, c, x)[0] < math.inf, _continued(a, b, c, x, factor)
    return piecewise(
        (jnp.isnan(a + b + c + 0 * jnp.sign(x)), math.nan),
        (x == 0, factor),
        ((degree(c) < math.inf) & ~ends, math.inf),
        otherwise=rare_region(ends, polynomial, factor, a, b, c, x, value, otherwise=value),
    )


def _shortest(a: Array, b: Array, c: Array, x: Array) -> tuple[Array, Array, Array]:
    """The degree of a series that ends, or inf; its other parameter; and the power of 1 − x."""
    excess = jnp.where((x < 1) & (degree(c) == math.inf), (c - a) - b, math.nan)
    # If c − a ends the series, F goes as ∣x∣⁻ᵇ at −∞. Only for b ≥ a does the other solution
    # outgrow it. Otherwise the continuation is stable, and the polynomial would cancel.
    by_a, by_b = (
        jnp.where((x > 0) | is_faster, excess, math.nan) for is_faster in (b >= a, a >= b)
    )
    best = jnp.full_like(x, math.inf), b, zeros(x)
    for parameter, other, power in (
        (a, b, 0),
        (b, a, 0),
        (c - a, c - b, by_a),
        (c - b, c - a, by_b),
    ):
        n = degree(parameter)
        is_shorter = (n < best[0]) & (n <= degree(c)) & ~jnp.isnan(power)
        best = piecewise((is_shorter, (n, other, power)), otherwise=best)
    return best
