"""₁F₁ and ₂F₁ of real parameters and a complex argument.

Each is found above the real axis, and mirrored below it. The real function gives y and y′ where a
`path` leaves the axis, and steps of Taylor's series carry them on. Abel's formula for the Wronskian
shows how far any other solution has gained on the way, and the result is NaN if that is too far.

Far from 0, ₁F₁ is instead its `asymptotic` expansion.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array

from jaxspecial._core import Converted, differentiable, slope
from jaxspecial._hypergeometric import asymptotic
from jaxspecial._hypergeometric.equation import Equation
from jaxspecial._hypergeometric.path import Path, Place, local_gap, traced
from jaxspecial._hypergeometric.slopes import is_nearly_ended
from jaxspecial._hypergeometric.solution import Solution
from jaxspecial._numerics import (
    ByPrecision,
    Complex,
    is_moderate,
    iterate,
    log,
    piecewise,
    rare_region,
    times_power_of_two,
    zeros,
)
from jaxspecial._numerics.floats import held, normaliser

_Pair = tuple[Complex, Complex]
_MOST_STEPS, _TERMS = 2048, ByPrecision(22, 35)
# A step spans at most so many radians of a wave, or so much of the way to a singular point.
_LARGEST_PHASE, _LARGEST_SHARE = 4, 1 / 3
_MOST_GAIN = math.log(128)


class Real(NamedTuple):
    """A function on the real axis.

    `kernel(factor, *parameters, x)` is the factor times it. `solved(*parameters, x)` gives the
    kernel's own `Solution`, and whether that is all that the kernel uses.
    """

    kernel: Callable[..., Array]
    solved: Callable[..., tuple[Solution, Array]]


class _State(NamedTuple):
    """y and y′ over 2^twos, on the way to the corner numbered `target`.

    `least` is the lowest that the other solution has been beside y, and `gain` the most that it has
    since risen. Both are logarithms.
    """

    offset: Complex
    pair: _Pair
    twos: Array
    target: Array
    least: Array
    gain: Array


def in_plane(real: Real, *args: Converted) -> Array:
    """The function of these parameters and z, whose values on the real axis are known."""
    return _value_and_rate(*args, real=real)[0]


def _slopes(*args: Array, real: Real) -> tuple[Any, ...]:
    *parameters, z = args
    in_each = (slope(lambda *args: _formula(*args, real=real), i) for i in range(len(parameters)))
    ratio = (math.prod(parameters[:-1]) / parameters[-1]).astype(z.dtype)
    bend = ratio * _value_and_rate(*(p + 1 for p in parameters), z, real=real)[1]
    in_z = _value_and_rate(*args, real=real)[1], jnp.where(ratio == 0, 0, bend)
    return *(each(*args) for each in in_each), in_z


def _formula(*args: Array, real: Real) -> tuple[Array, Array]:
    *above, below, z = args
    equation, is_below = Equation(tuple(above), below), jnp.signbit(z.imag)
    point = Complex.of(z).conjugate_where(is_below)
    if equation.is_gauss:
        pair = _continued(equation, real, point)
    else:
        is_far = asymptotic.serves_kummer(above[0], below, point.modulus) & (z.imag != 0)
        near = _continued(equation, real, piecewise((is_far, 0 * point), otherwise=point))
        pair = rare_region(is_far, _distant, above[0], below, point.array, otherwise=near)
    value, rate = (part.conjugate_where(is_below).array for part in pair)
    return value, rate


_value_and_rate = differentiable(_slopes, symmetric=True)(_formula)


def _continued(equation: Equation, real: Real, point: Complex) -> _Pair:
    fixed, point = jax.tree.map(held, (equation, point))
    # The cut counts as off the axis.
    is_off_axis = (point.imag != 0) | (point.real > 1) & equation.is_gauss
    is_wanted = is_off_axis & is_moderate(point.size)
    origin = jnp.where(((point - 1).size < 1 / 16) & equation.is_gauss, 1, zeros(point.real))
    foot, path = traced(fixed, Place(origin, point - origin), is_wanted)
    x = piecewise((is_wanted, origin + foot), (is_off_axis, math.nan), otherwise=point.real)

    # Beside y, y′ alone may be out of range.
    length = jnp.maximum(jnp.abs(x), 1)
    length = jnp.where((x > 0) & (x < 1) & equation.is_gauss, 1 - x, length)
    (y, change), twos = _on_axis(equation, real, x, length)
    pair, infinity = (Complex(y, zeros(x)), Complex(change / length, zeros(x))), math.inf + zeros(x)
    # From far away, a start that has underflowed says nothing.
    is_lost = (y == 0) & (change == 0) & (jnp.abs(jnp.abs(x) - point.modulus) > 0.25 * length)
    is_carried = is_wanted & jnp.isfinite(y + change) & ~is_lost
    target = jnp.where(is_carried, 0, path.used)
    end = iterate(
        lambda state: _step(equation, origin, path, state),
        _State(Complex(foot, zeros(x)), pair, twos, target, infinity, zeros(x)),
        lambda state: state.target < path.used,
        _MOST_STEPS,
    )
    is_known = ~is_wanted | is_carried & (end.target == path.used) & ~(end.gain > _MOST_GAIN)
    spoilt = jnp.where(is_known, jnp.ones_like(x), math.nan)
    y, rate = jax.tree.map(lambda part: spoilt * times_power_of_two(part, end.twos), end.pair)
    return y, rate


def _on_axis(equation: Equation, real: Real, x: Array, length: Array) -> tuple[Any, Array]:
    """y and length·y′, over 2 to a power. From one `Solution`, their errors are alike."""
    args = *equation.above, equation.below, x
    (solution, serves), value = real.solved(*args), real.kernel(jnp.ones_like(x), *args)
    serves &= ~is_nearly_ended(*args)
    change = rare_region(
        ~serves, slope(real.kernel, len(args)), length, *args, otherwise=length * solution.rate
    )
    y, twos = piecewise((serves, (solution.y, solution.twos)), otherwise=(value, 0.0))
    # A slope that is not known must not spoil the value on the axis.
    unit, more = normaliser(jnp.fmax(jnp.abs(y), jnp.abs(change)))
    return (y * unit, change * unit), twos + more


def _step(equation: Equation, origin: Array, path: Path, state: _State) -> _State:
    here, fixed = Place(origin, state.offset), jax.tree.map(held, equation)
    distance, over_p = here.scales(fixed)
    p_slope = equation.coefficients(here.x, here.to_one)[1]
    # Over that distance, the two solutions change at rates of about `mean` ± `gap`.
    mean, local = over_p * (here.x * fixed.sigma - fixed.below) * 0.5, local_gap(fixed, here)
    gap = 0.5 * (local.gap.moderate_modulus + local.airy)
    # y is regular at 0, where only its rounding errors limit a step.
    nearness = jnp.maximum(0.5, distance / here.to_one.modulus) if equation.is_gauss else 0.5
    longest = distance / (
        (mean.moderate_modulus + gap) / _LARGEST_PHASE + nearness / _LARGEST_SHARE
    )

    corner = path.corner(state.target)
    left = corner - state.offset
    arrives = ~(left.modulus > longest)
    offset = piecewise((arrives, corner), otherwise=state.offset + left * (longest / left.modulus))
    h = offset - state.offset
    scale = (h * (1 / distance)) * over_p
    changes = equation.changes(here.x, p_slope, *state.pair, h, scale, _TERMS(origin))
    y, rate = (part + change for part, change in zip(state.pair, changes, strict=True))
    unit, more = normaliser(jnp.maximum(y.size, rate.size * longest))

    # Another solution's size over y's goes as the Wronskian over the square of y's envelope.
    before, of_before = state.pair
    envelope = before.norm * gap + (of_before * distance - mean * before).norm / gap
    other = _log_wronskian(fixed, here) + log(distance) - log(held(envelope))
    other -= 2 * math.log(2) * state.twos
    least = jnp.fmin(state.least, other)
    target = jnp.where(arrives, state.target + 1, state.target)
    gain = jnp.fmax(state.gain, other - least)
    return _State(offset, (y * unit, rate * unit), state.twos + more, target, least, gain)


def _log_wronskian(equation: Equation, place: Place) -> Array:
    """Of its size, but for a constant."""
    power = -equation.below * log(place.x.modulus)
    if equation.is_gauss:
        return power + (equation.below - equation.sigma) * log(place.to_one.modulus)
    return power + place.x.real


def _distant(a: Array, b: Array, z: Array) -> _Pair:
    point = Complex.of(z)
    return asymptotic.kummer(a, b, point), asymptotic.kummer(a + 1, b + 1, point) * (a / b)
