"""What a distribution of one number gains from its two tails in log space."""

import math
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.typing import ArrayLike
from numpyro.distributions.util import validate_sample

from jaxspecial._numerics import exp, expm1, log, log1p
from jaxspecial._numerics.floats import from_bits, to_bits


class WithTracedSupport:
    """NumPyro checks NumPy data with NumPy, which cannot compare it with a traced end."""

    def _validate_sample(self, value: ArrayLike) -> Any:
        return super()._validate_sample(jnp.asarray(value))  # type: ignore[misc]


class FromStats:
    """Takes its methods from the law and arguments that `_as_stats` gives."""

    is_discrete: bool

    def _as_stats(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def _call(self, method: str, value: ArrayLike) -> Array:
        law, *parameters = self._as_stats()
        return getattr(law, method)(value, *parameters)

    @validate_sample
    def log_prob(self, value: ArrayLike) -> Array:
        return self._call("logpmf" if self.is_discrete else "logpdf", value)

    def cdf(self, value: ArrayLike) -> Array:
        return self._call("cdf", value)

    def log_cdf(self, value: ArrayLike) -> Array:
        """log P(X ≤ value)."""
        return self._call("logcdf", value)

    def log_sf(self, value: ArrayLike) -> Array:
        """log P(X > value)."""
        return self._call("logsf", value)

    def icdf(self, q: ArrayLike) -> Array:
        quantile = self._call("ppf", q)
        # SciPy's is −1 at q = 0.
        return jnp.maximum(quantile, 0) if self.is_discrete else quantile


def require_log_tails(wrapper: str, base: Any) -> None:
    if not hasattr(base, "log_sf"):
        raise TypeError(
            f"{wrapper}: `base_dist` must be a distribution of jaxspecial.numpyro that has tails, "
            f"not {type(base).__module__}.{type(base).__name__}"
        )


def log_between(base: Any, low: ArrayLike | None, high: ArrayLike | None) -> Array:
    """log P(low < X ≤ high), from the side on which less is subtracted."""
    if low is None or high is None:
        return base.log_cdf(high) if low is None else base.log_sf(low)
    shape = jnp.broadcast_shapes(base.batch_shape, jnp.shape(low), jnp.shape(high))
    ends = jnp.stack([jnp.broadcast_to(end, shape) for end in (low, high)])
    below, above = base.log_cdf(ends), base.log_sf(ends)[::-1]
    smaller, larger = jnp.where(below[1:] < above[1:], below, above)
    is_empty = smaller >= larger
    gap = jnp.where(is_empty, -1, jnp.maximum(smaller - larger, -1e3))
    is_small = gap < -1
    rest = jnp.where(is_small, log1p(-exp(jnp.where(is_small, gap, -1))), log(-expm1(gap)))
    return jnp.where(is_empty, -math.inf, larger + rest)


def quantile(base: Any, log_below: Array, log_above: Array) -> Array:
    """The least number with these masses on its two sides, by bisection of its bits."""
    is_lower = log_below < log_above
    shape = jnp.broadcast_shapes(base.batch_shape, is_lower.shape)
    largest = jnp.full(shape, jnp.finfo(log_below.dtype).max, log_below.dtype)

    def excess(x: Array) -> Array:
        return jnp.where(is_lower, base.log_cdf(x) - log_below, log_above - base.log_sf(x))

    def solve(excess: Callable[[Array], Array], largest: Array) -> Array:
        def halve(_: int, ends: tuple[Array, Array]) -> tuple[Array, Array]:
            low, high = ends
            middle = (low >> 1) + (high >> 1) + (low & high & 1)
            is_high = excess(_from_rank(middle)) >= 0
            return jnp.where(is_high, low, middle), jnp.where(is_high, middle, high)

        ends = -to_bits(largest), to_bits(largest)
        found = _from_rank(lax.fori_loop(0, 8 * largest.dtype.itemsize, halve, ends)[1])
        return jnp.where(jnp.isnan(log_below + log_above), math.nan, found)

    if base.is_discrete:
        return jnp.round(solve(excess, largest))
    return jax.lax.custom_root(excess, largest, solve, lambda f, y: y / f(jnp.ones_like(y)))


def _from_rank(rank: Array) -> Array:
    return jnp.where(rank < 0, -from_bits(-rank), from_bits(rank))
