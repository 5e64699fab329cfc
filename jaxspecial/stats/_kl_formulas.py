"""The divergence of p from q for each kind of law. A formula takes p's parameters and then q's."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import jax.numpy as jnp
from jax import Array

from jaxspecial._core import differentiable
from jaxspecial._elementary.expit import log_logistic, logistic
from jaxspecial._gamma.gammaln import log_factorial
from jaxspecial._gamma.saddle_point import deviance, log_mean_ratio
from jaxspecial._laws import as_float
from jaxspecial._numerics import (
    exp,
    exp_curvature,
    expm1,
    log1p,
    log1p_curvature,
    log_ratio,
    piecewise,
    product,
    quotient,
)
from jaxspecial.stats._bregman import beta_divergence, gamma_divergence, shape_divergence


def _scales(p: Array, q: Array) -> Array:
    """r − 1 − log r, for r = p/q."""
    return quotient(deviance(q, p - q, p), q)


def _exp_rest(x: Array) -> Array:
    """eˣ − 1 − x."""
    return jnp.where(jnp.abs(x) < 0.7, x * x * exp_curvature(x), expm1(x) - x)


def _count_slopes(p: Array, q: Array, gap: Array) -> tuple[Array, ...]:
    in_p = jnp.where(p == 0, -math.inf, -log_mean_ratio(p, gap, q))
    return in_p, jnp.where(p == 0, 1, quotient(gap, q)), jnp.zeros_like(gap)


@differentiable(_count_slopes)
def _counts(p: Array, q: Array, gap: Array) -> Array:
    """p·log(p/q) − p + q, where gap = q − p."""
    return piecewise((p == 0, q), (q == 0, math.inf), otherwise=deviance(p, gap, q))


def _normal(shift: Array, p: Array, q: Array) -> Array:
    return _scales(p, q) + 0.5 * (quotient(p - q, q) ** 2 + quotient(shift, q) ** 2)


def _laplace(shift: Array, p: Array, q: Array) -> Array:
    distance = jnp.where(shift < 0, -shift, shift)
    ratio, steps = quotient(p, q), quotient(distance, p)
    far = quotient(distance, q) + ratio * exp(-steps) - (1 + log_ratio(p, q))
    return jnp.where(steps < 2, _scales(p, q) + ratio * _exp_rest(-steps), far)


def _cauchy(shift: Array, p: Array, q: Array) -> Array:
    return log1p(0.25 * sum(quotient(gap, p) * quotient(gap, q) for gap in (p - q, shift)))


def _uniform(shift: Array, p: Array, q: Array) -> Array:
    return jnp.where((shift >= 0) & (shift + p <= q), log_ratio(q, p), math.inf)


def _gumbel(shift: Array, ratio: Array) -> Array:
    """Of maxima. The shift and p's scale are in units of q's."""
    one = jnp.ones_like(ratio)
    of_scales = shape_divergence(one, ratio) + deviance(ratio, 1 - ratio, one)
    return of_scales + _exp_rest(log_factorial(ratio) - shift)


def _pareto(b: Array, scale: Array, other_b: Array, other_scale: Array) -> Array:
    inside = _scales(other_b, b) + other_b * log_ratio(scale, other_scale)
    return jnp.where(scale >= other_scale, inside, math.inf)


def _bernoulli(p: Array, q: Array) -> Array:
    return _counts(p, q, q - p) + _counts(1 - p, 1 - q, p - q)


def _log_odds(first: Array, second: Array) -> Array:
    """Of two Bernoulli laws, by p's rarer outcome."""
    first, second = piecewise((first > 0, (-first, -second)), otherwise=(first, second))
    p, step = logistic(first), second - first
    gap = p * expm1(step)
    near = p * _exp_rest(step) - gap * gap * log1p_curvature(gap)
    far = log_logistic(-first) - log_logistic(-second) - product(p, step)
    return piecewise(
        (jnp.abs(step) < 1, near), (jnp.isinf(second) & (second != first), math.inf), otherwise=far
    )


def _log_means(first: Array, second: Array) -> Array:
    """Of two Poisson laws."""
    step = second - first
    far = exp(second) - product(exp(first), 1 + step)
    near = product(_exp_rest(step), exp(first))
    return piecewise(
        (jnp.abs(step) < 2, near), (jnp.maximum(first, second) == math.inf, math.inf), otherwise=far
    )


class Kind(NamedTuple):
    """Laws of one formula have a divergence. It takes each one's parameters by name, as p and q."""

    formula: Callable[[Any, Any], Array]
    shared: tuple[str, ...] = ()
    converted: Callable[[Any], Any] = lambda parameters: parameters


def _located(formula: Callable[..., Array]) -> Kind:
    return Kind(lambda p, q: formula(p.loc - q.loc, p.scale, q.scale))


def _gamma(p: tuple[Array, Array], q: tuple[Array, Array]) -> Array:
    return gamma_divergence(*p, *q)


KINDS = {
    "norm": _located(_normal),
    "laplace": _located(_laplace),
    "cauchy": _located(_cauchy),
    "uniform": _located(_uniform),
    "gumbel_r": _located(lambda shift, p, q: _gumbel(quotient(shift, q), quotient(p, q))),
    "gumbel_l": _located(lambda shift, p, q: _gumbel(-quotient(shift, q), quotient(p, q))),
    "lognorm": Kind(lambda p, q: _normal(log_ratio(p.scale, q.scale), p.s, q.s), ("loc",)),
    "weibull_min": Kind(
        lambda p, q: _gumbel(q.c * log_ratio(q.scale, p.scale), quotient(q.c, p.c)), ("loc",)
    ),
    "pareto": Kind(lambda p, q: _pareto(p.b, p.scale, q.b, q.scale), ("loc",)),
    "gamma": Kind(_gamma, ("loc",), lambda p: (p.a, p.scale)),
    "chi2": Kind(_gamma, ("loc",), lambda p: (p.df / 2, 2 * p.scale)),
    "expon": Kind(_gamma, ("loc",), lambda p: (as_float(1), p.scale)),
    "invgamma": Kind(lambda p, q: gamma_divergence(p.a, q.scale, q.a, p.scale), ("loc",)),
    "beta": Kind(lambda p, q: beta_divergence(p.a, p.b, q.a, q.b), ("loc", "scale")),
    "bernoulli": Kind(lambda p, q: _bernoulli(p.p, q.p), ("loc",)),
    "binom": Kind(lambda p, q: product(p.n, _bernoulli(p.p, q.p)), ("n", "loc")),
    "binom_logit": Kind(lambda p, q: product(p.n, _log_odds(p.logit_p, q.logit_p)), ("n",)),
    "geom": Kind(lambda p, q: quotient(_bernoulli(p.p, q.p), p.p), ("loc",)),
    "nbinom": Kind(lambda p, q: p.n * quotient(_bernoulli(p.p, q.p), p.p), ("n", "loc")),
    "poisson": Kind(lambda p, q: _counts(p.mu, q.mu, q.mu - p.mu), ("loc",)),
    "poisson_log": Kind(lambda p, q: _log_means(p.log_mu, q.log_mu)),
}
