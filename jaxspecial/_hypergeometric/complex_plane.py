"""The hypergeometric functions of real parameters and a complex argument.

Each is found above the real axis, and mirrored below it. The real function gives y and y′ where a
`path` leaves the axis, and steps of Taylor's series carry them on. Abel's formula for the Wronskian
shows how far any other solution has gained on the way, and the result is NaN if that is too far.

Far from 0, a confluent function is instead the sum of two asymptotic series (DLMF 13.7.2, 10.40.5).
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array

from jaxspecial._core import differentiable, slope
from jaxspecial._gamma.gammaln import log_gamma_anywhere
from jaxspecial._hypergeometric.equation import TERMS, Equation, series_reach
from jaxspecial._hypergeometric.path import Path, Place, traced
from jaxspecial._numerics import (
    ByPrecision,
    Complex,
    cospi,
    iterate,
    log,
    piecewise,
    rare_region,
    recurrence,
    rescaled,
    sinpi,
    sqrt,
    times_power_of_two,
    zeros,
)
from jaxspecial._numerics.floats import held

# factor·y, of the factor, the parameters and a real x.
Real = Callable[..., Array]
_Pair = tuple[Complex, Complex]
_MOST_STEPS, _TERMS = 2048, ByPrecision(17, 35)
# A step spans at most so many radians of a wave, or so much of the way to a singular point.
_LARGEST_PHASE, _LARGEST_SHARE = 2.25, 1 / 3
_MOST_GAIN = math.log(256)


class _State(NamedTuple):
    """y and y′ over 2^twos, on the way to the corner at `index`.

    `least` is the lowest that the other solution has been beside y, and `gain` the most that it has
    since risen. Both are logarithms.
    """

    offset: Complex
    pair: _Pair
    twos: Array
    index: Array
    least: Array
    gain: Array


def in_plane(real: Real, *args: Array) -> Array:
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
    is_far = _is_far(equation, point) & (z.imag != 0)
    pair = _continued(equation, real, piecewise((is_far, 0 * point), otherwise=point))
    if not equation.is_gauss:
        pair = rare_region(is_far, _asymptotic_pair, *args[:-1], point.array, otherwise=pair)
    value, rate = (part.conjugate_where(is_below).array for part in pair)
    return value, rate


_value_and_rate = differentiable(_slopes, symmetric=True)(_formula)


def _continued(equation: Equation, real: Real, point: Complex) -> _Pair:
    fixed, point = jax.tree.map(held, (equation, point))
    is_cut = (point.real > 1) & equation.is_gauss
    is_wanted = ((point.imag > 0) | is_cut) & (point.size < math.inf)
    origin = jnp.where(((point - 1).size < 1 / 16) & equation.is_gauss, 1, zeros(point.real))
    foot, path = traced(fixed, Place(origin, point - origin), is_wanted)
    x = piecewise((is_wanted, origin + foot), (point.imag == 0, point.real), otherwise=math.nan)

    # Far out, y′ alone may underflow.
    length, args = jnp.maximum(jnp.abs(x), 1), (*equation.above, equation.below, x)
    y, change = real(jnp.ones_like(x), *args), slope(real, len(args))(length, *args)
    on_axis = Complex(y, zeros(x)), Complex(change / length, zeros(x))
    (y, change), twos = rescaled((y, change), zeros(x))
    pair, infinity = (Complex(y, zeros(x)), Complex(change / length, zeros(x))), math.inf + zeros(x)
    index = jnp.where(is_wanted & jnp.isfinite(y + change), 0, path.count)
    end = iterate(
        lambda state: _step(equation, origin, path, state),
        _State(Complex(foot, zeros(x)), pair, twos, index, infinity, zeros(x)),
        lambda state: state.index < path.count,
        _MOST_STEPS,
    )
    is_known = (end.index == path.count) & (index == 0) & ~(end.gain > _MOST_GAIN)
    spoilt = jnp.where(is_known, jnp.ones_like(x), math.nan)
    carried = jax.tree.map(lambda part: spoilt * times_power_of_two(part, end.twos), end.pair)
    return piecewise((is_wanted, carried), otherwise=on_axis)


def _step(equation: Equation, origin: Array, path: Path, state: _State) -> _State:
    here, fixed = Place(origin, state.offset), jax.tree.map(held, equation)
    distance, over_p = here.scales(fixed)
    _, p_slope, sigma = equation.coefficients(here.x, here.to_one)
    # How fast any solution can change, over that distance.
    speed = (over_p * (here.x * held(sigma) - fixed.below)).modulus
    speed += sqrt(jnp.abs(math.prod(fixed.above, start=distance * over_p.modulus)))
    longest = distance / (speed / _LARGEST_PHASE + 1 / _LARGEST_SHARE)

    corner = path.corner(state.index)
    left = corner - state.offset
    arrives = ~(left.modulus > longest)
    offset = piecewise((arrives, corner), otherwise=state.offset + left * (longest / left.modulus))
    h = offset - state.offset
    scale = (h * (1 / distance)) * over_p
    changes = equation.changes(here.x, p_slope, *state.pair, h, scale, _TERMS(origin))
    y, rate = (part + change for part, change in zip(state.pair, changes, strict=True))
    (y, change), twos = rescaled((y, rate * longest), state.twos)

    other = _other_solution(
        fixed, here, *jax.tree.map(held, (state.pair, state.twos)), distance / (speed + 1)
    )
    least = jnp.fmin(state.least, other)
    index = jnp.where(arrives, state.index + 1, state.index)
    gain = jnp.fmax(state.gain, other - least)
    return _State(offset, (y, change * (1 / longest)), twos, index, least, gain)


def _other_solution(
    equation: Equation, place: Place, pair: _Pair, twos: Array, length: Array
) -> Array:
    """The logarithm of its size over y's, but for a constant: that of W·length/(y² + (length·y′)²)."""
    wronskian = -equation.below * log(place.x.modulus)
    if equation.is_gauss:
        wronskian += (equation.below - sum(equation.above) - 1) * log(place.to_one.modulus)
    elif equation.above:
        wronskian += place.x.real
    size = pair[0].norm + (pair[1] * length).norm
    return wronskian + log(length) - log(size) - 2 * math.log(2) * twos


def _is_far(equation: Equation, z: Complex) -> Array:
    c = equation.below
    if equation.is_gauss:
        return jnp.bool_(False)
    if not equation.above:
        return 4 * sqrt(z.modulus) * series_reach((c - 0.5, 1.5 - c), None) > 1
    (a,) = equation.above
    reach = jnp.minimum(series_reach((c - a, 1 - a), None), series_reach((a, a - c + 1), None))
    return z.modulus * reach > 1


def _asymptotic_pair(*args: Array) -> _Pair:
    """The slope is a multiple of the function whose parameters are 1 higher."""
    *parameters, z = args
    formula = _kummer if len(parameters) == 2 else _limit
    ratio = math.prod(parameters[:-1]) / parameters[-1]
    point = Complex.of(z)
    return formula(*parameters, point), formula(*(p + 1 for p in parameters), point) * ratio


def _divergent(a: Array, b: Array, w: Complex) -> Complex:
    """₂F₀(a, b; w)."""

    def horner(total: Complex, k: Array, over_k: Array) -> Complex:
        return 1 + total * (w * (a + (k - 1))) * ((b + (k - 1)) * over_k)

    rows = [(k, 1 / k) for k in range(TERMS(a).terms, 0, -1)]
    return recurrence(horner, Complex(1 + zeros(a), zeros(a)), rows)


def _over_gamma(x: Array) -> tuple[Array, Array]:
    """1/Γ(x), as a factor that is smooth through its zeros, and an exponent."""
    is_left = x < 0.5
    logged = log_gamma_anywhere(jnp.where(is_left, 1 - x, x))
    return piecewise((is_left, (sinpi(x) / math.pi, logged)), otherwise=(1.0, -logged))


def _kummer(a: Array, b: Array, z: Complex) -> Complex:
    (below, of_b), w, logged = _over_gamma(b), z.reciprocal, z.log
    (first, of_first), (second, of_second) = _over_gamma(a), _over_gamma(b - a)
    growing = _divergent(b - a, 1 - a, w) * (first / below)
    falling = _divergent(a, a - b + 1, -w) * Complex(cospi(a), sinpi(a)) * (second / below)
    wave = Complex(1 + zeros(a), zeros(a)).times_exp(Complex(zeros(a), z.imag))
    growing = (growing * wave).times_exp(logged * (a - b) + (z.real + (of_first - of_b)))
    return growing + falling.times_exp((of_second - of_b) - logged * a)


def _limit(b: Array, z: Complex) -> Complex:
    (below, of_b), root = _over_gamma(b), z.root
    exponent, w = z.log * (0.25 - 0.5 * b) - of_b, 0.25 * root.reciprocal
    growing, falling = (_divergent(b - 0.5, 1.5 - b, each) for each in (w, -w))
    falling *= Complex(cospi(b - 0.5), sinpi(b - 0.5))
    factor = 0.5 / math.sqrt(math.pi) / below
    return (growing * factor).times_exp(exponent + 2 * root) + (falling * factor).times_exp(
        exponent - 2 * root
    )
