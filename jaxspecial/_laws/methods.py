"""SciPy's methods, from a `Distribution`. Each takes it and a point, which a summary ignores."""

import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array

from jaxspecial._core.counts import plain
from jaxspecial._incomplete.tail import LOWER, UPPER
from jaxspecial._laws.distribution import Distribution, as_float
from jaxspecial._laws.tails import steep
from jaxspecial._numerics import FAINT, undefined, unknown_curvature_where

POINT, LEVEL, CONFIDENCE = "point", "level", "confidence"


class Method(NamedTuple):
    """`takes` is the kind of its first argument, if it has one before the parameters."""

    summary: str
    formula: Callable[[Distribution, Any], Any]
    takes: str | None = None

    def checked(self, law: Distribution, point: Any, *parameters: Any) -> Any:
        """NaN for an invalid argument, and so are the derivatives."""
        x = plain(point)
        is_valid = law.is_valid & (~jnp.isnan(x) if self.takes == POINT else (x >= 0) & (x <= 1))
        nan = undefined(*map(plain, parameters), x)
        if self.formula is Distribution.logpdf:
            # One choice for each result, where two would slow every fit.
            elsewhere = jnp.where(is_valid, -math.inf, nan)
            return jnp.where(is_valid & ~law.is_empty(point), law.log_density(point), elsewhere)
        return jax.tree.map(
            lambda value: jnp.where(is_valid, as_float(value), nan), self.formula(law, point)
        )


def _density(law: Distribution, x: Any) -> Array:
    """Where it is in proportion to a shape, its second derivative in that cancels."""
    rests = (unknown_curvature_where(shape < FAINT(shape), shape) for shape in law.proportional_to)
    return sum(rests, law.pdf(x))


def _tail(side: int, logged: bool, law: Distribution, x: Any) -> Array:
    return law.probability(x, side, logged)


def _quantile(side: int, law: Distribution, q: Array) -> Array:
    """It runs infinitely fast towards an infinite end."""
    x = law.quantile(q, side)
    if law.is_discrete:
        return x
    return x + jnp.where(jnp.isinf(x) & (q * (1 - q) == 0), steep(q, side), 0)


def _interval(law: Distribution, confidence: Array) -> tuple[Array, Array]:
    outside = 0.5 * (1 - confidence)
    return law.quantile(outside, LOWER), law.quantile(outside, UPPER)


METHODS = {
    "logpdf": Method("The logarithm of the density", Distribution.logpdf, POINT),
    "pdf": Method("The density", _density, POINT),
    "logpmf": Method("The logarithm of the mass", Distribution.logpdf, POINT),
    "pmf": Method("The mass", _density, POINT),
    "cdf": Method("The lower tail, P(X ≤ x)", functools.partial(_tail, LOWER, False), POINT),
    "sf": Method("The upper tail, P(X > x)", functools.partial(_tail, UPPER, False), POINT),
    "logcdf": Method("The logarithm of P(X ≤ x)", functools.partial(_tail, LOWER, True), POINT),
    "logsf": Method("The logarithm of P(X > x)", functools.partial(_tail, UPPER, True), POINT),
    "ppf": Method("The least x with P(X ≤ x) ≥ q", functools.partial(_quantile, LOWER), LEVEL),
    "isf": Method("The least x with P(X > x) ≤ q", functools.partial(_quantile, UPPER), LEVEL),
    "mean": Method("The mean", lambda law, _: law.mean()),
    "var": Method("The variance", lambda law, _: law.var()),
    "std": Method("The standard deviation", lambda law, _: law.std()),
    "median": Method("The median", lambda law, _: law.middle()),
    "support": Method("The two ends of the support", lambda law, _: tuple(law.support)),
    "interval": Method("The ends of the central interval of that mass", _interval, CONFIDENCE),
    "entropy": Method("The entropy, in nats", lambda law, _: law.entropy()),
}
