"""The quantiles of Student's t distribution.

The root of the smaller tail has an absolute error. Near the median, one Newton step on the mass
between 0 and t makes that a relative one.
"""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._incomplete import quantiles, starts
from jaxspecial._incomplete.quantiles import Level
from jaxspecial._incomplete.stdtr import (
    central_series,
    is_central,
    student_tail,
    student_tail_and_slopes,
    upper_tail,
)
from jaxspecial._incomplete.student_density import (
    student_elasticity,
    student_log_density,
    student_log_kernel,
    student_log_peak,
)
from jaxspecial._incomplete.tail import LOWER, UPPER, Tail
from jaxspecial._numerics import big_o, exp, piecewise, quotient

_CENTRAL_FROM = 0.3


@elementwise()
def stdtrit(df: ArrayLike, p: ArrayLike) -> Array:
    """The quantile of Student's t distribution: the t with ``stdtr(df, t)`` = p.

    Args:
        df: The degrees of freedom, above 0. Infinity gives the normal distribution.
        p: The probability, from 0 to 1.

    Returns:
        −inf at p = 0, +inf at p = 1, and NaN outside the domain.

    Bound: 32 ulp, conditioned, for df from 0.3 to 1e15; near the median, 32 ulp outright.

    Method: at most 24 of Halley's steps on the logarithm of the smaller tail; implicit derivatives.

    >>> print(js.stdtrit(10.0, 0.975))
    2.22813...
    """
    return student_quantile(df, p)


def _slopes(df: Array, p: Array) -> tuple[Array, Array]:
    """Implicit: the tail's slope in df, or 1, over its slope in t."""
    t, mass = student_quantile(df, p), Level.of(p, LOWER).mass
    per_mass, per_log_mass, in_df = _per_mass(df, t), _per_log_mass(df, t), _tail_slope(df, t)
    in_df, in_p = piecewise(
        (jnp.isinf(t), (big_o(p, 0), math.inf)),
        (jnp.abs(t) < 1, (per_mass * in_df, per_mass)),
        otherwise=(per_log_mass * in_df, quantiles.per_mass(per_log_mass, mass)),
    )
    return jnp.where((df == math.inf) & ~jnp.isnan(t), 0, in_df), in_p


def _per_mass(df: Array, t: Array) -> Array:
    return exp(-student_log_density(df, t, 1.0))


def _per_log_mass(df: Array, t: Array) -> Array:
    return quotient(jnp.abs(t), student_tail(df, t).elasticity)


def _tail_slope(df: Array, t: Array) -> Array:
    """The upper tail's slope in df; for |t| ≥ 1, divided by the smaller tail's mass."""
    tail, slopes = student_tail_and_slopes(df, t)
    return -tail.side * jnp.where(jnp.abs(t) < 1, slopes.of_mass, slopes.of_log)


@differentiable(_slopes, symmetric=True)
def student_quantile(df: Array, p: Array) -> Array:
    def tail_at(df: Array, t: Array) -> tuple[Tail, Array]:
        return upper_tail(df, t), student_elasticity(df, t, 1.0)

    own, mass = Level.of(p, LOWER)
    valid = (df > 0) & (mass >= 0)
    log_peak = student_log_peak(df)
    t = quantiles.solve(
        tail_at,
        Level(jnp.full_like(p, UPPER), mass),
        df,
        start=starts.student(df, mass, log_peak),
        width=jnp.ones_like(df),
        wanted=valid & (mass > 0) & (mass < 0.5),
    )
    per_mass = exp(-student_log_kernel(df, t, 1.0) - log_peak)
    refined = (0.5 - mass) * per_mass - t * central_series(df, t)
    return piecewise(
        (valid & (mass == 0.5), 0.0),
        (valid & (mass == 0), -own * math.inf),
        otherwise=-own * jnp.where((mass > _CENTRAL_FROM) & is_central(df, t), refined, t),
    )
