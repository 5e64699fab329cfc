"""A path from the real axis to a point above it, on which no solution outgrows another.

The two solutions of an `Equation` go as exp(∫λ±), where p·λ² + (c − σx)·λ = Πaᵢ. Their ratio keeps
its size on a curve along which (λ₊ − λ₋)·dx is imaginary, an anti-Stokes line. On a straight path it
may rise and fall again by many powers of ten, and a rounding error with it.

The line is traced back from the point in a few long steps. Its corners are kept, to be visited in
the other order.
"""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array

from jaxspecial._hypergeometric.equation import Equation
from jaxspecial._numerics import Complex, iterate, piecewise, zeros

MOST_CORNERS = 10


class Place(NamedTuple):
    """x = origin + offset. The origin is 1 for a point so near it that x would round."""

    origin: Array
    offset: Complex

    @property
    def x(self) -> Complex:
        return self.offset + self.origin

    @property
    def to_one(self) -> Complex:
        return (1 - self.origin) - self.offset

    def moved(self, step: Complex) -> "Place":
        return Place(self.origin, self.offset + step)

    def scales(self, equation: Equation) -> tuple[Array, Complex]:
        """The distance to the nearest singular point, and that over p."""
        if not equation.is_gauss:
            return self.x.modulus, self.x.reciprocal * self.x.modulus
        distance = jnp.minimum(self.x.modulus, self.to_one.modulus)
        return distance, (self.x.reciprocal * distance) * self.to_one.reciprocal


class Path(NamedTuple):
    """The offsets of its corners, of which the first `count` lead from the axis to the point."""

    corners: tuple[Complex, ...]
    count: Array

    def corner(self, index: Array) -> Complex:
        cases = ((index == i, corner) for i, corner in enumerate(self.corners))
        return piecewise(*cases, otherwise=self.corners[-1])


def traced(equation: Equation, end: Place, is_wanted: Array) -> tuple[Array, Path]:
    """The offset at which it leaves the real axis, left of any singular point at 1; and the rest."""

    def is_aloft(state: Any) -> Array:
        here, _, path = state
        distance, gap, _ = _gap(equation, here)
        is_low = here.offset.imag * (2 + jnp.abs(gap.imag)) <= distance
        return is_wanted & (path.count < MOST_CORNERS) & ~(is_low & _is_left(equation, here))

    def step(state: Any) -> Any:
        here, heading, path = state
        distance, gap, bend = _gap(equation, here)
        length = distance * jnp.minimum(0.6, bend)
        heading = _along(gap, heading + 0.25 * _turning(equation, here))
        middle = here.moved(heading * (0.5 * length))
        heading = _along(_gap(equation, middle)[1], heading)
        there = here.moved(heading * length)
        # It stops at the axis, but keeps clear of the cut.
        lift = length / (1 + gap.modulus * (length / distance))
        least = jnp.where(_is_left(equation, there), 0, 0.5 * lift)
        there = Place(
            there.origin, Complex(there.offset.real, jnp.maximum(there.offset.imag, least))
        )
        return there, heading, Path((there.offset, *path.corners[:-1]), path.count + 1)

    one = jnp.ones_like(end.origin)
    start = end, Complex(zeros(one), zeros(one)), Path((end.offset,) * MOST_CORNERS, one)
    here, _, path = iterate(step, start, is_aloft, MOST_CORNERS)
    foot = jnp.where(_is_left(equation, here), here.x.real, 0.5)
    if equation.is_gauss:
        foot = jnp.minimum(foot, 1 - jnp.finfo(foot.dtype).epsneg)
    return foot - end.origin, path


def _is_left(equation: Equation, place: Place) -> Array:
    return (place.to_one.real > 0) | (not equation.is_gauss)


def _turning(equation: Equation, place: Place) -> Complex:
    """Roughly the way to the axis: round the singular point at 1, or else straight down."""
    down = Complex(zeros(place.origin), -jnp.ones_like(place.origin))
    return -place.to_one.times_i * (1 / place.to_one.modulus) if equation.is_gauss else down


def _along(gap: Complex, hint: Complex) -> Complex:
    """The direction of the anti-Stokes line that is nearer to the hint."""
    direction = Complex(gap.imag, gap.real) * (1 / gap.modulus)
    return direction.negated_where(direction.real * hint.real + direction.imag * hint.imag < 0)


def _gap(equation: Equation, place: Place) -> tuple[Array, Complex, Array]:
    """The distance to a singular point; ±(λ₊ − λ₋) times it; and a fit step, in that distance.

    p²·(λ₊ − λ₋)² is a quadratic in x. It has Langer's corrections, and each difference of exponents
    is raised to at least 1, so that a line goes round a singular point and not into it.
    """
    (distance, over_p), c, one = place.scales(equation), equation.below, jnp.ones_like(place.origin)
    constant = (c - 1) ** 2 + 1
    if equation.is_gauss:
        a, b = equation.above
        leading, at_one = (a - b) ** 2 + 1, (c - a - b) ** 2 + 1
        linear = at_one - leading - constant
    else:
        leading, linear = (
            (one, 4 * equation.above[0] - 2 * c) if equation.above else (0 * one, 4 * one)
        )
    scaled = place.x * over_p
    square = scaled * (scaled * leading + over_p * linear) + over_p.square * constant
    if equation.is_gauss:
        # This form is exact at 1.
        rest = place.to_one * over_p
        square = over_p * (rest * constant + scaled * at_one) - scaled * rest * leading
    change = (over_p * distance * (scaled * (2 * leading) + over_p * linear)).modulus
    # Up to a turning point, but at least the width of its Airy zone.
    return distance, square.root, square.modulus / change + jax.lax.cbrt(1 / change)
