"""Series, continued fractions and quadrature, all of a length known beforehand.

So there is no convergence to fail. A function supplies only the terms.
"""

import functools
import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from jaxspecial._core import loop

# The next (top, bottom) of a quotient, from these and one term.
_Step = Callable[[Array, Array, Any], tuple[Array, Array]]


class Length(NamedTuple):
    """So many terms share one denominator. Their product must stay in range."""

    terms: int
    per_division: int


class Ratio(NamedTuple):
    """One term of a series over the term before it. `weight` multiplies that term alone."""

    top: Array
    bottom: Array
    weight: Array | int = 1


def series(ratio: Callable[..., Callable[[Array], Ratio]], length: Length, *args: Array) -> Array:
    """The sum of terms 1, 2, …, where term 0 is 1 and `ratio(*args)(k)` leads to term k."""

    def step(top: Array, bottom: Array, term: Ratio) -> tuple[Array, Array]:
        return (top + term.weight * bottom) * term.top, bottom * term.bottom

    return _from_far_end(step, ratio, length, args, None)


def continued_fraction(
    terms: Callable[..., Any],
    length: Length,
    *args: Array,
    remainder: Array | None = None,
) -> Array:
    """a₁/(b₁ − a₂/(b₂ − … − `remainder`)), where `terms(*args)(k)` is aₖ and bₖ.

    With minus signs a step waits for one fused operation, and with plus signs for two.
    """

    def step(top: Array, bottom: Array, term: tuple[Array, Array]) -> tuple[Array, Array]:
        return bottom * term[0], bottom * term[1] - top

    return _from_far_end(step, terms, length, args, remainder)


def power_series(term: Callable[..., tuple[Array, Array]], rows: Any, *args: Array) -> Array:
    """Σ cₖ·xᵏ, where `term(*args, *row)` is cₖ and x. The rows run from the highest power down."""

    def horner(total: Array, *row: Array) -> Array:
        coefficient, x = term(*args, *row)
        return total * x + coefficient

    return loop(horner, jnp.zeros_like(args[0]), rows)


def quadrature(integrand: Callable[..., Array], nodes: Any, *args: Array) -> Array:
    """Σ `integrand(*args, *node)`, where a node is a row of numbers with its weight among them."""
    return loop(
        lambda total, *node: total + integrand(*args, *node), jnp.zeros_like(args[0]), nodes
    )


def panels(rule: Any, count: int) -> list[tuple[float, float]]:
    """The nodes and weights of a rule on [0, 1], taken over so many equal parts of it."""
    return [((i + node) / count, weight / count) for i in range(count) for node, weight in rule]


def half_line_rule(spacing: float, reach: float) -> list[tuple[float, float]]:
    """Nodes exp(u − exp(−u)) and weights for an integrand that decays from 0 over a width of 1.

    It is the trapezoidal rule in u, up to `reach`, and downwards as far as the spacing repays.
    """
    steps = spacing * np.arange(-math.ceil(math.log(4.5 / spacing) / spacing), reach / spacing)
    nodes = np.exp(steps - np.exp(-steps))
    return list(zip(nodes, spacing * nodes * (1 + np.exp(-steps)), strict=True))


def separable_quadrature(
    weight: Callable[..., Array], factor: Callable[..., Array], nodes: Any, shared: Array, x: Array
) -> Array:
    """Σ `weight(shared, *node)`·`factor(x, *node)`, with the weights found once for many x."""
    weights = jax.vmap(lambda node: weight(shared, *node))(np.array(nodes, x.dtype))
    terms = (w * factor(x, *node) for w, node in zip(weights, nodes, strict=True))
    return functools.reduce(operator.add, terms)


def _from_far_end(
    step: _Step,
    terms: Callable[..., Any],
    length: Length,
    args: tuple[Array, ...],
    start: Array | None,
) -> Array:
    def several_steps(top: Array, first: Array) -> Array:
        term, bottom = terms(*args), jnp.ones_like(top)
        for offset in range(length.per_division):
            top, bottom = step(top, bottom, term(first - offset))
        return top / bottom

    start = jnp.zeros_like(args[0]) if start is None else start
    return loop(several_steps, start, range(length.terms, 0, -length.per_division))
