"""A distribution's smaller tail, and the probabilities and slopes that follow from it."""

import math
from collections.abc import Callable
from typing import NamedTuple

import jax.numpy as jnp
from jax import Array, lax

from jaxspecial._core.derivatives import value_and_slope
from jaxspecial._core.exponential import scaled_exp
from jaxspecial._core.limits import undefined
from jaxspecial._core.logarithm import log1p

LOWER, UPPER = 1, -1


class Tail(NamedTuple):
    """The mass factor·exp(exponent) on one `side`, at most about 0.85, so its complement is exact.

    `steepness` is the size of the slope of its logarithm in log x, or in logit x for the beta.
    """

    side: Array
    factor: Array
    exponent: Array
    steepness: Array

    @staticmethod
    def empty(side: Array) -> "Tail":
        return Tail(
            side, jnp.ones_like(side), jnp.full_like(side, -math.inf), jnp.full_like(side, math.inf)
        )

    @staticmethod
    def undefined(*args: Array) -> "Tail":
        return Tail(*[undefined(*args)] * 4)

    @property
    def mass(self) -> Array:
        return scaled_exp(self.factor, self.exponent)

    def probability(self, side: Array | int, log: bool) -> Array:
        if log:
            return jnp.where(
                self.side == side, lax.log(self.factor) + self.exponent, log1p(-self.mass)
            )
        return jnp.where(self.side == side, self.mass, 1 - self.mass)

    def slope(self, rate: Array, side: Array | int, log: bool) -> Array:
        """The derivative of `probability`, given that of the logarithm of the mass."""
        mass = self.mass
        change = jnp.where(mass == 0, 0, mass * rate)
        if log:
            return jnp.where(self.side == side, rate, change / (mass - 1))
        return jnp.where(self.side == side, change, -change)

    def steepness_on(self, side: Array | int) -> Array:
        return jnp.where(
            self.side == side, self.steepness, -self.slope(self.steepness, side, log=True)
        )


def side_of(is_lower: Array, like: Array) -> Array:
    return jnp.where(is_lower, LOWER, jnp.full_like(like, UPPER))


def shape_slope(
    tail_of: Callable[..., Tail], args: tuple[Array, ...], index: int, side: Array | int, log: bool
) -> Array:
    """The derivative of `probability` in one shape."""
    tail, change = value_and_slope(tail_of, args, index)
    return tail.slope(change.factor / tail.factor + change.exponent, side, log)


def point_slope(tail: Tail, density: Array, hazard: Array, side: int, log: bool) -> Array:
    """The derivative of `probability` in x. `hazard` is the density over the tail's mass."""
    if log:
        return side * jnp.where(tail.side == side, hazard, density / (1 - tail.mass))
    return side * density
