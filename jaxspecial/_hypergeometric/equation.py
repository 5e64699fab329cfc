"""The hypergeometric equations, and the two series that solve them nearby.

A series with the parameters aᵢ above and c below, y = Σ Π(aᵢ)ₖ/(c)ₖ·xᵏ/k!, solves

    p·y″ + (c − σ·x)·y′ = Πaᵢ·y.

| Function | aᵢ | p | σ | DLMF |
| --- | --- | --- | --- | --- |
| ₂F₁ | a, b | x·(1 − x) | a + b + 1 | 15.10.1 |
| ₁F₁, and also U | a | x | 1 | 13.2.1 |
| ₀F₁ | none | x | 0 | 16.8.3 |

The k-th derivative solves the equation with all its parameters k higher. That is a recurrence for
the terms of Taylor's series about any point.
"""

import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import jax.numpy as jnp
from jax import Array

from jaxspecial._hypergeometric.solution import Solution
from jaxspecial._numerics import ByPrecision, Length, Ratio, polynomial, recurrence, series, sqrt
from jaxspecial._numerics.floats import frozen

TERMS = ByPrecision(Length(24, 2), Length(48, 4))
# A series converges within `TERMS` if its ratio of terms at k = `_TYPICAL`, which is about their
# geometric mean, is under `_RATIO`. These, and the smaller margins below, were found by experiment.
_TYPICAL, _RATIO = ByPrecision(9, 18), ByPrecision(0.46, 0.44)
# A step may span so many radians of a wave, or e-folds of a decay. Its terms then exceed their sum
# by up to the exponential of twice that.
_LARGEST_PHASE = 2.25
# It is less on a path whose own condition number may far exceed that of its end.
_CAREFUL_PHASE = 1.0


class Equation(NamedTuple):
    above: tuple[Array, ...]
    below: Array

    @property
    def is_gauss(self) -> bool:
        return len(self.above) == 2

    @property
    def sigma(self) -> Array:
        one = jnp.ones_like(self.below)
        return sum(self.above, one) if self.is_gauss else len(self.above) * one

    def coefficients(self, x: Any, to_one: Any) -> tuple[Any, Any, Array]:
        """p, p′ and σ, at an array or a `Complex`."""
        if self.is_gauss:
            return x * to_one, to_one - x, self.sigma
        return x, jnp.ones_like(self.below), self.sigma

    def series_at_zero(self, x: Array) -> Solution:
        """The solution that is 1 at 0, within its `series_reach`."""

        def total(shift: int) -> Array:
            def ratio(k: Array) -> Ratio:
                top = math.prod((a + k for a in self.above), start=x)
                return Ratio(top, (self.below + k) * (k + shift))

            return 1 + series(lambda _: ratio, TERMS(x), x)

        first, value, rate = math.prod(self.above) / self.below, total(1), total(0)
        return Solution.from_gain(x, first * x * value, first * rate)

    def step(self, here: Solution, h: Array) -> Solution:
        """To x + h."""
        p, p_slope, _ = self.coefficients(here.x, here.to_one)
        scale = jnp.where(p == 0, 0, h / p)
        of_y, of_rate = self.changes(here.x, p_slope, here.y, here.rate, h, scale, TERMS(h).terms)
        there = here._replace(x=here.x + h, to_one=here.to_one - h, rate=here.rate + of_rate)
        return there.plus(of_y).normalised(h)

    def changes(
        self, x: Any, p_slope: Any, y: Any, rate: Any, h: Any, scale: Any, terms: int
    ) -> tuple[Any, Any]:
        """Of y and y′ over a real or `Complex` step h, where `scale` is h/p.

        They come from Taylor's series. With tₖ = hᵏ·y⁽ᵏ⁺¹⁾(x) from k = −1,

        tₖ₊₁ = (h/p)·((σx − c − k·p′)·tₖ + h·Π(aᵢ + k)·tₖ₋₁),

        and then y has grown by h·Σ tₖ/(k + 1)!, and y′ is Σ tₖ/k!.
        """
        drift, bend = scale * (self.sigma * x - self.below), -scale * p_slope
        pull = [-h * scale * part for part in self._product_by_powers()]

        def add(state: Any, k: Array, *weights: Array) -> Any:
            before, last, *sums = state
            term = (drift + k * bend) * last - polynomial(pull, k) * before
            return last, term, *(total + w * term for total, w in zip(sums, weights, strict=True))

        first = drift * rate + math.prod(self.above, start=scale) * y
        ks = range(1, terms - 1)
        rows = [(k, 1 / math.factorial(k + 2), 1 / math.factorial(k + 1)) for k in ks]
        *_, of_y, of_rate = recurrence(add, (rate, first, 0.5 * first, first), rows)
        return h * (rate + of_y), of_rate

    def longest_step(self, here: Solution, is_regular: bool, is_careful: Array) -> Array:
        """The least of three limits, each the reciprocal of a rate. It has no derivative.

        1. The series converges. At the typical k, the recurrence of `step` lets the derivatives
           grow by the larger root of λ² − 2·half·λ − Π(∣aᵢ∣ + k)/∣p∣ = 0.
           For a solution that `is_regular` at 0, the pull of that singular point cancels.
        2. Rounding errors, which are not regular there, do not grow from term to term.
        3. The terms of a wave or a decay cancel little, and less if the path `is_careful`.
        """
        k, c, is_left = _TYPICAL(here.x), self.below, here.x < 0
        p, _, sigma = self.coefficients(here.x, here.to_one)
        # The rates that are due to the singular points: 0, and the other one at 1 or at infinity.
        from_zero = (jnp.abs(c) + k) / jnp.abs(here.x)
        if self.is_gauss:
            a, b = self.above
            power = jnp.where(here.x > 0, jnp.abs((c - a) - b), jnp.maximum(abs(a), abs(b)))
            decay, from_other = power / here.to_one, (power + k) / here.to_one
        else:
            decay, from_other = 0.5 * sigma, sigma
        half = 0.5 * (from_other - from_zero if is_regular else from_other + from_zero)
        growth = half + sqrt(half * half + math.prod(abs(a) + k for a in self.above) / jnp.abs(p))
        wave = sqrt(jnp.maximum(-math.prod(self.above) / p, 0))
        phase = jnp.where(is_careful, _CAREFUL_PHASE, jnp.full_like(p, _LARGEST_PHASE))
        rates = (
            jnp.maximum(growth, jnp.where(is_left, from_other, 0)) / (k * _RATIO(here.x)),
            (from_zero + from_other) / (0.7 * k),
            jnp.maximum(wave, jnp.where(is_left, decay, 0)) / phase,
        )
        return frozen(1 / functools.reduce(jnp.maximum, rates))

    def _product_by_powers(self) -> list[Any]:
        """The coefficients of Π(aᵢ + k), from that of k⁰ up."""
        return [math.prod(self.above), sum(self.above), 1] if self.is_gauss else [*self.above, 1]


def series_reach(above: tuple[Array, ...], below: Array | None) -> Array:
    """How large the variable of a series may be, for it to converge and cancel little.

    With nothing below, it is the asymptotic series ₂F₀.
    """
    typical, ratio = (table(above[0] if below is None else below) for table in (_TYPICAL, _RATIO))
    converges = ratio * typical / math.prod(typical + 1.3 * jnp.abs(a) for a in above)
    keeps_digits = 0.8 * _LARGEST_PHASE / math.prod(jnp.abs(a) + 1 for a in above)
    if below is None:
        return jnp.minimum(converges, keeps_digits)
    return jnp.minimum(converges * (below + typical), keeps_digits * (below + 1))


def divergent_series(a: Array, b: Array, z: Array) -> Array:
    """₂F₀(a, b; z) − 1, within its `series_reach`."""

    def ratio(a: Array, b: Array, z: Array) -> Callable[[Array], Ratio]:
        return lambda k: Ratio((a + (k - 1)) * z * (b + (k - 1)), k)

    return series(ratio, TERMS(z), a, b, z)
