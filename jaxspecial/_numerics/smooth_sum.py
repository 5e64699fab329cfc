"""A sum of any length, at a cost that grows with its logarithm.

The terms near each end are added one by one. The rest is an integral with Gregory's corrections,
Σⱼ f(j) − ∫ f = Σₙ Gₙ·Δⁿ⁻¹f(0) at each end, where x/log(1 + x) = 1 + Σₙ Gₙ·xⁿ.
"""

import functools
import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array

from jaxspecial._core import loop
from jaxspecial._numerics.precision import ByPrecision
from jaxspecial._numerics.regions import look_up, piecewise
from jaxspecial._numerics.tables import GAUSS_LEGENDRE
from jaxspecial._xla.arithmetic import exp, log

# Where the integral starts, and how many terms from there correct it. The first correction left
# out is then estimated to be under an ulp for geometric, Gaussian and power terms.
_START, _CORRECTIONS = ByPrecision(16, 48), ByPrecision(7, 15)
# The integral is in the logarithm of the distance from the nearer end, in panels of this width.
_PANEL = 0.5
_MOST_TERMS = 2.0**64


def smooth_sum(term: Callable[[Array, Array], Any], count: Array) -> Any:
    """Σ `term(j, count − 1 − j)` for j from 0 to count − 1, or NaN past 2⁶⁴ terms.

    A term, which may be a pytree, also takes fractions. Unless it is negligible, it must change
    slowly over a small part of its distance from the nearer end.
    """
    start, weights = _START(count), _end_weights(_CORRECTIONS(count))
    single, (nodes, shares) = start + _CORRECTIONS(count), zip(*GAUSS_LEGENDRE(count), strict=True)
    last, is_long = count - 1, count > 2 * single
    span = log(0.5 * last / start)
    panels = jnp.ceil(span / _PANEL)
    turns = jnp.where(is_long, 2 * (single + len(nodes) * panels), count)
    turns = jnp.where(count < _MOST_TERMS, turns, 0)

    def add(total: Any, number: Array) -> Any:
        """The two ends take turns."""
        index = jnp.floor(0.5 * (number - 1))
        panel = jnp.floor((index - single + 0.5) / len(nodes))
        place = index - single - len(nodes) * panel
        far = start * exp((panel + look_up(nodes, place)) * (span / panels))
        corrected = look_up(weights, jnp.clip(index - start + 1, 0, len(weights) - 1))
        near, weight = piecewise(
            (index < single, (index, jnp.where(is_long, corrected, 1))),
            otherwise=(far, far * (span / panels) * look_up(shares, place)),
        )
        ends = piecewise(
            (number == 2 * index + 1, (near, last - near)), otherwise=(last - near, near)
        )
        return jax.tree.map(
            lambda old, new: old + jnp.where(number <= turns, weight * new, 0), total, term(*ends)
        )

    nothing = jnp.where(count < _MOST_TERMS, jnp.zeros_like(count), math.nan)
    first = jax.tree.map(lambda _: nothing, jax.eval_shape(term, count, count))
    return loop(add, first, range(1, 2**12), count=turns)


def smooth_sum_from(term: Callable[[Array], Any], first: Array, last: Array) -> Any:
    """Σ `term(k)` in steps of 1 from `first` to `last`. Each k is found from the nearer of them."""
    return smooth_sum(
        lambda steps, left: term(jnp.where(steps < left, first + steps, last - left)),
        jnp.round(last - first) + 1,
    )


@functools.cache
def _end_weights(corrections: int) -> list[float]:
    """That of a term before the integral, and then those of the terms that correct it."""
    gregory = [Fraction(1)]
    for n in range(1, corrections + 1):
        terms = ((-1) ** (k + 1) * gregory[n - k] / (k + 1) for k in range(1, n + 1))
        gregory.append(sum(terms, Fraction()))
    return [1.0] + [
        float(
            sum((-1) ** (n - j) * math.comb(n, j) * gregory[n + 1] for n in range(j, corrections))
        )
        for j in range(corrections)
    ]
