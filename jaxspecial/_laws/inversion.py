"""The quantile of a continuous law that has none in closed form: a root, with implicit slopes."""

from collections.abc import Callable
from typing import Any

import jax.numpy as jnp
from jax import Array

from jaxspecial._core import closed, differentiable, slope
from jaxspecial._incomplete.quantiles import Level
from jaxspecial._incomplete.tail import LOWER, UPPER
from jaxspecial._laws.discrete import drift
from jaxspecial._laws.distribution import Distribution, as_float
from jaxspecial._numerics import bracketed_root, exp, log, piecewise, quotient, zeros
from jaxspecial._numerics.floats import held


def inverted(law: Distribution, start: Callable[[Level], Array]) -> Callable[[Array, Any], Array]:
    """The law's `quantile`, from a guess at the point that has a level. Its side may be an array."""

    def quantile(q: Array, side: Any) -> Array:
        level = Level.of(q, side)
        is_lower, (low, high) = level.side == LOWER, map(as_float, law.support)

        def tail(x: Array, logged: bool) -> Array:
            return jnp.where(is_lower, *(law.probability(x, s, logged) for s in (LOWER, UPPER)))

        def residual(x: Array) -> tuple[Array, Array]:
            logged = tail(x, True)
            return level.side * (logged - log(level.mass)), exp(law.logpdf(x) - logged)

        is_wanted = law.is_valid & (level.mass > 0)
        root = bracketed_root(residual, start(level), low, high, is_wanted)
        excess, others = closed(lambda x: level.side * (tail(x, False) - level.mass), q)
        inside = _implicit(held(root), *others, excess=excess)
        end = jnp.where(is_lower, low, high)
        # At a finite end the density may be 0 or infinite, and the slope in q is its reciprocal.
        at_end = end + jnp.where(jnp.isinf(end), 0, _from_end(level, law.pdf(end)))
        return piecewise((level.mass == 0, at_end), otherwise=inside)

    return quantile


def _implicit_slopes(root: Array, *others: Array, excess: Any) -> tuple[Array, ...]:
    args = _implicit(root, *others, excess=excess), *others
    return zeros(root), *(
        -quotient(slope(excess, i)(*args), slope(excess)(*args))
        if other.dtype == root.dtype
        else zeros(root)
        for i, other in enumerate(others, 1)
    )


@differentiable(_implicit_slopes)
def _implicit(root: Array, *others: Array, excess: Any) -> Array:
    """A known `root` of excess(x, *others), as a function of the others."""
    return root


def _from_end(level: Level, density: Array) -> Array:
    return drift(level.mass, level.side / density)
