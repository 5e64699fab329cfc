"""The polynomial part of Ferrers's function of degree m + k and order m, scaled to be 1 at x = 1.

It is Gegenbauer's polynomial at α = m + ½, and the recurrence (DLMF 18.9.1) has whole coefficients.
Near x = 1 it carries differences, in Reinsch's form; elsewhere, the term before.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np
from jax import Array

from jaxspecial._core import Converted
from jaxspecial._gamma.stirling import remainder
from jaxspecial._numerics import (
    ByPrecision,
    Scaled,
    exp,
    is_odd,
    log1p,
    log_parts,
    nearest_integer,
    piecewise,
    recurrence_to,
    rescaled,
    sqrt,
    tabulated,
    zeros,
)
from jaxspecial._numerics.floats import within_octave

HIGHEST = 5000
_STRIDE = ByPrecision(6, 8)


class Point(NamedTuple):
    """An x ≥ 0, which is `offset` from 1 if it `is_near` that, and else from 0."""

    is_near: Array
    offset: Array

    @staticmethod
    def of(x: Array, complement: Array) -> "Point":
        return Point(x > 0.7, jnp.where(x > 0.7, -complement, x))

    def step(self, pair: tuple[Array, Array], k: Any, m: Any) -> tuple[Array, Array]:
        """To k. The pair at k = 0 is 1 and 0, or a multiple."""
        value, other = pair
        rate, share = (2 * (k + m) - 1) * self.offset, 1 / (k + 2 * m)
        change = (rate * value + (k - 1) * other) * share
        return jnp.where(self.is_near, value + change, change), jnp.where(
            self.is_near, change, -value
        )


class Terms(NamedTuple):
    """Of one degree n: the recurrence's pair and a squared normaliser, over their powers of two.

    The pair includes a power of the sine. The square is (n + m)!/((n − m)!·4ᵐ·m!²).
    """

    pair: tuple[Array, Array]
    twos: Array
    square: Array
    square_twos: Array

    @staticmethod
    def first(m: Array, sine: Array, cosine: Array, power: Array) -> "Terms":
        """At degree m. A negative power of 0 is left out."""
        mantissa, twos = within_octave(jnp.where(sine == 0, 1, sine), math.sqrt(0.5))
        is_flat, size = jnp.abs(cosine) < 0.66, jnp.maximum(m, 1)
        logged = jnp.where(is_flat, 0.5 * log1p(-cosine * cosine), log_parts(mantissa)[1])
        more = nearest_integer(power * logged / math.log(2))
        factor = Scaled(1 + zeros(m), power * logged, -more).value
        factor = jnp.where((sine == 0) & (power > 0), 0, factor)
        square = exp(remainder(2 * size) - 2 * remainder(size)) / sqrt(math.pi * size)
        return Terms(
            (factor, zeros(factor)), power * twos + more, jnp.where(m == 0, 1, square), zeros(m)
        )

    def next(self, k: Any, m: Array, point: Point, raised: int) -> "Terms":
        """At degree m + k. The polynomial is that of the order m + `raised`."""
        pair = point.step(self.pair, k - raised, m + raised)
        pair = piecewise((k > raised, pair), otherwise=self.pair) if raised else pair
        return self._replace(pair=pair, square=self.square + self.square * (m * (2 / k)))

    def settled(self) -> "Terms":
        return Terms(*rescaled(self.pair, self.twos), *rescaled(self.square, self.square_twos))

    def after(
        self, steps: Array | int, m: Array, point: Point, raised: int = 0, is_outside: bool = False
    ) -> "Terms":
        """Within ±1, several steps stay in range."""

        def step(terms: Terms, k: Array) -> Terms:
            return terms.next(k, m, point, raised)

        stride = 1 if is_outside else _STRIDE(m)
        return recurrence_to(step, self, steps, HIGHEST, stride, Terms.settled)

    def table(
        self,
        value: Callable[["Terms", Array], Array],
        m: Array,
        point: Point,
        last: int,
        raised: int = 0,
    ) -> Array:
        """The `value` of the terms and the degree, for each degree along a new first axis."""

        def step(terms: Terms, n: Array) -> tuple[Terms, Array]:
            terms = piecewise(
                (n > m, terms.next(n - m, m, point, raised).settled()), otherwise=terms
            )
            return terms, value(terms, n)

        return tabulated(step, self, range(last + 1))

    def normalised(self, weight: Array) -> tuple[Array, Array]:
        """The polynomial times the root of weight·square, and its power of two."""
        square = jnp.where(is_odd(self.square_twos), 2 * self.square, self.square)
        return sqrt(weight * square) * self.pair[0], self.twos + jnp.floor(0.5 * self.square_twos)


def known_steps(n: Converted, m: Converted) -> int | None:
    return max(n - abs(m), 0) if isinstance(n, int) and isinstance(m, int) else None


def orders(width: int, like: Converted) -> np.ndarray:
    """0, 1, …, width, −width, …, −1, along a new first axis."""
    return np.r_[: width + 1, -width:0].reshape(-1, *[1] * like.ndim).astype(like.dtype)
