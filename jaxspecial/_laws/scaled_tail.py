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
from jaxspecial._laws.distribution import Distribution, as_float
from jaxspecial._laws.tails import continued
from jaxspecial._numerics import ByPrecision, exp, product, quotient, times_power_of_two, zeros
from jaxspecial._numerics.floats import from_bits, to_bits

_EDGE = ByPrecision(2.0**100, 2.0**990)


def scaled_tail(law: Distribution, x: Array, scale: Array, side: int, logged: bool) -> Array:
    standard, others = closed(lambda z: law.probability(z, side, logged), x)
    to, exponent = law.power_law or (None, 0)
    # At a whole exponent, the outer tail underflows with z, and only its logarithm goes on.
    if isinstance(exponent, int) and not (logged and (to or side > 0)):
        to = None
    tail = _at_quotient(x, *others, scale, standard=standard, to=to)
    if to is None:
        return tail
    at = _Standardised.of(x, scale, to)
    is_outer, fall = side * (at.z if to else -1) < 0, at.log_of_power(exponent)
    if isinstance(exponent, int):
        return jnp.where(is_outer, tail + fall, tail * exp(fall)) if to else tail + fall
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
        edge = scale * _EDGE(x) if to else scale / _EDGE(x)
        twos = (to_bits(jnp.abs(x) if to else x) - to_bits(edge)) >> jnp.finfo(x.dtype).nmant
        is_far = (twos > 0) & (jnp.abs(x) < math.inf) if to else (twos < 0) & (x > 0)
        twos = jnp.where(is_far, twos, 0)
        return _Standardised(quotient(_without_twos(x, twos), scale), twos)

    def log_of_power(self, exponent: Any) -> Array:
        """log (2^twos)^exponent."""
        twos = self.twos.astype(np.int32).astype(self.z.dtype)
        return product(twos, as_float(math.log(2) * exponent))


@differentiable(lambda x, twos: (times_power_of_two(jnp.ones_like(x), -twos), zeros(x)))
def _without_twos(x: Array, twos: Array) -> Array:
    return from_bits(to_bits(x) - (twos << jnp.finfo(x.dtype).nmant))
