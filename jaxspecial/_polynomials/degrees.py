"""Recurrences in the degree.

They are in Reinsch's form, whose second term vanishes at the end of the interval: there a plain
recurrence would magnify its rounding errors. These still grow as √n, so a long one takes two words.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import jax.numpy as jnp
from jax import Array

from jaxspecial._core import Converted
from jaxspecial._numerics import (
    MODERATE,
    Scaled,
    climb,
    piecewise,
    rare_region,
    recurrence_to,
    widened,
)

HIGHEST = 10_000
MOST_SHORT_STEPS = 48
# Two words are 2¹⁰ times as accurate as one, and so right if one is within so many ulps.
_MOST_PLAIN_ERROR = 2**12

# Of arrays or of DoubleWords.
Pair = tuple[Any, Any]


class Degree(NamedTuple):
    """`n` is NaN where it is no degree. `known` is the same number, if that is static."""

    n: Array
    known: int | None

    @staticmethod
    def of(
        function: str, n: Converted, like: Converted, highest: int = HIGHEST, argument: str = "n"
    ) -> "Degree":
        if not isinstance(n, int):
            return Degree(jnp.where((n == jnp.floor(n)) & (abs(n) <= highest), n, math.nan), None)
        if abs(n) > highest:
            raise ValueError(
                f"{function}: `{argument}` must be at most {highest} in size, but is {n}"
            )
        return Degree(jnp.asarray(n, like.dtype), n)


class Recurrence(NamedTuple):
    """`first(*args)` is the pair of degree 1, and `step(pair, k, *args)` leads to that of k."""

    first: Callable[..., Pair]
    step: Callable[..., Pair]

    def plain(self, n: Array, known: int | None, *args: Any) -> Array:
        pair = recurrence_to(self._from_one(*args), self.first(*args), _steps(n, known), HIGHEST)
        return jnp.where(n == 0, 1, pair[0])

    def in_any_range(self, n: Array, known: int | None, *args: Array) -> Array:
        moderate = _clipped(args)
        pair, twos = climb(
            self._from_one(*moderate), self.first(*moderate), _steps(n, known), HIGHEST
        )
        value = Scaled.of(pair[0], twos).plain_value
        return piecewise((n == 0, 1.0), (n == 1, self.first(*args)[0]), otherwise=value)

    def careful(self, n: Array, *args: Array, is_stable: Array | None = None) -> Scaled:
        """In two words and any range. Unless it `is_stable`, one word has to come near it."""
        forms = [list(map(widened, _clipped(args)))] + [_clipped(args)] * (is_stable is not None)

        def step(pairs: list[Pair], k: Array) -> list[Pair]:
            wide, *plain = (
                self.step(p, k + 1, *form) for p, form in zip(pairs, forms, strict=True)
            )
            return [(wide[0].normalised(), wide[1].normalised()), *plain]

        pairs, twos = climb(step, [self.first(*form) for form in forms], n - 1, HIGHEST)
        value = pairs[0][0].value
        if is_stable is not None:
            size = jnp.maximum(abs(value), abs(pairs[0][1].value))
            is_near = abs(pairs[1][0] - value) <= _MOST_PLAIN_ERROR * jnp.finfo(n.dtype).eps * size
            value = jnp.where(is_stable | is_near, value, math.nan)
        first = self.first(*args)[0]
        value, twos = piecewise(
            (n == 0, (1.0, 0.0)), (n == 1, (first, 0.0)), otherwise=(value, twos)
        )
        return Scaled.of(value, twos)

    def solution(
        self, factor: Array, n: Array, known: int | None, is_stable: Array, *args: Array
    ) -> Array:
        """Times a factor, which may bring it into range."""

        def careful(factor: Array, n: Array, is_stable: Array, *args: Array) -> Array:
            return (self.careful(n, *args, is_stable=is_stable) * factor).plain_value

        if known is not None and known > MOST_SHORT_STEPS:
            return careful(factor, n, is_stable, *args)
        is_short = n <= MOST_SHORT_STEPS
        value = factor * self.plain(jnp.where(is_short, n, 0), known, *args)
        is_rare = (n > 1) & ~(is_short & is_stable & jnp.isfinite(value))
        return rare_region(is_rare, careful, factor, n, is_stable, *args, otherwise=value)

    def _from_one(self, *args: Any) -> Callable[[Pair, Array], Pair]:
        return lambda pair, k: self.step(pair, k + 1, *args)


def _steps(n: Array, known: int | None) -> Array | int:
    return n - 1 if known is None or known > MOST_SHORT_STEPS else known - 1


def _clipped(args: tuple[Array, ...]) -> list[Any]:
    """So that no step overflows. Beyond this size, all but the first degree do."""
    return [jnp.clip(a, -MODERATE(a), MODERATE(a)) for a in args]


def settled(value: Array, n: Array, *args: Array) -> Array:
    """0 under degree 0, and NaN for a NaN though the degree is 0."""
    return piecewise(
        (jnp.isnan(sum(map(jnp.abs, args), n)), math.nan), (n < 0, 0.0), otherwise=value
    )


def lowered(known: int | None) -> int | None:
    return None if known is None else known - 1
