"""The gamma and beta densities and their logarithms, for valid shapes, on the closed support."""

import math
import operator
from typing import Any

import jax.numpy as jnp
from jax import Array

from jaxspecial._core import differentiable, slope
from jaxspecial._gamma import saddle_point, stirling
from jaxspecial._gamma.differences import psi_rise
from jaxspecial._gamma.psi_series import psi_n
from jaxspecial._numerics import (
    FAINT,
    NarrowLogRatio,
    Scaled,
    big_o,
    is_moderate,
    log,
    log_ratio,
    piecewise,
    power_at_zero,
    product,
    quotient,
    rounded,
    share,
    unknown_slope_where,
)


def _gamma_ratio(a: Array, x: Array, scale: Array) -> NarrowLogRatio:
    """Of x to the mean."""
    return NarrowLogRatio.to_mean(a, quotient(x, scale) - a, x, Scaled.of(a) * scale)


@differentiable(lambda a, x, scale: (-psi_n(a, n=1), 1 / x, -1 / scale))
def _gamma_slope_in_shape(a: Array, x: Array, scale: Array) -> Array:
    return _or_limit(_gamma_ratio(a, x, scale).value, x) + stirling.log_minus_psi(a)


@differentiable(lambda a, x, scale: (1 / x, -share(share(a - 1, x), x), 1 / scale / scale))
def _gamma_slope_in_x(a: Array, x: Array, scale: Array) -> Array:
    z = quotient(x, scale)
    return jnp.where((a == 1) | (z == math.inf), -1 / scale, ((a - 1) - z) / x)


def _gamma_slope_in_scale(a: Array, x: Array, scale: Array) -> Array:
    return (quotient(x, scale) - a) * quotient(1.0, scale)


@differentiable((_gamma_slope_in_shape, _gamma_slope_in_x, _gamma_slope_in_scale), symmetric=True)
def gamma_log_density(a: Array, x: Array, scale: Array) -> Array:
    """x/scale need not be in range."""
    ratio, z = _gamma_ratio(a, x, scale), quotient(x, scale)
    inside = ratio.taken_from(saddle_point.poisson_peak(a) / scale) - ratio.deviance(a, z - a)
    edge = jnp.where(a == 1, -z - log(scale), (1 - a) * math.inf)
    return jnp.where((x == 0) | ((a == 1) | (a == math.inf)), edge, inside)


def _or_limit(log_ratio: Array, top: Array) -> Array:
    return jnp.where(top == 0, -math.inf, log_ratio)


@differentiable()
def gamma_density(a: Array, x: Array) -> Array:
    return piecewise(
        (x == 0, _gamma_density_at_zero(a, x)), (x == math.inf, 0.0), otherwise=_gamma_density(a, x)
    )


def _gamma_density_at_zero(a: Array, x: Array) -> Array:
    return _from_end(x, a, 1 - x * (1 - 0.5 * x), (1.0, 1.0, 0.5))


def _from_end(zero: Array, shape: Array, falloff: Array, factors: tuple[Any, ...]) -> Array:
    """A density factor·x^(shape − 1)·falloff, given the factors at shapes of 1, 2 and 3.

    At a fractional shape each derivative is 0 or infinite, and the power alone decides which.
    """
    power, cases = power_at_zero(zero, shape - 1), enumerate(factors, 1)
    factor = piecewise(*((shape == k, each) for k, each in cases), otherwise=jnp.ones_like(shape))
    whole = product(power, factor) * falloff + big_o(zero, jnp.maximum(shape - 1, 3))
    return jnp.where((shape == jnp.floor(shape)) & (shape > 0), whole, power)


@differentiable(lambda *args: _slopes(_gamma_density, gamma_log_density, args))
def _gamma_density(a: Array, x: Array) -> Array:
    return jnp.where(a == math.inf, 0, (saddle_point.poisson_power(a, x) * a / x).value)


def _beta_ratios(a: Array, b: Array, x: Array, scale: Array) -> tuple[Any, ...]:
    """Of x and scale − x to their means, and the gap (a + b)·x/scale − a."""
    centre, unit = rounded(a / (a + b)), Scaled.of(scale) / (a + b)
    gap = (a + b) * rounded(quotient(x, scale) - centre)
    gap += saddle_point.beta_gap(a, b, centre, 1 - centre)
    lower = NarrowLogRatio.to_mean(a, gap, x, unit * a)
    return lower, NarrowLogRatio.to_mean(b, -gap, scale - x, unit * b), gap


@differentiable(
    lambda a, b, x, scale: (slope(psi_rise)(a, b), psi_n(a + b, n=1), 1 / x, -1 / scale)
)
def _beta_slope_in_a(a: Array, b: Array, x: Array, scale: Array) -> Array:
    return _or_limit(_beta_ratios(a, b, x, scale)[0].value, x) + stirling.log_minus_psi_fall(a, b)


@differentiable(
    lambda a, b, x, scale: (
        psi_n(a + b, n=1),
        slope(psi_rise)(b, a),
        -1 / (scale - x),
        x / (scale - x) / scale,
    )
)
def _beta_slope_in_b(a: Array, b: Array, x: Array, scale: Array) -> Array:
    logged = _or_limit(_beta_ratios(a, b, x, scale)[1].value, scale - x)
    return logged + stirling.log_minus_psi_fall(b, a)


def _beta_slope_in_x(a: Array, b: Array, x: Array, scale: Array) -> Array:
    z, parts = quotient(x, scale), share(a - 1, x) - share(b - 1, scale - x)
    is_far = (a + b) * z < jnp.finfo(x.dtype).eps
    return jnp.where(is_far, parts, saddle_point.beta_slope_in_x(a - 1, b - 1, z) / scale)


def _beta_slope_in_scale(a: Array, b: Array, x: Array, scale: Array) -> Array:
    return quotient(product(b - 1, quotient(x, scale - x)) - a, scale)


@differentiable(
    (_beta_slope_in_a, _beta_slope_in_b, _beta_slope_in_x, _beta_slope_in_scale), symmetric=True
)
def beta_log_density(a: Array, b: Array, x: Array, scale: Array) -> Array:
    """x/scale need not be in range, but for a huge b."""
    lower, upper, gap = _beta_ratios(a, b, x, scale)
    known_scale = jnp.where(is_moderate(b) | (scale <= 1), scale, math.nan)
    inside = lower.taken_from(saddle_point.binomial_peak(a, b) * (a + b) / known_scale, upper)
    inside -= lower.deviance(a, gap) + upper.deviance(b, -gap)
    left, right = (
        jnp.where(near == 1, log_ratio(far, scale), (1 - near) * math.inf)
        for near, far in ((a, b), (b, a))
    )
    return piecewise(
        ((x == 0) | ((a == 1) & (b == 1)), left), (x == scale, right), otherwise=inside
    )


@differentiable()
def beta_density(a: Array, b: Array, x: Array) -> Array:
    return jnp.where((x == 0) | (x == 1), _beta_density_at_end(a, b, x), _beta_density(a, b, x))


def _beta_density_at_end(a: Array, b: Array, x: Array) -> Array:
    near, far, zero = piecewise((x < 0.5, (a, b, x)), otherwise=(b, a, 1 - x))
    falloff = 1 - (far - 1) * zero * (1 - 0.5 * (far - 2) * zero)
    second = far * (far + 1)
    return _from_end(zero, near, falloff, (far, second, 0.5 * second * (far + 2)))


@differentiable(lambda *args: _slopes(_beta_density, beta_log_density, args))
def _beta_density(a: Array, b: Array, x: Array) -> Array:
    low, high = piecewise((a < b, (a, b)), otherwise=(b, a))
    power = saddle_point.binomial_power(a, b, x, 1 - x)
    return (power * low / (x * (1 - x) * ((a + b) / high))).value


def _slopes(density: Any, log_density: Any, args: tuple) -> tuple[Array, ...]:
    """The density times those of its logarithm. They may be in range where it has underflowed."""
    value, scaled = density(*args), Scaled.exp(log_density(*args, 1.0))
    rates = (slope(log_density, i)(*args, 1.0) for i in range(len(args)))
    *in_shapes, in_x = (jnp.where(value == 0, scaled.times(rate), value * rate) for rate in rates)
    # The density is in proportion to a tiny shape, and the second derivative in it cancels.
    rests = (unknown_slope_where(shape < FAINT(shape), shape) for shape in args[:-1])
    return *map(operator.add, in_shapes, rests), in_x
