"""The distribution function of Student's t.

The smaller tail is found:

- From 16 degrees of freedom, where t² is under twice that, Temme's expansion in log(1 + t²/df). It
  is smooth in 1/df, so infinity is no special case.
- With fewer, eight terms of the series DLMF 8.17.8 lead up to that expansion.
- Further out, that series is summed whole.

Near t = 0 the tail's slope in df would cancel, so it comes from the mass between 0 and t. For
a tiny df it would elsewhere too, and comes from the series DLMF 8.17.7.
"""

import math
from collections.abc import Callable

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise, slope, value_and_slope
from jaxspecial._gamma.differences import psi_rise
from jaxspecial._incomplete import tables, temme
from jaxspecial._incomplete.beta_tail import series_ratio
from jaxspecial._incomplete.student_density import (
    log1p_square,
    log_peak_from_two,
    student_density,
    student_log_density,
)
from jaxspecial._incomplete.tail import LOWER, UPPER, Slopes, Tail, side_of, tail_and_slopes
from jaxspecial._numerics import (
    ByPrecision,
    Length,
    Ratio,
    Scaled,
    exp,
    log1p,
    log1p_curvature,
    or_nan,
    piecewise,
    quotient,
    rare_region,
    series,
    sqrt,
    unit_for,
)

_TEMME_FROM, _FEW = 16, 0.25
_SERIES_FOR_FEW = ByPrecision(Length(32, 4), Length(80, 4))
_SERIES = ByPrecision(Length(16, 8), Length(36, 12))
_CENTRAL_SERIES = ByPrecision(Length(22, 11), Length(44, 11))


@elementwise()
def stdtr(df: ArrayLike, t: ArrayLike) -> Array:
    """The distribution function of Student's t, ½·Iₓ(df/2, ½) at x = df/(df + t²) for t ≤ 0.

    Args:
        df: The degrees of freedom, above 0. Infinity gives the normal distribution.
        t: Any real number.

    Returns:
        The probability up to t, or NaN for df ≤ 0.

    Bound: 32 ulp, conditioned, for df from 0.1 to 1e15 and all t.

    Method: a uniform expansion after Temme, and the series DLMF 8.17.8.

    >>> print(js.stdtr(4.0, 1.5))
    0.89...
    """
    return student_probability(df, t, side=LOWER, logged=False)


def _slope_in_df(df: Array, t: Array, *, side: int, logged: bool) -> Array:
    tail, slopes = student_tail_and_slopes(df, t)
    return jnp.where((df == math.inf) & ~jnp.isnan(t), 0, tail.slope(slopes, side, logged))


def _slope_in_t(df: Array, t: Array, *, side: int, logged: bool) -> Array:
    tail, density = student_tail(df, t), jnp.where(df > 0, student_density(df, t), math.nan)
    hazard = piecewise(
        (jnp.abs(t) < 1, density / tail.mass.value),
        (jnp.isinf(t) & (df > 0), jnp.where(df == math.inf, df, 0)),
        otherwise=quotient(tail.elasticity, jnp.abs(t)),
    )
    return tail.slope_in_x(density, hazard, side, logged)


@differentiable((_slope_in_df, _slope_in_t), symmetric=True)
def student_probability(df: Array, t: Array, *, side: int, logged: bool) -> Array:
    value = student_tail(df, t).probability(side, logged)
    return jnp.where((t == 0) & (df > 0), math.log(0.5) if logged else 0.5, value)


def student_tail(df: Array, t: Array) -> Tail:
    return upper_tail(df, jnp.where(t < 0, -t, t))._replace(side=side_of(t < 0, t))


def student_tail_and_slopes(df: Array, t: Array) -> tuple[Tail, Slopes]:
    """With its slopes in df."""
    tail, slopes = tail_and_slopes(student_tail, df, t)
    of_mass = _central_slope(df, t)
    central = Slopes(of_mass, of_mass / tail.mass.value)
    slopes = piecewise((is_central(df, t) & (df < 1000), central), otherwise=slopes)
    is_few = (df > 0) & (df < _FEW) & ~is_central(df, t) & (jnp.abs(t) < math.inf)
    of_log = rare_region(is_few, _log_slope_for_few, df, t, otherwise=slopes.of_log)
    of_mass = jnp.where(is_few, tail.mass.value * of_log, slopes.of_mass)
    # The terms in df² must not underflow.
    is_known = df * df > jnp.finfo(t.dtype).tiny
    return tail, Slopes(or_nan(is_known, of_mass), or_nan(is_known, of_log))


def _log_slope_for_few(df: Array, t: Array) -> Array:
    """The tail is xᵃ/(2a·B(a, ½))·(1 + series) at a = df/2, whose terms all vanish with a."""

    def logged(df: Array) -> Array:
        half, x = jnp.asarray(0.5, df.dtype), exp(-log1p_square(df, t))
        rest = series(series_ratio, _SERIES_FOR_FEW(t), 0.5 * df, half, x)
        return log1p(rest) - 0.5 * df * log1p_square(df, t)

    return slope(logged)(df) - 0.5 * psi_rise(0.5 * df + 0.5, jnp.full_like(df, 0.5))


def _central_slope(df: Array, t: Array) -> Array:
    size = jnp.where(t < 0, -t, t)
    rest, rest_slope = value_and_slope(central_series, (df, size), 0)
    rate = (1 + rest) * slope(student_log_density)(df, size, 1.0) + rest_slope
    return -size * student_density(df, size) * rate


def is_central(df: Array, t: Array) -> Array:
    return t * t < jnp.minimum(0.5 * df, 3.5)


def central_series(df: Array, t: Array) -> Array:
    """Where `is_central`, the mass from 0 to t is t·density·(1 + this) (DLMF 8.17.8)."""

    def ratio(df: Array, t: Array) -> Callable[[Array], Ratio]:
        square = t * t
        share = quotient(square, df + square)
        return lambda k: Ratio(square + ((2 * k - 1) - square) * share, 2 * k + 1)

    return series(ratio, _CENTRAL_SERIES(t), df, t)


def upper_tail(df: Array, t: Array) -> Tail:
    """For t ≥ 0."""
    w, side = t * (t / df), jnp.full_like(t, UPPER)
    near, few = w < 2, df < _TEMME_FROM
    x = piecewise(
        (near, 1 / (1 + w)), (t < 1, df / (df + t * t)), otherwise=quotient(df / t, df / t + t)
    )
    expansion = _by_temme(df, t, jnp.where(few, _TEMME_FROM, jnp.zeros_like(df)))

    # t·density/df, over x^(df/2)
    shifted = jnp.where(df < 2, df + 2, df)
    first_term = (
        exp(log_peak_from_two(shifted)) / sqrt(shifted) * jnp.where(df < 2, shifted / (df + 1), 1)
    )
    first_term = first_term * jnp.where(near, t / sqrt(df + t * t), sqrt(1 - x))
    beyond = jnp.where(near, expansion.mass.mantissa * x ** (_TEMME_FROM // 2) / sqrt(sqrt(x)), 0)
    terms = jnp.where(near, _TEMME_FROM // 2, jnp.full_like(t, math.inf))
    factor = first_term * (1 + series(_ratio, _SERIES(x), 0.5 * df, x, terms)) + beyond
    mass = Scaled.exp(-0.5 * df * log1p_square(df, t), factor)
    return piecewise(
        (~(df > 0) | jnp.isnan(t), Tail.undefined(df, t)),
        (t == math.inf, Tail.empty(side)),
        (near & ~few, expansion),
        otherwise=Tail(side, mass, df * (first_term / factor)),
    )


def _by_temme(df: Array, t: Array, more: Array) -> Tail:
    """At `more` degrees of freedom, and the same t²/df."""
    w, side = t * (t / df), jnp.full_like(t, UPPER)
    stretch = jnp.where(more > 0, sqrt(df + more - 0.5) / sqrt(df), sqrt(1 - 0.5 / df))
    z = t * stretch * sqrt(1 - w * log1p_curvature(w))
    jacobian = [c for fourth in tables.STUDENT_JACOBIAN(t) for c in (0.0, 0.0, 0.0, fourth)]
    factor, hazard = temme.tail_factor(z, 1 / sqrt(0.5 * (df + more) - 0.25), side, jacobian)
    elasticity = t * hazard * stretch / sqrt((1 + w) * sqrt(1 + w))
    return Tail(side, Scaled.exp(-0.5 * z * z, factor), elasticity)


def _ratio(a: Array, x: Array, terms: Array) -> Callable[[Array], Ratio]:
    """Of Σₖ xᵏ·(a + ½)ₖ/(a + 1)ₖ, for k < `terms`."""
    unit = unit_for(a + 8)
    return lambda k: Ratio(jnp.where(k < terms, x, 0) * ((a + (k - 0.5)) * unit), (a + k) * unit)
