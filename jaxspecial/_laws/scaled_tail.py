"""A tail of scale·X, from that of X at z = x/scale.

That z may be far out of range while the tail is not. A law with a `power_law` is then evaluated
near the edge of the range, and continued by it.
"""

import math
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np
from jax import Array

from jaxspecial._core import closed, differentiable, slope
from jaxspecial._incomplete.tail import LOWER
from jaxspecial._laws.distribution import Distribution, as_float
from jaxspecial._laws.tails import continued
from jaxspecial._numerics import ByPrecision, exp, product, quotient, times_power_of_two, zeros
from jaxspecial._numerics.floats import from_bits, to_bits

_EDGE = ByPrecision(2.0**100, 2.0**990)


def scaled_tail(law: Distribution, x: Array, scale: Array, side: int, logged: bool) -> Array:
    standard, others = closed(lambda z: law.probability(z, side, logged), x)
    power = law.power_law
    if not (power and power.reaches(side, logged)):
        return _at_quotient(x, *others, scale, standard=standard, to=None)
    tail = _at_quotient(x, *others, scale, standard=standard, to=power.to)
    at = _Standardised.of(x, scale, power.to)
    fall = at.log_of_power(power.exponent)
    is_outer = side == LOWER if power.to == 0 else side * x < 0
    if power.is_linear:
        return jnp.where(is_outer, tail + fall, tail * exp(fall))
    return continued(tail, fall, is_outer, logged)


def _quotient_formula(x: Array, *rest: Array, standard: Any, to: float | None) -> Array:
    """After x comes what `standard` closes over, and the scale is last."""
    return standard(_Standardised.of(x, rest[-1], to).z, *rest[:-1])


def _quotient_slopes(x: Array, *rest: Array, standard: Any, to: Any) -> tuple[Array, ...]:
    """Along log z, as z's own slopes may be out of range."""
    *others, scale = rest
    z, twos = _Standardised.of(x, scale, to)
    rate = slope(standard)(z, *others)
    in_log_z = jnp.where(jnp.isinf(z) | (z == 0) & jnp.isinf(rate), 0, z * rate)
    in_others = (
        slope(standard, i)(z, *others) if other.dtype == x.dtype else zeros(x)
        for i, other in enumerate(others, 1)
    )
    return jnp.where(twos == 0, rate / scale, z * rate / x), *in_others, -in_log_z / scale


_at_quotient = differentiable(_quotient_slopes)(_quotient_formula)


class _Standardised(NamedTuple):
    """x/scale is z·2^twos."""

    z: Array
    twos: Array

    @staticmethod
    def of(x: Array, scale: Array, to: float | None) -> "_Standardised":
        """For a power law that goes `to` 0 or inf, or None."""
        if to is None:
            return _Standardised(quotient(x, scale), jnp.int32(0))
        if to == 0:
            twos = _octaves(x, scale / _EDGE(x))
            is_far = (twos < 0) & (x > 0)
        else:
            twos = _octaves(jnp.abs(x), scale * _EDGE(x))
            is_far = (twos > 0) & (jnp.abs(x) < math.inf)
        twos = jnp.where(is_far, twos, 0)
        return _Standardised(quotient(_without_twos(x, twos), scale), twos)

    def log_of_power(self, exponent: Any) -> Array:
        """log (2^twos)^exponent."""
        twos = self.twos.astype(np.int32).astype(self.z.dtype)
        return product(twos, as_float(math.log(2) * exponent))


def _octaves(x: Array, edge: Array) -> Array:
    """⌊log₂(x/edge)⌋."""
    return (to_bits(x) - to_bits(edge)) >> jnp.finfo(x.dtype).nmant


@differentiable(lambda x, twos: (times_power_of_two(jnp.ones_like(x), -twos), zeros(x)))
def _without_twos(x: Array, twos: Array) -> Array:
    return from_bits(to_bits(x) - (twos << jnp.finfo(x.dtype).nmant))
