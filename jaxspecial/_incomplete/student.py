"""Student's t distribution: its density, its tails and their inverse.

From 16 degrees of freedom, where t² is under twice that, the tail is a uniform expansion in
log(1 + t²/df). It is smooth in 1/df, so infinity is no special case and the slope in df does not
cancel. Elsewhere the tail is an incomplete beta function.
"""

import math

import jax
import jax.numpy as jnp
from jax import Array, lax

from jaxspecial._coefficients import incomplete as tables
from jaxspecial._core.derivatives import differentiable
from jaxspecial._core.exponential import expm1
from jaxspecial._core.fusion import copies
from jaxspecial._core.limits import quotient
from jaxspecial._core.logarithm import has_log1p_curvature, log1p, log1p_curvature, log_ratio
from jaxspecial._core.piecewise import piecewise
from jaxspecial._core.precision import ByPrecision
from jaxspecial._gamma import stirling
from jaxspecial._incomplete import beta_tail, inversion, uniform
from jaxspecial._incomplete.tail import LOWER, UPPER, Tail, point_slope, shape_slope, side_of

_UNIFORM_FROM = 16
_FRACTION = ByPrecision((15, 3), (33, 3))
# Beyond this many times √df, the tail is a pure power of t.
_POWER_LAW_FROM = 2.0**30


def _log1p_square(df: Array, t: Array) -> Array:
    """log(1 + t²/df)."""
    w = t * (t / df)
    return jnp.where(w < _POWER_LAW_FROM**2, log1p(w), 2 * log_ratio(jnp.abs(t), lax.sqrt(df)))


def _hypotenuse_share(df: Array, t: Array) -> Array:
    """t/(df + t²)."""
    return jnp.where(jnp.abs(t) < 1, quotient(t, df + t * t), quotient(jnp.ones_like(t), df / t + t))


def _log_density_slopes(df: Array, t: Array) -> tuple[Array, Array]:
    def bend(share: Array, log_rest: Array) -> Array:
        """−log(1 − share) − share."""
        return jnp.where(has_log1p_curvature(-share), share * share * log1p_curvature(-share), log_rest - share)

    ratio, half = _hypotenuse_share(df, t), 0.5 * df
    share = jnp.where(jnp.isinf(t), 1, t * ratio)
    peak = stirling.log_minus_digamma_drop(half, jnp.full_like(df, 0.5)) + log1p(1 / df) - 1 / df
    smooth = bend(1 / (df + 1), log1p(1 / df)) + stirling.remainder_slope_step(half, jnp.full_like(df, 0.5))
    in_df = 0.5 * (jnp.where(half < 1, peak, smooth) + share / df - bend(share, _log1p_square(df, t)))
    in_t = jnp.where(t * t < df, -t * (1 + 1 / df) / (1 + t * (t / df)), -(df + 1) * ratio)
    return piecewise((df == math.inf, (0.0, -t)), otherwise=(in_df, in_t))


@differentiable(_log_density_slopes)
def log_density(df: Array, t: Array) -> Array:
    """For df > 0. The constant is written for df/2 ≥ 1, after one recurrence for less."""
    small = df < 2
    shifted = jnp.where(small, df + 2, df)
    u = 1 / shifted
    constant = stirling.remainder(0.5 * shifted + 0.5) - stirling.remainder(0.5 * shifted)
    constant -= 0.5 * u * log1p_curvature(u) + stirling.HALF_LOG_TWO_PI
    constant += jnp.where(small, 0.5 * lax.log(df * shifted / (df + 1) ** 2), 0)
    normal = (df == math.inf) | (jnp.abs(t) * (jnp.abs(t) / df) < jnp.finfo(t.dtype).eps)
    return constant - jnp.where(normal, 0.5 * t * t * (1 + 1 / df), 0.5 * (df + 1) * _log1p_square(df, t))


@jax.jit
def _upper_tail(df: Array, t: Array) -> Tail:
    """For t ≥ 0. The steepness is in log t."""
    w = t * (t / df)
    return piecewise(
        (~(df > 0) | jnp.isnan(t), Tail.undefined(df, t)),
        (t == math.inf, Tail.empty(jnp.full_like(t, UPPER))),
        ((df >= _UNIFORM_FROM) & (w < 2), _uniform(df, t)),
        otherwise=_by_beta(df, t),
    )


def _uniform(df: Array, t: Array) -> Tail:
    w, side = t * (t / df), jnp.full_like(t, UPPER)
    shrink = 1 - w * log1p_curvature(w)
    z, width = t * lax.sqrt((1 - 0.5 / df) * shrink), lax.rsqrt(0.5 * df - 0.25)
    jacobian = [c for fourth in tables.STUDENT_JACOBIAN(t) for c in (0.0, 0.0, 0.0, fourth)]
    factor, normaliser = uniform.tail_factor(z, width, side, jacobian)
    density = uniform.GAUSSIAN_PEAK * lax.sqrt(1 - 0.5 / df) / normaliser * lax.rsqrt(1 + w) * lax.rsqrt(lax.sqrt(1 + w))
    return Tail(side, factor, -0.5 * z * z, t * density / factor)


def _by_beta(df: Array, t: Array) -> Tail:
    limit = _POWER_LAW_FROM * lax.sqrt(df)
    s = jnp.where(t < limit, t / lax.sqrt(df), _POWER_LAW_FROM)
    # Near 0 the tail is linear in t, and that far in, t² could underflow.
    tiny = s < 1 / _POWER_LAW_FROM
    square = jnp.where(tiny, _POWER_LAW_FROM**-2, s * s)
    x = 1 / (1 + square)
    beta = beta_tail.by_recurrence(0.5 * df, jnp.full_like(df, 0.5), x, square * x, _FRACTION)
    inner = beta.mass * jnp.where(tiny, s * _POWER_LAW_FROM, 1)
    exponent = beta.exponent - jnp.where(t < limit, 0, df * log_ratio(t, limit))
    side, zero = jnp.full_like(t, UPPER), jnp.zeros_like(t)
    return piecewise(
        (beta.side == LOWER, Tail(side, 0.5 * beta.factor, exponent, 2 * beta.steepness)),
        (t < limit, Tail(side, 0.5 - 0.5 * inner, zero, 2 * beta.steepness * inner / (1 - inner))),
        otherwise=Tail(side, 0.5 - 0.5 * inner, exponent - beta.exponent, df),
    )


def _tail(df: Array, t: Array) -> Tail:
    return _upper_tail(df, jnp.where(t < 0, -t, t))._replace(side=side_of(t < 0, t))


def _probability_slopes(df: Array, t: Array, *, side: int, log: bool) -> tuple[Array, Array]:
    fresh = copies(df, t)
    in_df = jnp.where(df == math.inf, 0 * t, shape_slope(_tail, next(fresh), 0, side, log))
    tail, density = _tail(*next(fresh)), jnp.where(df > 0, lax.exp(log_density(df, t)), math.nan)
    hazard = piecewise(
        (jnp.abs(t) < 1, density / tail.mass),
        (jnp.isinf(t) & (df > 0), jnp.where(df == math.inf, df, 0)),
        otherwise=quotient(tail.steepness, jnp.abs(t)),
    )
    return in_df, point_slope(tail, density, hazard, side, log)


@differentiable(_probability_slopes)
def probability(df: Array, t: Array, *, side: int, log: bool) -> Array:
    value = _tail(df, t).probability(side, log)
    return jnp.where((t == 0) & (df > 0), math.log(0.5) if log else 0.5, value)


def _quantile_slopes(df: Array, p: Array) -> tuple[Array, Array]:
    t = quantile(df, p)
    own, mass = inversion.smaller_tail(p, LOWER)
    fresh = copies(df, t)
    far = quotient(jnp.abs(t), _tail(*next(fresh)).steepness)
    reach = jnp.where(jnp.abs(t) < 1, mass * lax.exp(-log_density(df, t)), far)
    in_df = -own * reach * shape_slope(_tail, next(fresh), 0, own, log=True)
    in_df = jnp.where(jnp.isinf(t) | (df == math.inf) & ~jnp.isnan(t), 0, in_df)
    in_p = jnp.where(jnp.abs(t) < 1, lax.exp(-log_density(df, t)), quotient(reach, mass))
    return in_df, jnp.where(jnp.isinf(t), math.inf, in_p)


@differentiable(_quantile_slopes)
def quantile(df: Array, p: Array) -> Array:
    def tail_at(t: Array) -> tuple[Tail, Array]:
        w = t * (t / df)
        return _upper_tail(df, t), 1 - jnp.where(w < 1, (t * t + w) / (1 + w), (df + 1) / (1 + 1 / w))

    own, mass = inversion.smaller_tail(p, LOWER)
    valid, upper = (df > 0) & (mass >= 0), jnp.full_like(p, UPPER)
    t = inversion.solve(tail_at, upper, mass, _start(df, mass), valid & (mass > 0) & (mass < 0.5))
    return piecewise((valid & (mass == 0.5), 0.0), (valid & (mass == 0), -own * math.inf), otherwise=-own * t)


def _start(df: Array, mass: Array) -> Array:
    """The uniform expansion's first term, or the power law, or the tangent at 0."""
    log_peak, finite = log_density(df, jnp.zeros_like(df)), jnp.minimum(df, 1e9)
    z = inversion.normal_deviate(mass)
    normal = lax.sqrt(finite * expm1(z * z * (finite - 0.25) / (finite * (finite - 0.75) + 0.1)))
    power_law = lax.exp((log_peak - 0.5 * lax.log(finite) - lax.log(mass)) / finite)
    tangent = (0.5 - mass) * lax.exp(-log_peak)
    far = (power_law > 2) | (df < 0.7) & (power_law > 1)
    guess = piecewise((far, lax.sqrt(finite) * power_law), (df < 0.7, tangent), otherwise=normal)
    return jnp.maximum(guess, tangent)
