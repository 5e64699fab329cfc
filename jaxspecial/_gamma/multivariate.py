"""The logarithm of the multivariate gamma function, and its derivatives of any order."""

import functools
import math

import jax.numpy as jnp
from jax import Array, lax

from jaxspecial._core.derivatives import differentiable, slope
from jaxspecial._core.double_word import DoubleWord, exact_sum, widened
from jaxspecial._gamma.log_gamma import positive_gammaln


@differentiable(lambda a, d, order=0: multigammaln(a, d=d, order=order + 1))
def multigammaln(a: Array, *, d: int, order: int = 0) -> Array:
    term = functools.reduce(lambda f, _: slope(f), range(order), positive_gammaln)

    def add(j: Array, total: DoubleWord) -> DoubleWord:
        step = exact_sum(total.high, term(a - 0.5 * jnp.asarray(j, a.dtype)))
        return DoubleWord(step.high, total.low + jnp.where(jnp.isfinite(step.low), step.low, 0))

    constant = 0 if order else d * (d - 1) / 4 * math.log(math.pi)
    total = lax.fori_loop(0, d, add, widened(jnp.full_like(a, constant)))
    return jnp.where(a > (d - 1) / 2, total.value, math.nan)
