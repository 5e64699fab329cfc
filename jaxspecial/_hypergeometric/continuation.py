"""Solutions of a hypergeometric `Equation`, carried along the real axis by Taylor's series.

Whole parameters and whole differences, which make the connection formulas singular, are nothing
special to this method, and its derivatives are as stable as it is. The solution that is 1 at 0 is
found in up to four stages:

1. A lower parameter c ≤ −½ is raised by a whole number, to over −½.
2. The series at 0 is summed as far out as it converges in time and cancels little.
3. Steps of Taylor's series carry y and y′ on to x, each as long as the same two conditions allow.
4. Contiguous relations lower c again.

Going outwards, an error grows as the other solution does, like x^(1 − c): hence the first stage.
Any further growth is that of the condition number. The result is NaN after 2048 steps, for
c ≤ −256½ unless x is small, and where the last stage cancels.
"""

import math
from typing import Any

import jax.numpy as jnp
from jax import Array

from jaxspecial._hypergeometric.equation import Equation, series_reach
from jaxspecial._hypergeometric.solution import Solution
from jaxspecial._numerics import (
    FAINT,
    MODERATE,
    climb,
    iterate,
    piecewise,
    rounded,
    times_power_of_two,
    unknown_slope_where,
    zeros,
)
from jaxspecial._numerics.floats import frozen

_MOST_STEPS, _MOST_RAISED = 2048, 256
# How far the terms that lower a parameter may exceed their sum.
_MOST_CANCELLATION = 4


def regular(equation: Equation, x: Array, to_one: Array | None = None) -> Solution:
    """The solution that is 1 at 0, at a finite x under any singular point."""
    count = jnp.maximum(jnp.floor(0.5 - equation.below), 0)
    # Near 0 the series serves as it stands: the condition number covers a later term's pole.
    is_direct = (count > 0) & (jnp.abs(x) <= 0.4 * series_reach(equation.above, zeros(x)))
    count = jnp.where((count <= _MOST_RAISED) & ~is_direct, count, 0)
    raised = _raised(equation, count, x)
    solution = from_zero(raised, x, to_one, is_direct=is_direct, is_careful=count > 0)
    # Beyond this size a parameter's steps underflow.
    is_moderate = sum(map(jnp.abs, equation.above)) < MODERATE(x)
    is_known = is_moderate & (is_direct | (raised.below > -0.5))
    return _lowered(equation, solution, count).or_nan(is_known)


def from_zero(
    equation: Equation,
    x: Array,
    to_one: Array | None = None,
    *,
    is_direct: Array | bool = False,
    is_careful: Array | bool = False,
) -> Solution:
    """The same for c > −½, by stages 2 and 3. Where it `is_direct`, the series goes all the way."""
    reach = series_reach(equation.above, equation.below)
    reach = jnp.where((x > 0) & equation.is_gauss, jnp.minimum(reach, 0.5), reach)
    is_reached = is_direct | (jnp.abs(x) <= frozen(reach))
    start = equation.series_at_zero(jnp.where(is_reached, x, jnp.sign(x) * frozen(reach)))
    return carried(equation, start, x, to_one, is_regular=True, is_careful=jnp.asarray(is_careful))


def carried(
    equation: Equation,
    start: Solution,
    x: Array,
    to_one: Array | None = None,
    *,
    is_regular: bool,
    is_careful: Array,
) -> Solution:
    """To x, on the same side of 0. Only the last step's length has a derivative.

    `Equation.longest_step` explains the two flags.
    """
    to_one = 1 - x if to_one is None else to_one

    def is_beside_one(here: Solution) -> Array:
        return (here.x > 0.5) & equation.is_gauss

    def left(here: Solution) -> Array:
        return jnp.where(is_beside_one(here), here.to_one - to_one, x - here.x)

    def with_next_step(here: Solution) -> tuple[Solution, Array]:
        longest = equation.longest_step(here, is_regular, is_careful)
        h = jnp.copysign(longest, frozen(left(here)))
        # A step that the position takes exactly.
        h = jnp.where(is_beside_one(here), h, rounded(rounded(here.x + h) - here.x))
        return here, jnp.where(jnp.abs(left(here)) > 1.01 * longest, h, left(here))

    end, _ = iterate(
        lambda state: with_next_step(equation.step(*state)),
        with_next_step(start),
        lambda state: jnp.abs(state[1]) > 0,
        _MOST_STEPS,
    )
    return end.or_nan(left(end) == 0)


def _raised(equation: Equation, count: Array, x: Array) -> Equation:
    """For x < 0 all parameters rise, and else c alone: the way from which lowering is stable."""
    above = (a + jnp.where(x < 0, count, 0) for a in equation.above)
    return Equation(tuple(above), equation.below + count)


def _lowered(equation: Equation, raised: Solution, count: Array) -> Solution:
    """From the solution Y of the equation that is 1 higher, `count` times.

    For x < 0, c·y′ = Πaᵢ·Y (DLMF 15.5.1), and so c·y = (c − σx)·Y + p·Y′ by the equation.
    For x > 0, c·y = c·Y + x·Y′ (DLMF 15.5.4), and y′ follows with Y″ from its equation.

    The same sums of the terms' sizes run beside these, to show how much has cancelled.
    """
    x, to_one = raised.x, raised.to_one

    def matrix(here: Equation) -> list[list[Array]]:
        (p, _, sigma), c, top = here.coefficients(x, to_one), here.below, math.prod(here.above)
        share, coupling = (x / p, x * (sigma - (c + 1))) if here.is_gauss else (1, x * sigma)
        entries = piecewise(
            (x < 0, [[c - sigma * x, p], [top, 0.0]]),
            otherwise=[[c, x], [top * share, coupling * share]],
        )
        return [[entry / c for entry in row] for row in entries]

    def step(state: Any, turn: Array) -> Any:
        rows, (y, rate, size, rate_size) = matrix(_raised(equation, count - turn, x)), state
        sizes = (abs(of_y) * size + abs(of_rate) * rate_size for of_y, of_rate in rows)
        return *(of_y * y + of_rate * rate for of_y, of_rate in rows), *sizes

    # A slope counts over the distance to the nearest singular point.
    reach = jnp.minimum(jnp.abs(x), jnp.abs(to_one)) if equation.is_gauss else jnp.abs(x)
    sizes = jnp.maximum(jnp.abs(raised.y), reach * jnp.abs(raised.rate)), jnp.abs(raised.rate)
    (y, rate, size, rate_size), twos = climb(
        step, (raised.y, raised.rate, *sizes), count, _MOST_RAISED
    )
    size, twos = jnp.maximum(size, reach * rate_size), twos + raised.twos
    is_known = size < _MOST_CANCELLATION * jnp.maximum(jnp.abs(y), reach * jnp.abs(rate))

    # A small first term may leave y − 1 faint, and the slope in c with it.
    gain, first_term = times_power_of_two(y, twos) - 1, math.prod(equation.above, start=x)
    is_faint = (abs(gain) < FAINT(y)) & (abs(first_term) < 0.125 * abs(equation.below))
    y += unknown_slope_where(is_faint, equation.below)
    lowered = raised._replace(y=y, rate=rate, gain=jnp.where(is_faint, math.nan, gain), twos=twos)
    return piecewise((count > 0, lowered.or_nan(is_known)), otherwise=raised)._replace(low=zeros(y))
