"""Numbers far outside the float range, such as a power over a factorial."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array

from jaxspecial._numerics.double_word import DoubleWord, widened
from jaxspecial._numerics.exponential import expm1, times_exp
from jaxspecial._numerics.floats import (
    mantissa_and_exponent,
    nearest_integer,
    power_of_two,
    times_power_of_two,
)
from jaxspecial._numerics.limits import product
from jaxspecial._numerics.regions import piecewise
from jaxspecial._numerics.tables import LN2
from jaxspecial._xla.arithmetic import exp, log


@jax.tree_util.register_dataclass
@dataclass(frozen=True)
class Scaled:
    """mantissa·exp(exponent)·2^twos. The exponent of a `value` may be a DoubleWord.

    An array that multiplies or divides it gives up its binary exponent to `twos`, exactly. So no
    product leaves the range, and `value` and `log` do only when their results do.
    """

    mantissa: Array
    exponent: Any
    twos: Array

    @staticmethod
    def of(x: Array, twos: Array | None = None) -> Scaled:
        mantissa, own = mantissa_and_exponent(x)
        return Scaled(mantissa, jnp.zeros((), x.dtype), own if twos is None else own + twos)

    @staticmethod
    def exp(exponent: Any, times: Array | float = 1.0) -> Scaled:
        """times·exp(exponent). For `log` and products, `times` is within 2⁶⁴ of 1."""
        dtype = jax.tree.leaves(exponent)[0].dtype
        return Scaled(jnp.asarray(times, dtype), exponent, jnp.zeros((), dtype))

    @staticmethod
    def from_wide_log(logged: DoubleWord) -> Scaled:
        """exp(logged) with an exponent of 0, however far it is out of range."""
        twos, (high, low) = nearest_integer(logged.value / math.log(2)), LN2(logged.high)
        rest = (logged - widened(twos) * high - twos * low).value
        return Scaled(exp(rest), jnp.zeros((), rest.dtype), twos)

    @property
    def value(self) -> Array:
        return times_exp(self.mantissa, self.exponent, self.twos)

    @property
    def balanced(self) -> Scaled:
        """The same number, for a `value` whose two powers may each be far out of range."""
        twos = nearest_integer(jnp.clip(self.exponent / math.log(2), -(2.0**20), 2.0**20))
        return Scaled(self.mantissa, self.exponent - math.log(2) * twos, self.twos + twos)

    @property
    def plain_value(self) -> Array:
        """`value`, for an exponent of 0."""
        return times_power_of_two(self.mantissa, self.twos)

    @property
    def log(self) -> Array:
        # A number near 1 is put together first, or the two logarithms would cancel.
        near = jnp.clip(self.twos, -32, 32)
        logged = log(self.mantissa * power_of_two(near))
        return (logged + math.log(2) * (self.twos - near)) + self.exponent

    @property
    def complement(self) -> Array:
        """1 − `value`, with all its digits if the number is a plain exponential."""
        is_plain = (self.mantissa == 1) & (self.twos == 0)
        # 1 − mantissa is then 0, but its derivative may not be.
        nearly_one = self.value * (1 - self.mantissa) - expm1(self.exponent)
        return jnp.where(is_plain, nearly_one, 1 - self.value)

    @property
    def reciprocal(self) -> Scaled:
        return Scaled(1 / self.mantissa, -self.exponent, -self.twos)

    def times(self, rate: Array) -> Array:
        """The value times a rate of change. An underflow outweighs a rate that is not finite."""
        return self._with_mantissa(product(self.mantissa, rate))

    def slope(self, change: Scaled, per: Array | float = 1.0) -> Array:
        """The derivative of `value`, given the `change` of each field `per` step."""
        return self._with_mantissa(
            (change.mantissa + product(self.mantissa, change.exponent)) / per
        )

    def derivative(self, change: Scaled) -> Scaled:
        """The same as a number that can be differentiated again."""
        return Scaled(change.mantissa + self.mantissa * change.exponent, self.exponent, self.twos)

    def log_slope(self, change: Scaled) -> Array:
        return change.mantissa / self.mantissa + change.exponent

    def __mul__(self, other: Scaled | Array) -> Scaled:
        other = other if isinstance(other, Scaled) else Scaled.of(other)
        return Scaled(
            self.mantissa * other.mantissa, self.exponent + other.exponent, self.twos + other.twos
        )

    def __truediv__(self, other: Scaled | Array) -> Scaled:
        other = other if isinstance(other, Scaled) else Scaled.of(other)
        return Scaled(
            self.mantissa / other.mantissa, self.exponent - other.exponent, self.twos - other.twos
        )

    def __add__(self, other: Scaled) -> Scaled:
        """For two numbers from `exp`."""
        swap = other.exponent > self.exponent
        large, small = piecewise((swap, (other, self)), otherwise=(self, other))
        part = small.mantissa * exp(small.exponent - large.exponent)
        mantissa = large.mantissa + jnp.where(small.exponent == -math.inf, 0, part)
        return Scaled.exp(large.exponent, mantissa)

    def _with_mantissa(self, mantissa: Array) -> Array:
        smallest = math.log(jnp.finfo(mantissa.dtype).tiny)
        lost = ~jnp.isfinite(mantissa) & (self.exponent < smallest)
        return jnp.where(lost, 0, times_exp(mantissa, self.exponent, self.twos))
