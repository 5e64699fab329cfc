"""Every Bessel function of a complex argument, as α·Iᵥ(w) + β·Kᵥ(w) with v ≥ 0 and Re w ≥ 0.

For the modified functions w is ±z (DLMF 10.34.1–2). For the others it is −isz, with s the sign of
Im z. Then J = exp(isπv/2)·I and Y = is·J − (2/π)·exp(−isπv/2)·K (DLMF 10.27.6, 10.27.11).
Let μ be v less the nearest whole number.

| What | Where | Method |
| --- | --- | --- |
| K at μ and μ + 1 | ∣w∣ < 2 | Temme's series (1975) |
| | Elsewhere | His backward recurrence of U(μ + ½ + k, 2μ + 1, 2w) |
| K at v and v + 1 | | The recurrence upwards (DLMF 10.29.1) |
| I at v and v + 1 | ∣w∣ > 50, v < 0.9∣w∣, v²·Re(1/w) < 2 | K at w and at −w (DLMF 10.34.2) |
| | Elsewhere | The recurrence downwards, scaled by the Wronskian (DLMF 10.28.2) |

The two pairs give two derivatives in z as well. The recurrences are as long as each element needs:
up to about 3.6v + 100 steps, and 200 for U.
"""

import functools
import math
from typing import Literal, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array

from jaxspecial._bessel import equation, temme
from jaxspecial._core import differentiable, slope
from jaxspecial._numerics import (
    ByPrecision,
    Complex,
    Scaled,
    climb,
    cospi,
    exp,
    is_odd,
    log,
    nearest_integer,
    piecewise,
    rotation,
    sinpi,
    sqrt,
    unit_for,
    zeros,
)
from jaxspecial._numerics.floats import unit_below

Kind = Literal["j", "y", "h1", "h2", "i", "k"]
HIGHEST_ORDER = 1000
_MOST_STEPS = 4 * HIGHEST_ORDER
_LARGE, _TERMS_IF_LARGE = 50, 14
# Minus the logarithm of what a truncation may leave.
_DEPTH = ByPrecision(19, 39)


class _Pair(NamedTuple):
    """Two successive terms of a recurrence."""

    older: Complex
    newer: Complex


def complex_bessel(v: Array, z: Array, kind: Kind, shift: Array | None = None) -> Array:
    """The function times exp(shift)."""
    shift = jnp.zeros((), z.dtype) if shift is None else shift.astype(z.dtype)
    return _kernel(v, z, shift, kind=kind, times=0)


def spherical(n: Array, z: Complex, twos: Array, kind: Kind) -> Complex:
    """2^twos·√(π/2z) times the function of order n + ½, for z ≠ 0."""
    mirrored = z.negated_where(z.real < 0)
    sign, alpha, beta = _connection(n + 0.5, mirrored, kind)
    if kind == "k":
        # DLMF 10.47.17
        alpha = Complex(jnp.where(z.real < 0, -math.pi, alpha.real), alpha.imag)
    flips = (z.real < 0) & (is_odd(n) ^ (kind in "yk"))
    alpha, beta = alpha.negated_where(flips & (kind != "k")), beta.negated_where(flips)
    factor, shift = math.sqrt(math.pi / 2) * _over_root(mirrored), Complex(zeros(n), zeros(n))
    w = _turned(mirrored, sign, kind)
    return _sum(n + 0.5, w, alpha * factor, beta * factor, shift, twos, is_half_whole=True)


def first_two_orders(z: Array) -> tuple[tuple[Array, Array], tuple[Array, Array]]:
    """J at the orders −1 and 0, and the same of the Hankel function that decays."""
    is_below = jnp.signbit(z.imag)
    above, zero = Complex.of(z).conjugate_where(is_below).array, zeros(z.real)

    def pair(kind: Kind) -> tuple[Array, Array]:
        # The order −1 is the derivative of the order 0.
        found = (_kernel(zero, above, zeros(z), kind=kind, times=times) for times in (1, 0))
        below, here = (Complex.of(each).conjugate_where(is_below).array for each in found)
        return below, here

    return pair("j"), pair("h1")


def orders_above(v: Array, size: Array, damping: Array) -> Array:
    """How far above v a recurrence downwards starts, for a w of that size and Re(1/w).

    It is past the turning point, or where I/K has fallen by exp(−depth).
    """
    past_turn = jnp.maximum(size - v, 0) + _DEPTH(v) / 4 * exp(log(size) / 3)
    return jnp.ceil(jnp.minimum(past_turn, sqrt(v * v + _DEPTH(v) / jnp.abs(damping)) - v)) + 10


def reflection(v: Array, kind: Literal["j", "y"]) -> tuple[Array, Array]:
    """a and b, with which the function is a·J + b·Y at the order |v| (DLMF 10.4.3 and 10.4.6)."""
    cosine, sine = piecewise((v < 0, (cospi(v), sinpi(v))), otherwise=(1.0, 0.0))
    return (cosine, sine) if kind == "j" else (-sine, cosine)


def _slope_in_order(v: Array, z: Array, shift: Array, *, kind: Kind, times: int) -> Array:
    return slope(functools.partial(_formula, kind=kind, times=times))(v, z, shift)


def _slope_in_argument(v: Array, z: Array, shift: Array, *, kind: Kind, times: int) -> Array:
    if times < 2:
        return _kernel(v, z, shift, kind=kind, times=times + 1)
    # DLMF 10.6.1 and 10.29.1 have no powers of 1/z that could cancel.
    below, above = (_kernel(v + k, z, shift, kind=kind, times=times) for k in (-1, 1))
    return 0.5 * ((-below if kind == "k" else below) + (above if kind == "i" else -above))


def _formula(v: Array, z: Array, shift: Array, *, kind: Kind, times: int) -> Array:
    """The derivative of so many `times` in z, up to 2."""
    (sign, alpha, beta), size = _connection(v, Complex.of(z), kind), jnp.where(v < 0, -v, v)
    for _ in range(times):
        alpha, beta = _turned(alpha, sign, kind), _turned(beta, sign, kind)
    w = _turned(Complex.of(z), sign, kind)
    value = _sum(size, w, alpha, beta, Complex.of(shift), zeros(v), False, times)
    return piecewise((z == 0, _at_zero(size, alpha, beta, times)), otherwise=value).array


_kernel = differentiable(
    (_slope_in_order, _slope_in_argument, lambda *args, **static: _kernel(*args, **static))
)(_formula)


def _at_zero(v: Array, alpha: Complex, beta: Complex, times: int) -> Complex:
    """K outweighs I, whose series starts at w^v."""

    def infinite(factor: Complex) -> Complex:
        return jax.tree.map(lambda part: jnp.where(part == 0, 0, part * math.inf), factor)

    return piecewise(
        (beta.size > 0, infinite(beta * (-1.0) ** times)),
        ((v > times) | (v == jnp.floor(v)), alpha * equation.at_zero(v, times, -1)),
        otherwise=infinite(alpha * math.prod(v - k for k in range(times))),
    )


def _turned(z: Complex, sign: Array, kind: Kind) -> Complex:
    """z times dw/dz, which is ±1 for the modified functions and ±i for the others."""
    return (z if kind in ("i", "k") else z.times_i) * sign


def _connection(v: Array, z: Complex, kind: Kind) -> tuple[Array, Complex, Complex]:
    """The sign of dw/dz, α and β."""
    size, side = jnp.where(v < 0, -v, v), jnp.copysign(jnp.ones_like(z.imag), z.imag)
    if kind in ("i", "k"):
        # DLMF 10.34.1–2, and 10.27.2 for a negative order
        turns = jnp.where(z.real < 0, side, 0)
        turn = Complex(cospi(turns * size), sinpi(turns * size))
        of_k = Complex(zeros(turns), -math.pi * turns), Complex(turn.real, -turn.imag)
        if kind == "i":
            weight = -2 / math.pi * reflection(v, "j")[1]
            of_k = turn + of_k[0] * weight, of_k[1] * weight
        return jnp.where(z.real < 0, -1, jnp.ones_like(side)), *of_k
    # The function is a·J + b·Y at the order |v|.
    of_j, of_y = {"j": (1, 0), "y": (0, 1), "h1": (1, 1j), "h2": (1, -1j)}[kind]
    a, b = (
        Complex(of_j * j + of_y.real * y, of_y.imag * y)
        for j, y in zip(reflection(v, "j"), reflection(v, "y"), strict=True)
    )
    turn = Complex(cospi(0.5 * size), side * sinpi(0.5 * size))
    beta = b * Complex(turn.real, -turn.imag) * (-2 / math.pi)
    return -side, (a + b.times_i * side) * turn, beta


def _sum(
    v: Array,
    w: Complex,
    alpha: Complex,
    beta: Complex,
    shift: Complex,
    twos: Array,
    is_half_whole: bool,
    times: int = 0,
) -> Complex:
    """α·Iᵥ(w) + β·Kᵥ(w) or a derivative (DLMF 10.29.2, 10.25.1), times exp(shift)·2^twos.

    Each order up, and each derivative, is multiplied by `unit`, which is near a small w.
    """
    is_known = (v <= HIGHEST_ORDER) & (w.size < math.inf)
    steps = jnp.where(is_known, jnp.floor(v) if is_half_whole else nearest_integer(v), 0)
    mu, (unit, unit_twos), rate = v - steps, unit_below(w.size), _rate(w)
    start, exponent = _first_two(mu, steps, w, rate, unit, is_half_whole)
    k, k_twos = _recurrence(start, mu, zeros(v), 1, steps, rate, unit)
    k_twos -= steps * unit_twos

    is_needed = is_known & (alpha.size > 0)
    (i_value, i_above), i_twos, of_k = _first_kind(v, mu, w, k, k_twos, is_needed, is_half_whole)
    beta += alpha * of_k

    # Each part comes with the power of `unit` that it lacks.
    r = 0.5 * rate
    i_parts, k_part = [
        ([(i_value, 0)], k.older),
        ([(r * i_value * v, -1), (i_above, 1)], r * k.older * v - k.newer),
        (
            [(r * r * i_value * (v * (v - 1)), -2), (i_value - r * i_above, 0)],
            r * (r * k.older * (v * (v - 1)) + k.newer) + k.older * (unit * unit),
        ),
    ][times]
    value = _value(beta * k_part, shift + exponent, twos + k_twos - times * unit_twos)
    for part, power in i_parts:
        value += _value(alpha * part, shift - exponent, twos + i_twos + power * unit_twos)
    return jax.tree.map(lambda part: jnp.where(is_known, part, math.nan), value)


def _rate(w: Complex) -> Complex:
    """2/w, times `unit`."""
    return (w * (0.5 / unit_below(w.size)[0])).reciprocal


def _first_kind(
    v: Array, mu: Array, w: Complex, k: _Pair, k_twos: Array, is_needed: Array, is_half_whole: bool
) -> tuple[tuple[Complex, Complex], Array, Complex]:
    """Iᵥ and Iᵥ₊₁/unit, their power of two, and the multiple of K that is still to be added.

    For a large w, Iᵥ(w) = ±(i/π)·(exp(±iπv)·Kᵥ(w) − Kᵥ(w·exp(∓iπ))), and this is the second part.
    """
    size, rate, (unit, _) = _modulus(w), _rate(w), unit_below(w.size)
    # The recurrence at −w magnifies an error by about exp(damping·v²).
    damping = w.real / size / size
    is_large = (size > _LARGE) & (v < 0.9 * size) & (damping * v * v < 2)
    above = orders_above(v, size, damping)
    terms = jnp.where(is_large, _TERMS_IF_LARGE * (not is_half_whole), zeros(v))
    one = Complex(jnp.ones_like(size), zeros(size))
    start, base, offset, direction, count, signed_rate = piecewise(
        (is_large, (_reduced_pair(mu, -w, terms), mu, 0.0, one.real, v - mu, -rate)),
        otherwise=(_Pair(one * 0.0, one), v, above + 1, -1.0, above, rate),
    )
    count = jnp.where(is_needed, nearest_integer(count), 0)
    i, twos = _recurrence(start, base, offset, direction, count, signed_rate, unit)
    wronskian = i.newer * k.newer + i.older * k.older * (unit * unit)
    value, above_it, factor, twos = piecewise(
        (is_large, (i.older, i.newer, _over_root(w) * (2 * math.pi) ** -0.5, twos)),
        otherwise=(i.newer, i.older, 0.5 * rate * wronskian.reciprocal, -k_twos),
    )
    side = jnp.where(is_large, jnp.sign(w.imag), 0)
    of_k = Complex(-side * side * sinpi(v), side * cospi(v)) * (1 / math.pi)
    return (factor * value, factor * above_it), twos, of_k


def _first_two(
    mu: Array, steps: Array, w: Complex, rate: Complex, unit: Array, is_half_whole: bool
) -> tuple[_Pair, Complex]:
    """K at μ and μ + 1 over the exponential of the second result."""
    root, size = _over_root(w) * math.sqrt(math.pi / 2), _modulus(w)
    if is_half_whole:
        return _Pair(root, root * (unit + 0.5 * rate)), -w
    # After k ratios the error is about exp(−2·√(k·(|w| + Re w))).
    count = jnp.ceil(_DEPTH(mu) ** 2 / 4 / (size + w.real)) + 10
    far = [root * part for part in _reduced_pair(mu, w, jnp.where(size >= 2, count, 0))]
    args = mu.astype(w.array.dtype), steps, (math.log(2) - w.log).array, (w.square * 0.25).array
    first, second, exponent = map(Complex.of, temme.first_two(*args))
    near = [first, second * rate, exponent]
    first, second, exponent = piecewise((size < 2, near), otherwise=[*far, -w])
    return _Pair(first, second), exponent


def _modulus(w: Complex) -> Array:
    return jnp.abs(w.array)


def _reduced_pair(mu: Array, w: Complex, count: Array) -> _Pair:
    """K at μ and μ + 1 over √(π/2w)·exp(−w), from `count` ratios of U(μ + ½ + k, 2μ + 1, 2w).

    With aₖ = (k − ½)² − μ², they are rₖ = aₖ/(2w + 2k − rₖ₊₁), and their sum is sₖ = 1 + rₖ·sₖ₊₁/k.
    Both are kept over one denominator, and each level is multiplied by a `unit`.
    """

    def step(state: tuple[Complex, ...], turn: Array) -> tuple[Complex, ...]:
        (ratio, total, below), k = state, count + 1 - turn
        a = (k - 0.5 - mu) * (k - 0.5 + mu) * unit
        next_below = (twice + k * (2 * unit)) * below - ratio
        return below * (a * unit), next_below + total * (a / k), next_below

    # Beyond this size the ratios are lost in the rounding of 1.
    near = jax.tree.map(lambda part: jnp.clip(part, -(2.0**56), 2.0**56), w)
    unit, one = unit_for(2 * near.size + count), Complex(jnp.ones_like(w.real), zeros(w.real))
    twice = near * (2 * unit)
    start: tuple[Complex, ...] = one * 0.0, one, one
    (ratio, total, below), _ = climb(step, start, count, _MOST_STEPS, stride=8)
    first, ratio = below * total.reciprocal, ratio * below.reciprocal * (1 / unit)
    return _Pair(first, first * (1 + ((mu + 0.5) - ratio) * w.reciprocal))


def _recurrence(
    start: _Pair,
    base: Array,
    offset: Array,
    direction: Array | int,
    count: Array,
    rate: Complex,
    unit: Array,
) -> tuple[_Pair, Array]:
    """DLMF 10.29.1 at the orders base + offset ± 1, 2, …: upwards for K, and downwards for I."""

    def step(pair: _Pair, k: Array) -> _Pair:
        order = base + (offset + direction * k)
        return _Pair(pair.newer, rate * pair.newer * order + pair.older * (unit * unit))

    return climb(step, start, count, _MOST_STEPS, stride=4)


def _over_root(z: Complex) -> Complex:
    return Complex.of(jnp.sqrt(z.array)).reciprocal


def _value(mantissa: Complex, exponent: Complex, twos: Array) -> Complex:
    turned = mantissa * rotation(exponent.imag, zeros(twos))
    return jax.tree.map(lambda part: Scaled(part, exponent.real, twos).value, turned)
