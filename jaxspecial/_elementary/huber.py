"""Huber's loss and its smooth form, which are r²/2 near 0 and grow as δ·|r| far from it."""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._numerics import or_nan, piecewise, share, sqrt

_ABOUT = """Args:
        delta: The size δ of residual at which the loss turns from a square to a line, from 0.
        r: The residual, any real number.

    Bound: 4 ulp for all arguments.

    Method: a formula on each side of ∣r∣ = δ, in which nothing cancels.
"""


@elementwise(_ABOUT)
def huber(delta: ArrayLike, r: ArrayLike) -> Array:
    """Huber's loss: r²/2 for ∣r∣ ≤ δ, and δ·(∣r∣ − δ/2) beyond.

    Returns:
        inf for a negative δ, as in SciPy.

    >>> print(js.huber(1.0, 3.0))
    2.5
    """
    return _huber(delta, r)


@elementwise(_ABOUT)
def pseudo_huber(delta: ArrayLike, r: ArrayLike) -> Array:
    """The smooth form of Huber's loss, δ²·(√(1 + (r/δ)²) − 1).

    Returns:
        inf for a negative δ, as in SciPy, and r²/2 at δ = inf.

    >>> print(js.pseudo_huber(1.0, 1e-10))
    5.0000...e-21
    """
    return _pseudo_huber(delta, r)


def _on_domain(delta: Array, r: Array, loss: Array) -> Array:
    return piecewise(
        (jnp.isnan(delta) | jnp.isnan(r), math.nan),
        (delta < 0, math.inf),
        (delta == 0, 0.0),
        (jnp.isinf(r), math.inf),
        otherwise=loss,
    )


def _chosen(delta: Array, r: Array, inside: tuple, outside: tuple) -> tuple[Array, ...]:
    """The slopes on the side where r is."""
    slopes = piecewise((jnp.abs(r) <= delta, inside), otherwise=outside)
    return tuple(or_nan((delta >= 0) & ~jnp.isnan(r), rate) for rate in slopes)


@differentiable(
    lambda delta, r: _chosen(delta, r, (0.0, r), (jnp.abs(r) - delta, jnp.sign(r) * delta))
)
def _huber(delta: Array, r: Array) -> Array:
    size = jnp.abs(r)
    return _on_domain(delta, r, jnp.where(size <= delta, 0.5 * r * r, delta * (size - 0.5 * delta)))


def _ratio_and_root(delta: Array, r: Array) -> tuple[Array, Array]:
    """Of the smaller to the larger, and √(1 + ratio²)."""
    ratio = share(*piecewise((jnp.abs(r) <= delta, (r, delta)), otherwise=(delta, jnp.abs(r))))
    return ratio, sqrt(1 + ratio * ratio)


def _pseudo_slopes(delta: Array, r: Array) -> tuple[Array, ...]:
    """With h = √(δ² + r²), they are (h − δ)²/h and δ·r/h."""
    ratio, root = _ratio_and_root(delta, r)
    inside = r * ratio * ratio * ratio / ((1 + root) ** 2 * root), r / root
    outside = jnp.abs(r) / ((ratio + root) ** 2 * root), jnp.sign(r) * delta / root
    return _chosen(delta, r, inside, outside)


@differentiable(_pseudo_slopes)
def _pseudo_huber(delta: Array, r: Array) -> Array:
    (ratio, root), size = _ratio_and_root(delta, r), jnp.abs(r)
    smaller, divisor = piecewise((size <= delta, (size, 1 + root)), otherwise=(delta, ratio + root))
    return _on_domain(delta, r, smaller * (size / divisor))
