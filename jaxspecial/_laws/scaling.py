"""The law of scale·X, from that of X at z = x/scale.

That z may be far out of range while the result is not. A law with a `power_law` is then evaluated
near the edge of the range, and continued by it.

The kernels take x, then what the standard law's formulas close over, and the scale last.
"""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np
from jax import Array

from jaxspecial._core import closed, differentiable, slope
from jaxspecial._laws.distribution import Distribution, as_float
from jaxspecial._laws.tails import continued
from jaxspecial._laws.transforms import shifted
from jaxspecial._numerics import (
    ByPrecision,
    Scaled,
    exp,
    log,
    product,
    quotient,
    rounded,
    times_power_of_two,
    wide_log,
    zeros,
)
from jaxspecial._numerics.floats import from_bits, held, to_bits

_EDGE = ByPrecision(2.0**100, 2.0**990)


def located(law: Distribution, loc: Any, scale: Any) -> Distribution:
    """Of loc + scale·X."""
    return shifted(scaled(law, scale), loc)


def scaled(law: Distribution, scale: Any) -> Distribution:
    if isinstance(scale, int) and scale == 1:
        return law
    scale = as_float(scale)
    return replace(
        law,
        is_valid=law.is_valid & (scale > 0),
        support=tuple(_stretched(end, scale) for end in law.support),
        is_empty=lambda x: _is_empty(law, x, scale),
        log_density=lambda x: _log_density(law, x, scale),
        density=lambda x: _density(law, x, scale),
        probability=lambda x, side, logged: _probability(law, x, scale, side, logged),
        quantile=lambda q, side: _stretched(law.quantile(q, side), scale),
        mean=lambda: _stretched(law.mean(), scale),
        median=lambda: scale * law.middle(),
        variance=lambda: _stretched(_stretched(law.var(), scale), scale),
        deviation=lambda: _stretched(law.std(), scale),
        entropy=lambda: law.entropy() + log(scale),
        kink=scale * law.kink,
        power_law=None,
        elasticity=None,
    )


def _stretched(z: Any, scale: Array) -> Array:
    """An infinity has no slope in the scale."""
    return jnp.where(jnp.isinf(z), z, scale * z)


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


def _end_of_density(law: Distribution) -> float | None:
    """Where its power law goes to, unless the density is flat there."""
    is_flat = not law.power_law or (isinstance(law.power_law[1], int) and law.power_law[1] == 1)
    return None if is_flat else law.power_law.to


def _is_empty(law: Distribution, x: Array, scale: Array) -> Array:
    return law.is_empty(_Standardised.of(x, scale, _end_of_density(law)).z) | (scale == math.inf)


def _log_density(law: Distribution, x: Array, scale: Array) -> Array:
    def formulas(z: Array) -> tuple[Any, ...]:
        exponent = law.power_law and as_float(law.power_law.exponent)
        return as_float(law.log_density(z)), law.elasticity and law.elasticity(z), exponent

    standard, others = closed(formulas, x)
    return _scaled_log_density(x, *others, scale, standard=standard, to=_end_of_density(law))


def _log_density_formula(x: Array, *rest: Array, standard: Any, to: float | None) -> Array:
    *others, scale = rest
    at = _Standardised.of(x, scale, to)
    logged, _, exponent = standard(at.z, *others)
    if to is None:
        return logged - log(scale)
    # With a small shape, the first two terms may cancel.
    log_scale = wide_log(scale)
    return rounded(logged - log_scale.high) + (at.log_of_power(exponent - 1) - log_scale.low)


def _log_density_slopes(x: Array, *rest: Array, standard: Any, to: Any) -> tuple[Array, ...]:
    *others, scale = rest
    z, twos = _Standardised.of(x, scale, to)
    (_, elasticity, exponent), rate = standard(z, *others), slope(standard)(z, *others)[0]
    per_scale = quotient(1.0, scale)
    in_x = rate * per_scale
    if to is not None:
        # Where the power law holds, the slope in z may be out of range.
        is_far = twos != 0 if to else (twos != 0) | jnp.isinf(rate) & (z < 0.5)
        in_x = jnp.where(is_far & (exponent != 1), quotient(exponent - 1, x), in_x)
    elasticity = 1 + product(z, rate) if elasticity is None else elasticity
    in_others = _in_others(_log_density_formula, x, *rest, standard=standard, to=to)
    return in_x, *in_others, -elasticity * per_scale


_scaled_log_density = differentiable(_log_density_slopes, symmetric=True)(_log_density_formula)


def _in_others(formula: Any, *args: Array, **static: Any) -> list[Array]:
    return [
        slope(lambda *args: formula(*args, **static), i)(*args)
        if args[i].dtype == args[0].dtype
        else zeros(args[0])
        for i in range(1, len(args) - 1)
    ]


def _density(law: Distribution, x: Array, scale: Array) -> Array:
    """Inside the support its slopes follow the logarithm's, which stay in range at any scale."""
    at, logged = _Standardised.of(x, scale, _end_of_density(law)), _log_density(law, x, scale)
    if law.density:
        standard = law.density(at.z)
        is_in_range = (at.twos == 0) & (standard > 0) & (standard < math.inf)
        value = jnp.where(is_in_range, standard / scale, exp(logged))
    else:
        fall = at.log_of_power(law.power_law.exponent - 1) if law.power_law else 0
        value = (Scaled.exp(as_float(law.log_density(at.z) + fall)) / scale).value
    is_zero = _is_empty(law, x, scale) | (value == 0)
    inside = jnp.where(is_zero, 0, _exponential(logged, held(value)))
    if not law.density:
        return inside
    is_end = (at.z == law.support[0]) | (at.z == law.support[1])
    return jnp.where(is_end & ~jnp.isinf(at.z), quotient(standard, scale), inside)


@differentiable(lambda logged, value: (_exponential(logged, value), zeros(value)))
def _exponential(logged: Array, value: Array) -> Array:
    """exp(logged), whose `value` is known with more digits."""
    return value


def _probability(law: Distribution, x: Array, scale: Array, side: int, logged: bool) -> Array:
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
    return standard(_Standardised.of(x, rest[-1], to).z, *rest[:-1])


def _quotient_slopes(x: Array, *rest: Array, standard: Any, to: Any) -> tuple[Array, ...]:
    """Along log z, as z's own slopes may be out of range."""
    *others, scale = rest
    z, twos = _Standardised.of(x, scale, to)
    rate = slope(standard)(z, *others)
    in_log_z = jnp.where(jnp.isinf(z) | (z == 0) & jnp.isinf(rate), 0, z * rate)
    in_others = _in_others(_quotient_formula, x, *rest, standard=standard, to=to)
    return jnp.where(twos == 0, rate / scale, z * rate / x), *in_others, -in_log_z / scale


_at_quotient = differentiable(_quotient_slopes)(_quotient_formula)
