"""A path from the real axis to a point above it, on which no solution outgrows another.

The two solutions of an `Equation` go as exp(∫λ±), where p·λ² + (c − σx)·λ = Πaᵢ. Their ratio keeps
its size on a curve along which (λ₊ − λ₋)·dx is imaginary, an anti-Stokes line. On a straight path
it may rise and fall again by many powers of ten, and a rounding error with it.

The line is traced back from the point in a few long steps. Its corners are kept, to be visited in
the other order.
"""

from typing import NamedTuple

import jax.numpy as jnp
from jax import Array

from jaxspecial._hypergeometric.equation import Equation
from jaxspecial._numerics import Complex, exp, iterate, log, piecewise, sqrt, zeros

MOST_CORNERS = 10
# Of the logarithm of the two solutions' ratio.
_MOST_STRAY = 1.5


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


class Local(NamedTuple):
    """The `gap` is ±(λ₊ − λ₋), times the `distance` to the nearest singular point.

    `airy` is the cube root of how fast its square changes. It takes over at a turning point.
    """

    distance: Array
    gap: Complex
    airy: Array


class Path(NamedTuple):
    """The offsets of its corners, of which the first `used` lead from the axis to the point."""

    corners: tuple[Complex, ...]
    used: Array

    def corner(self, index: Array) -> Complex:
        cases = ((index == i, corner) for i, corner in enumerate(self.corners))
        return piecewise(*cases, otherwise=self.corners[-1])


class _Walk(NamedTuple):
    here: Place
    local: Local
    heading: Complex
    path: Path


def traced(equation: Equation, end: Place, is_wanted: Array) -> tuple[Array, Path]:
    """The offset at which it leaves the real axis, left of any cut; and the rest of it.

    One way along the line may lead to the cut, or to infinity. Then the other way is tried.
    Beside a turning point both may lead to the cut, and the path then goes round 1.
    """

    def is_aloft(walk: _Walk) -> Array:
        distance, gap, _ = walk.local
        is_low = walk.here.offset.imag * (3 + jnp.abs(gap.imag)) <= 2 * distance
        return is_wanted & ~(is_low & _is_left(equation, walk.here))

    def step(state: tuple[_Walk, Array]) -> tuple[_Walk, Array]:
        is_spent = state[0].path.used == MOST_CORNERS
        turned = first._replace(heading=-first.heading)
        walk = piecewise((is_spent, turned), otherwise=state[0])
        walk = _further(equation, walk)
        return walk, is_aloft(walk)

    one = jnp.ones_like(end.origin)
    local = local_gap(equation, end)
    first = _Walk(
        end,
        local,
        _along(local.gap, _usual_way(equation, end)),
        Path((end.offset,) * MOST_CORNERS, one),
    )
    walk, _ = iterate(step, (first, is_aloft(first)), lambda state: state[1], 2 * MOST_CORNERS - 2)
    foot, path = walk.here.x.real, walk.path
    if equation.is_gauss:
        foot, path = piecewise(
            (_is_left(equation, walk.here), (foot, path)), otherwise=_round_one(end)
        )
        foot = jnp.minimum(foot, 1 - jnp.finfo(foot.dtype).epsneg)
    return foot - end.origin, path


def _round_one(end: Place) -> tuple[Array, Path]:
    """Two chords of a circle round 1, and the x where they start."""
    radius = end.to_one.modulus
    middle = (-end.to_one).root.times_i * sqrt(radius) + (1 - end.origin)
    return 1 - radius, Path((middle, *[end.offset] * (MOST_CORNERS - 1)), 2 + zeros(radius))


def _further(equation: Equation, walk: _Walk) -> _Walk:
    """A step of the midpoint rule. It stops at the axis, but keeps clear of the cut."""
    distance, gap, airy = walk.local
    # Up to a turning point, and through its Airy zone.
    length = distance * jnp.minimum(0.7, gap.norm / airy**3 + 0.5 / airy)
    # At a turning point the line forks.
    hint = walk.heading + _usual_way(equation, walk.here) * 0.3
    start = _along(gap, hint)
    turn = _along(local_gap(equation, walk.here.moved(start * (0.5 * length))).gap, hint) - start
    # The chord strays from the line by a quarter of its length times the turn.
    stray = 0.25 * gap.moderate_modulus * (length / distance) * turn.moderate_modulus
    share = sqrt(_MOST_STRAY / jnp.maximum(stray, _MOST_STRAY))
    heading, length = start + turn * share, length * share
    there = walk.here.moved(heading * length)
    clearance = 0.5 * length / (1 + gap.moderate_modulus * (length / distance))
    height = jnp.maximum(there.offset.imag, jnp.where(_is_left(equation, there), 0, clearance))
    corner = Complex(there.offset.real, height)
    path = Path((corner, *walk.path.corners[:-1]), walk.path.used + 1)
    there = Place(there.origin, corner)
    return _Walk(there, local_gap(equation, there), heading, path)


def _usual_way(equation: Equation, place: Place) -> Complex:
    """To the axis: round 1, or else downwards."""
    down = Complex(zeros(place.origin), -jnp.ones_like(place.origin))
    return -place.to_one.times_i * (1 / place.to_one.modulus) if equation.is_gauss else down


def _is_left(equation: Equation, place: Place) -> Array:
    return (place.to_one.real > 0) | (not equation.is_gauss)


def _along(gap: Complex, hint: Complex) -> Complex:
    """The direction of the anti-Stokes line that is nearer to the hint."""
    direction = Complex(gap.imag, gap.real) * (1 / gap.moderate_modulus)
    return direction.negated_where(direction.real * hint.real + direction.imag * hint.imag < 0)


def local_gap(equation: Equation, place: Place) -> Local:
    """p²·(λ₊ − λ₋)² is a quadratic in x, here with Langer's corrections.

    Each difference of exponents is raised to at least 1, so that a line goes round a singular point
    and not into it.
    """
    (distance, over_p), c = place.scales(equation), equation.below
    at_zero, x = (c - 1) ** 2 + 1, place.x * over_p
    if equation.is_gauss:
        (a, b), rest = equation.above, place.to_one * over_p
        leading, at_one = (a - b) ** 2 + 1, (c - a - b) ** 2 + 1
        linear = at_one - leading - at_zero
        square = over_p * (rest * at_zero + x * at_one) - x * rest * leading
    else:
        leading, linear = jnp.ones_like(c), 4 * equation.above[0] - 2 * c
        square = x * (x + over_p * linear) + over_p.square * at_zero
    change = (over_p * distance * (x * (2 * leading) + over_p * linear)).moderate_modulus
    # Round arguments may be just at a turning point, where a gap of 0 would have no direction.
    return Local(distance, (square + 1e-12).root, exp(log(change + 0.01) / 3))
