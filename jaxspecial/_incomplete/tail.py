"""One tail of a distribution, and the probabilities and slopes that follow from it."""

import math
from collections.abc import Callable
from typing import NamedTuple

import jax.numpy as jnp
from jax import Array

from jaxspecial._core import differentiable, value_and_slope
from jaxspecial._numerics import (
    ByPrecision,
    Scaled,
    big_o,
    known_exp,
    log1p,
    piecewise,
    product,
    quotient,
    undefined,
)

LOWER, UPPER = 1, -1
_TINY_SHAPE, _TINY_SHAPE_FACTOR = ByPrecision(2.0**-80, 2.0**-900), ByPrecision(2.0**40, 2.0**100)


class Slopes(NamedTuple):
    """Of a tail's mass, and of its logarithm. Either would cancel if found from the other."""

    of_mass: Array
    of_log: Array


class Tail(NamedTuple):
    """The mass on one `side` of a point.

    So that its complement keeps its digits, the mass is under about 0.85, or has a mantissa of 1.
    Its `elasticity` is |d log mass/d log x|; for the beta distribution, in logit x.
    """

    side: Array
    mass: Scaled
    elasticity: Array

    @staticmethod
    def empty(side: Array) -> "Tail":
        infinity = jnp.full_like(side, math.inf)
        return Tail(side, Scaled.exp(-infinity), infinity)

    @staticmethod
    def undefined(*args: Array) -> "Tail":
        nan = undefined(*args)
        return Tail(nan, Scaled.exp(nan, nan), nan)

    def mass_on(self, side: Array | int) -> Scaled:
        other = Scaled.exp(jnp.zeros_like(self.side), self.mass.complement)
        return piecewise((self.side == side, self.mass), otherwise=other)

    def probability(self, side: Array | int, logged: bool) -> Array:
        own, mass, complement = self.side == side, self.mass.value, self.mass.complement
        if not logged:
            return jnp.where(own, mass, complement)
        return jnp.where(~own & (mass < 0.5), log1p(-mass), self.mass_on(side).log)

    def slope(self, slopes: Slopes, side: Array | int, logged: bool) -> Array:
        """The derivative of `probability`."""
        own, of_mass = self.side == side, slopes.of_mass
        if not logged:
            return jnp.where(own, of_mass, -of_mass)
        other = jnp.where(jnp.isinf(of_mass), of_mass, of_mass / self.mass.complement)
        return jnp.where(own, slopes.of_log, -other)

    def slope_in_x(self, density: Array, hazard: Array, side: int, logged: bool) -> Array:
        """`hazard` is the density over the mass."""
        # A product with the side would make NaN of the slope of an infinite density.
        slopes = (jnp.where(self.side == LOWER, rate, -rate) for rate in (density, hazard))
        return self.slope(Slopes(*slopes), side, logged)

    def starting_as(self, at_end: Array, mass: Array) -> "Tail":
        """At an end where the density is finite, the mass is 0 but has the slope of `mass`."""
        return piecewise(
            (at_end, self._replace(mass=Scaled.exp(0 * mass, mass + big_o(mass, 2)))),
            otherwise=self,
        )

    def elasticity_on(self, side: Array | int) -> Array:
        other = product(self.mass.value, self.elasticity) / self.mass.complement
        return jnp.where(self.side == side, self.elasticity, other)


def certainty(is_one: Array | bool, like: Array, logged: bool) -> Array:
    """A probability of 1 or 0, or its logarithm."""
    return jnp.where(is_one, 0.0 if logged else 1.0, jnp.full_like(like, -jnp.inf if logged else 0))


def side_of(is_lower: Array, like: Array) -> Array:
    return jnp.where(is_lower, LOWER, jnp.full_like(like, UPPER))


def tail_and_slopes(tail_at: Callable[..., Tail], shape: Array, x: Array) -> tuple[Tail, Slopes]:
    """With its derivatives in the shape."""
    tail, change = value_and_slope(tail_at, (shape, x), 0)
    return tail, Slopes(tail.mass.slope(change.mass), tail.mass.log_slope(change.mass))


def has_slope_in(shape: Array) -> Array:
    """Beyond this size the slope's terms in 1/shape underflow, and it is NaN."""
    return (shape < 2.0**-8 / jnp.finfo(shape.dtype).tiny) | (shape == math.inf)


def tiny_shape_factor(shape: Array) -> Array:
    """A factor for a shape near underflow, and so for the tail that is in proportion to it."""
    return jnp.where(shape < _TINY_SHAPE(shape), _TINY_SHAPE_FACTOR(shape), jnp.ones_like(shape))


def just_above_zero(shape: Array, allowed: Array | bool) -> tuple[Array, Callable[[Array], Array]]:
    """A shape of 0 has the slopes of one just above.

    The function scales that one's density, which is in proportion to the shape, back to 0.
    """
    moved, step = (shape == 0) & allowed, float(jnp.finfo(shape.dtype).eps) ** 2
    return (
        jnp.where(moved, shape + step, shape),
        lambda density: jnp.where(moved, shape / step * density, density),
    )


def outer_tail(is_lower: Array, mass: Scaled) -> Tail:
    """With no elasticity. Far out its factor does not count, and may have underflowed."""
    mass = piecewise((mass.exponent < -(2.0**70), Scaled.exp(mass.exponent)), otherwise=mass)
    return Tail(side_of(is_lower, mass.mantissa), mass, jnp.zeros_like(mass.mantissa))


class Outer(NamedTuple):
    """A tail of unit·total that is not near 1, and its slope in each argument over that unit."""

    is_lower: Array
    unit: Scaled
    total: Array
    slopes: tuple[Array, ...]

    @property
    def tail(self) -> Tail:
        return outer_tail(self.is_lower, self.unit * self.total)


def probability_of(
    outer: Callable[..., Outer], log_density: Callable[..., Array] | None = None
) -> Callable[..., Array]:
    """The kernel of either tail, which also takes a `side` and `logged`.

    A `log_density` in the last argument gives second derivatives that the unit's would cancel.
    """

    def slopes(*args: Array, side: int, logged: bool) -> tuple[Array, ...]:
        found = outer(*args)
        of_mass = [found.unit.times(each) for each in found.slopes]
        if log_density:
            of_mass[-1] = known_exp(log_density(*args), of_mass[-1])
        both = map(Slopes, of_mass, (quotient(each, found.total) for each in found.slopes))
        return tuple(found.tail.slope(each, side, logged) for each in both)

    @differentiable(slopes, symmetric=True)
    def probability(*args: Array, side: int, logged: bool) -> Array:
        return outer(*args).tail.probability(side, logged)

    return probability
