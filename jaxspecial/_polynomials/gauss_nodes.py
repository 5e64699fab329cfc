"""The nodes and weights of Gauss's rules for Jacobi's and Laguerre's weights, one node at a time.

The polynomial P of degree n solves σ·P″ + τ·P′ + λ·P = 0 in t, the distance from the nearer end. So
its recurrence gives P and P′, and the equation gives P″.

1. The k-th node starts where the phase of the equation's WKB solution is π·(k − ¼).
2. Halley's method refines it.
3. One more run of the recurrence, in two words, gives what rounding has left of the node. The
   weight is in proportion to 1/(σ·P′²), and is corrected for that rest too.

The cost is n steps for each node, and the memory a few numbers.
"""

import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import jax.numpy as jnp
from jax import Array, lax

from jaxspecial._core import differentiable, slope
from jaxspecial._gamma.gammaln import log_gamma
from jaxspecial._gamma.poch import log_rising
from jaxspecial._numerics import (
    ByPrecision,
    climb,
    log,
    or_nan,
    piecewise,
    quotient,
    recurrence,
    recurrence_to,
    sqrt,
    undefined,
    widened,
    zeros,
)
from jaxspecial._numerics.floats import held
from jaxspecial._polynomials.degrees import HIGHEST, Pair, Recurrence
from jaxspecial._polynomials.jacobi import JACOBI
from jaxspecial._polynomials.laguerre import LAGUERRE

HIGHEST_POWER = 1e4
_BISECTIONS, _HALLEY_STEPS = 24, ByPrecision(2, 3)


class Node(NamedTuple):
    """It is at t + rest, and its weight is in proportion to mass·2^twos.

    Those two have no derivatives. `logged` has those of the logarithm of the weight.
    """

    t: Array
    rest: Array
    logged: Array
    mass: Array
    twos: Array


class Jacobi(NamedTuple):
    """The weight tᵅ·(1 − t)ᵝ."""

    n: Array
    alpha: Array
    beta: Array

    def recurrence_at(self, t: Array) -> tuple[Recurrence, tuple[Array, ...]]:
        return JACOBI, (self.alpha, self.alpha, self.beta, t)

    def coefficients(self, t: Array) -> tuple[Array, Array, Array, Array]:
        """σ, σ′, τ and λ."""
        n, a, b = self.n, 1 + self.alpha, 1 + self.beta
        return t * (1 - t), 1 - 2 * t, a * (1 - t) - b * t, n * ((n - 1) + (a + b))

    def sigma_times_slope(self, pair: Pair, t: Array) -> Array:
        return (self.n + self.beta) * pair[1] - self.n * t * pair[0]

    def log_factor(self) -> Array:
        """Of the weight times σ·P′², but for a constant."""
        return log_gamma(self.n + 1 + self.alpha) - log_rising(self.n + 1 + self.beta, self.alpha)

    def wave(self, angle: Array) -> tuple[Array, Array]:
        """A point between the turning points, as the angle goes from 0 to π/2, and its phase."""
        near, far = jnp.maximum(self.alpha, 0), jnp.maximum(self.beta, 0)
        rate = 2 * self.n + 1 + self.alpha + self.beta
        # With t = sin²θ, these are the θ of the turning points.
        middle = lax.acos(jnp.minimum((far - near) / rate, 1)) / 2
        half = lax.acos(jnp.minimum((far + near) / rate, 1)) / 2
        low, high, sine, cosine = middle - half, middle + half, lax.sin(angle), lax.cos(angle)
        low = jnp.abs(low)
        phase = rate * angle - near * lax.atan2(lax.sin(high) * sine, lax.sin(low) * cosine)
        phase -= far * lax.atan2(jnp.abs(lax.cos(high)) * sine, lax.cos(low) * cosine)
        return (lax.sin(low) * cosine) ** 2 + (lax.sin(high) * sine) ** 2, phase


class Laguerre(NamedTuple):
    """The weight tᵅ·e⁻ᵗ."""

    n: Array
    alpha: Array

    def recurrence_at(self, t: Array) -> tuple[Recurrence, tuple[Array, ...]]:
        return LAGUERRE, (self.alpha, t)

    def coefficients(self, t: Array) -> tuple[Array, Array, Array, Array]:
        return t, jnp.ones_like(t), (1 + self.alpha) - t, self.n

    def sigma_times_slope(self, pair: Pair, t: Array) -> Array:
        return pair[1]

    def log_factor(self) -> Array:
        return log_gamma(self.n + 1 + self.alpha)

    def wave(self, angle: Array) -> tuple[Array, Array]:
        near, centre = jnp.maximum(self.alpha, 0), 2 * self.n + 1 + self.alpha
        half, sine, cosine = sqrt((centre - near) * (centre + near)), lax.sin(angle), lax.cos(angle)
        high = centre + half
        phase = half * sine * cosine + centre * angle - near * lax.atan2(high * sine, near * cosine)
        return (near * cosine) ** 2 / high + high * sine * sine, phase


Weight = Jacobi | Laguerre


@differentiable()
def jacobi_node(k: Array, n: Array, alpha: Array, beta: Array) -> tuple[Array, ...]:
    """The k-th from the left: its x on [−1, 1], its (1 + x)/2, and the rest of its `Node`."""
    from_left = _start(k, Jacobi(n, held(beta), held(alpha)))
    is_left = from_left <= 0.5
    k, *powers = piecewise((is_left, (k, beta, alpha)), otherwise=(n + 1 - k, alpha, beta))
    t, rest, *weight = _node(k, Jacobi(n, *powers))
    x = (1 - 2 * t) - 2 * rest
    return *piecewise((is_left, (-x, t + rest)), otherwise=(x, (1 - t) - rest)), *weight


@differentiable()
def laguerre_node(k: Array, n: Array, alpha: Array) -> tuple[Array, ...]:
    """The k-th, and the rest of its `Node`."""
    t, rest, *weight = _node(k, Laguerre(n, alpha))
    return t + rest, *weight


def _node(k: Array, weight: Weight) -> Node:
    """Only the plain recurrence is differentiated."""
    t, fixed = _root(k, *weight, family=type(weight)), type(weight)(*map(held, weight))
    pair, twos = _polynomial(fixed, held(t), is_wide=True)
    sigma, sigma_slope, tau, _ = fixed.coefficients(held(t))
    rate = fixed.sigma_times_slope(pair, held(t))
    step = -pair[0] / rate
    mass = sigma / (rate * rate) * (1 + step * (2 * tau - sigma_slope))

    plain_rate = weight.sigma_times_slope(_polynomial(weight, t)[0], t)
    logged = log(weight.coefficients(t)[0]) - 2 * log(jnp.abs(plain_rate))
    return Node(t, step * sigma, logged + weight.log_factor(), mass, -2 * twos)


def _polynomial(weight: Weight, t: Array, is_wide: bool = False) -> tuple[Pair, Array]:
    """The recurrence's pair at degree n, over 2 to the power of the second result."""
    rule, plain = weight.recurrence_at(t)
    args: Any = list(map(widened, plain)) if is_wide else plain

    def step(pair: Pair, k: Array) -> Pair:
        value, rest = rule.step(pair, k + 1, *args)
        return (value.normalised(), rest.normalised()) if is_wide else (value, rest)

    pair, twos = climb(step, rule.first(*args), weight.n - 1, HIGHEST, stride=1 if is_wide else 4)
    return ((pair[0].value, pair[1].value) if is_wide else pair), twos


def _root_slopes(k: Array, n: Array, *powers: Array, family: Callable[..., Weight]) -> tuple:
    def value(t: Array, *powers: Array) -> Array:
        return _polynomial(family(n, *powers), t)[0][0]

    t, weight = _root(k, n, *powers, family=family), family(n, *powers)
    rate = weight.sigma_times_slope(_polynomial(weight, t)[0], t)
    changes = (slope(value, i + 1)(t, *powers) for i in range(len(powers)))
    sigma = weight.coefficients(t)[0]
    return undefined(k), undefined(n), *(-sigma * quotient(each, rate) for each in changes)


@differentiable(_root_slopes)
def _root(k: Array, n: Array, *powers: Array, family: Callable[..., Weight]) -> Array:
    def step(t: Array, _: Array) -> Array:
        pair, (sigma, _, tau, eigenvalue) = _polynomial(weight, t)[0], weight.coefficients(t)
        ratio = pair[0] / weight.sigma_times_slope(pair, t)
        # Newton's step on the wave without its amplitude, and the start of an arctangent.
        tangent = ratio / (1 + 0.5 * tau * ratio)
        return t - sigma * tangent / (1 + tangent**2 * (sigma * eigenvalue - 0.25 * tau * tau) / 3)

    weight = family(n, *powers)
    is_valid = functools.reduce(jnp.logical_and, ((p > -1) & (p <= HIGHEST_POWER) for p in powers))
    steps = jnp.full_like(k, _HALLEY_STEPS(k))
    return or_nan(is_valid, recurrence_to(step, _start(k, weight), steps, 64, stride=1))


def _start(k: Array, weight: Weight) -> Array:
    """For a negative α, the phase lacks its Langer correction, and the wave starts earlier."""

    def halve(angle: Array, width: Array) -> Array:
        return angle + jnp.where(weight.wave(angle)[1] < phase, width, -width)

    phase = math.pi * (k - 0.25 + 0.5 * jnp.minimum(weight.alpha, 0))
    widths = [math.pi / 8 * 0.5**i for i in range(_BISECTIONS)]
    angle = recurrence(halve, jnp.full_like(phase, math.pi / 4), widths)
    # As α falls to −1, the first node is where the tangent at 0 puts it.
    _, _, tau, eigenvalue = weight.coefficients(zeros(k))
    is_tangent = (weight.n == 1) | ((k == 1) & (weight.alpha < -0.7))
    return jnp.where(is_tangent, tau / eigenvalue, weight.wave(angle)[0])
