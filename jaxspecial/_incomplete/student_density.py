"""The density of Student's t distribution, and its logarithm."""

import jax.numpy as jnp
from jax import Array

from jaxspecial._core import differentiable, slope
from jaxspecial._gamma import stirling
from jaxspecial._numerics import (
    ByPrecision,
    LogRatio,
    Scaled,
    exp,
    log,
    log1p,
    log1p_curvature,
    piecewise,
    quotient,
    rounded,
    sqrt,
)
from jaxspecial._numerics.floats import within_octave

_HUGE = ByPrecision(2.0**60, 2.0**500)


def _square(df: Array, x: Array, scale: Array | float) -> Array:
    """w = t²/df at t = x/scale. It may overflow."""
    # The reciprocal of the very largest df would underflow.
    t, part = quotient(x, scale), jnp.where(df > 1, 0.25, jnp.ones_like(df))
    return rounded(part * t) * rounded(t * quotient(1.0, part * df))


def _share_slopes(df: Array, x: Array, scale: Array) -> tuple[tuple[Array, Array], ...]:
    rest = _shares(df, x, scale)[1]
    return tuple((rest * rate, -rest * rate) for rate in _log1p_slopes(df, x, scale))


@differentiable(_share_slopes)
def _shares(df: Array, x: Array, scale: Array) -> tuple[Array, Array]:
    """w/(1 + w) and 1/(1 + w)."""
    w = _square(df, x, scale)
    rest = rounded(1 / (1 + w))
    return jnp.where(w < 1, w * rest, 1 - rest), rest


def _is_huge(df: Array, x: Array, scale: Array) -> Array:
    """Whether w is near overflow. A test of w itself would have to wait for its division."""
    return jnp.abs(x) > rounded(sqrt(df) * _HUGE(x)) * scale


def _log_ratio(df: Array, x: Array, scale: Array) -> LogRatio:
    """Of 1 + w, or where that `_is_huge` of |x|."""
    w = _square(df, x, scale)
    mantissa, twos = within_octave(jnp.where(_is_huge(df, x, scale), jnp.abs(x), 1 + w), 1.0)
    gap, total, twos = piecewise(
        (w >= 2.35, (mantissa - 1, mantissa + 1, twos)), otherwise=(w, 2 + w, 0.0)
    )
    return LogRatio(~(w >= 2.35), twos, gap / total)


def _log1p_slopes(df: Array, x: Array, scale: Array) -> tuple[Array, ...]:
    share = _shares(df, x, scale)[0]
    return (
        -quotient(share, df),
        -2 * _slope_in_x(df, x, scale) / (df + 1),
        -2 * quotient(share, scale),
    )


@differentiable(_log1p_slopes)
def _log1p_square(df: Array, x: Array, scale: Array) -> Array:
    logged, log_unit = _log_ratio(df, x, scale).value, (Scaled.of(scale) * scale * df).log
    return jnp.where(_is_huge(df, x, scale), 2 * logged - log_unit, logged)


def log1p_square(df: Array, t: Array) -> Array:
    """log(1 + t²/df)."""
    return jnp.where(jnp.isinf(t), jnp.abs(t), _log1p_square(df, t, 1.0))


def log_peak_from_two(df: Array) -> Array:
    """The log density at 0, for df ≥ 2."""
    remainders = stirling.remainder(0.5 * df + 0.5) - stirling.remainder(0.5 * df)
    return remainders - 0.5 / df * log1p_curvature(1 / df) - stirling.HALF_LOG_TWO_PI


def student_log_peak(df: Array) -> Array:
    """The log density at 0."""
    step = jnp.where(df < 2, 0.5 * log(df * (df + 2) / (df + 1) ** 2), 0)
    return log_peak_from_two(jnp.where(df < 2, df + 2, df)) + step


def student_log_kernel(df: Array, x: Array, scale: Array | float) -> Array:
    """The log density over that at 0."""
    t, is_wide = quotient(x, scale), _square(df, x, scale) >= jnp.finfo(x.dtype).eps
    normal = -0.5 * (1 + 1 / df) * t * t
    return jnp.where(is_wide, -0.5 * (df + 1) * _log1p_square(df, x, scale), normal)


def student_elasticity(df: Array, x: Array, scale: Array | float) -> Array:
    """d log(x·density)/d log x."""
    t, rest = quotient(x, scale), _shares(df, x, scale)[1]
    return jnp.where(_square(df, x, scale) < 1, (1 - t * t) * rest, (df + 1) * rest - df)


def _log_beyond_share(df: Array, x: Array, scale: Array) -> Array:
    """log(1 + w) − w/(1 + w)."""
    ratio, share = _log_ratio(df, x, scale), _shares(df, x, scale)[0]
    near = ratio.s * (share + ratio.beyond_linear)
    return jnp.where(ratio.is_near, near, _log1p_square(df, x, scale) - share)


def _slope_in_df(df: Array, x: Array, scale: Array) -> Array:
    half, step, one = 0.5 * df, jnp.full_like(df, 0.5), jnp.ones_like(df)
    of_peak = jnp.where(
        half < 1,
        stirling.log_minus_psi_fall(half, step) + log1p(1 / df) - 1 / df,
        _log_beyond_share(df, one, one) + stirling.remainder_slope_step(half, step),
    )
    in_share = _shares(df, x, scale)[0] * quotient(1.0, df)
    return 0.5 * (of_peak + in_share - _log_beyond_share(df, x, scale))


def _slope_in_x(df: Array, x: Array, scale: Array) -> Array:
    share, rest = _shares(df, x, scale)
    near = rounded(quotient(x, scale) * rest * -(1 + 1 / df)) * quotient(1.0, scale)
    return jnp.where(_square(df, x, scale) < 1, near, quotient(-(df + 1) * share, x))


def _slope_in_scale(df: Array, x: Array, scale: Array) -> Array:
    return student_elasticity(df, x, scale) * quotient(-1.0, scale)


@differentiable((_slope_in_df, _slope_in_x, _slope_in_scale), symmetric=True)
def student_log_density(df: Array, x: Array, scale: Array) -> Array:
    """For df > 0 and a finite x. x/scale need not be in range."""
    return (student_log_peak(df) - log(scale)) + student_log_kernel(df, x, scale)


def _density_slopes(df: Array, t: Array) -> tuple[Array, ...]:
    density = Scaled.exp(student_log_density(df, t, 1.0))
    rates = (density.times(slope(student_log_density, i)(df, t, 1.0)) for i in (0, 1))
    return tuple(jnp.where(jnp.isinf(t), 0, rate) for rate in rates)


@differentiable(_density_slopes)
def student_density(df: Array, t: Array) -> Array:
    """For df > 0."""
    return jnp.where(jnp.isinf(t), 0, exp(student_log_density(df, t, 1.0)))
