"""Kummer's function, M(a, b, x) = ₁F₁(a; b; x).

| Region | Method | DLMF |
| --- | --- | --- |
| a = 0, −1, … | The polynomial, from `terminating` | 13.2.2 |
| b − a = 0, −1, … | The same, as M(a, b, x) = eˣ·M(b − a, b, −x) | 13.2.39 |
| ∣x∣ ≤ X | `continuation` from 0 | 13.2.1 |
| x > X | M is in proportion to eˣ·x^(a − b)·₂F₀(b − a, 1 − a; 1/x) | 13.7.1 |
| x < −X | M is in proportion to ∣x∣⁻ᵃ·₂F₀(a, a − b + 1; 1/∣x∣) | 13.7.2 |

X is where the ₂F₀ serves. The constant of proportion comes from the continuation to ±X, so no gamma
function is needed.
"""

import math
from collections.abc import Sequence

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import Converted, differentiable, elementwise
from jaxspecial._hypergeometric.complex_plane import Real, in_plane
from jaxspecial._hypergeometric.continuation import regular
from jaxspecial._hypergeometric.equation import Equation, divergent_series, series_reach
from jaxspecial._hypergeometric.slopes import (
    all_slopes,
    is_nearly_ended,
    log_slopes,
    partial_derivatives,
)
from jaxspecial._hypergeometric.solution import Solution
from jaxspecial._hypergeometric.terminating import (
    KUMMER,
    degree,
    or_else,
    plainly_summed,
    summed,
)
from jaxspecial._numerics import (
    Scaled,
    log,
    log1p,
    log_ratio,
    piecewise,
    product,
    rare_region,
    undefined,
    zeros,
)
from jaxspecial._numerics.floats import frozen

_ABOUT = """Args:
        a, b: Real numbers.
        x: Any real number. :func:`hyp1f1` also takes a complex one.

    Bound: 64 ulp, conditioned. There is always a result for a and b from 0 to 50, and for a down to
    −20 with b to 12. For some negative b, and for parameters in the hundreds, the bound cannot be
    held and the result is NaN. For a complex x, that also happens at about 3 in 10,000 points
    within those ranges, and close to overflow.

    Method: Taylor's series of the differential equation, step by step from 0, then DLMF 13.7.2.
"""


@elementwise(_ABOUT, allow_complex=("x",))
def hyp1f1(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """Kummer's confluent hypergeometric function, ₁F₁(a; b; x) = Σ (a)ₖ/(b)ₖ·xᵏ/k!.

    Returns:
        +inf for a whole b ≤ 0, unless the series has ended before.

    >>> print(js.hyp1f1(0.5, 1.5, -100.0))
    0.08862...
    """
    if jnp.iscomplexobj(x):
        return in_plane(Real(_plain, _solved), a, b, x)
    return _plain(jnp.ones((), jnp.result_type(x)), a, b, x)


@elementwise(_ABOUT)
def log_hyp1f1(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """The logarithm of Kummer's function, log ₁F₁(a; b; x).

    Returns:
        NaN where the function is negative.

    >>> print(js.log_hyp1f1(0.5, 1.5, 1000.0))
    992.39...
    """
    return _kummer(jnp.ones((), jnp.result_type(x)), a, b, x, is_log=True)


def _continued(a: Array, b: Array, x: Array) -> Solution:
    # The parameters of the ₂F₀.
    power, other = piecewise((x > 0, (b - a, 1 - a)), otherwise=(a, (a - b) + 1))
    # The exponential part has the factor 1/Γ(a), and so takes over later for a tiny a.
    delay = jnp.where((x > 0) & (a != 0), -1.5 * log(jnp.minimum(jnp.abs(a), 1)), 0)
    far = frozen(1 / series_reach((power, other), None) + delay)
    is_far = jnp.abs(x) > far
    end = jnp.where(is_far, jnp.sign(x) * far, x)
    solution = regular(Equation((a,), b), end)

    def growth(power: Array, other: Array, far: Array, x: Array) -> Array:
        here, there = (log1p(divergent_series(power, other, 1 / size)) for size in (far, abs(x)))
        rest = (there - here) - product(power, log_ratio(abs(x), far))
        return piecewise((x == math.inf, x), (x > 0, (x - far) + rest), otherwise=rest)

    exponent = rare_region(is_far, growth, power, other, far, x, otherwise=solution.exponent)
    return solution._replace(exponent=exponent)


def _solved(a: Array, b: Array, x: Array) -> tuple[Solution, Array]:
    solution, ends = _continued(a, b, x), jnp.minimum(_shortest(a, b, x)[0], degree(b)) < math.inf
    return solution, ~(ends | (jnp.abs(solution.exponent) > 0))


def _own_degree(a: Array, b: Array) -> Array:
    return jnp.where(degree(a) <= degree(b), degree(a), math.inf)


def _ended(fixed: Sequence[bool], a: Array, b: Array, x: Array) -> Array:
    return plainly_summed(KUMMER, _own_degree(a, b), b, x) if fixed[0] else undefined(x)


def _plain(*args: Converted) -> Array:
    return _kummer(*args, is_log=False)


_plain_slopes = all_slopes(
    _plain,
    partial_derivatives(lambda *args: _continued(*args).scaled.value, _ended, 3),
    lambda a, b: product(a, 1 / b),
    is_nearly_ended,
)
_unturned_log_slopes = log_slopes(_continued, _ended, _own_degree)


def _log_slopes(a: Array, b: Array, x: Array) -> tuple[Array, ...]:
    is_turned = _is_turned(a, b)
    a, x = piecewise((is_turned, (b - a, -x)), otherwise=(a, x))
    in_a, in_b, in_x = _unturned_log_slopes(a, b, x)
    return piecewise((is_turned, (-in_a, in_a + in_b, 1 - in_x)), otherwise=(in_a, in_b, in_x))


def _slopes(factor: Array, *args: Array, is_log: bool) -> tuple[Array, ...]:
    return (zeros(factor), *_log_slopes(*args)) if is_log else _plain_slopes(factor, *args)


@differentiable(_slopes)
def _kummer(factor: Array, a: Array, b: Array, x: Array, *, is_log: bool) -> Array:
    def polynomial(factor: Array, a: Array, b: Array, x: Array, general: Array) -> Array:
        n, y, exponent = _shortest(a, b, x)
        return or_else(Scaled.exp(exponent) * summed(KUMMER, n, b, y) * factor, n, general, is_log)

    ends, solution = _shortest(a, b, x)[0] < math.inf, _continued(a, b, x)
    value = solution.log if is_log else (solution.scaled * factor).value
    return piecewise(
        (jnp.isnan(a + b + 0 * jnp.sign(x)), math.nan),
        (x == 0, 0.0 if is_log else factor),
        ((degree(b) < math.inf) & ~ends, math.inf),
        otherwise=rare_region(ends, polynomial, factor, a, b, x, value, otherwise=value),
    )


def _shortest(a: Array, b: Array, x: Array) -> tuple[Array, Array, Array]:
    """The degree of a series that ends, or inf; its variable; and the exponent beside it."""
    turned = degree(b - a), -x, x
    return piecewise((_is_turned(a, b), turned), otherwise=(_own_degree(a, b), x, 0.0))


def _is_turned(a: Array, b: Array) -> Array:
    return (degree(b - a) < degree(a)) & (degree(b) == math.inf)
