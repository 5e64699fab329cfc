"""Gauss's quadrature rules, under SciPy's names.

Chebyshev's are in closed form. The others come from `gauss_nodes`, and their weights are scaled to
sum to the integral of the weight function. A symmetric rule finds half of its nodes, and Hermite's
are the roots of Laguerre's (DLMF 18.7.19–20).
"""

import math
from collections.abc import Callable
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.typing import ArrayLike

from jaxspecial._core import Converted, differentiable, elementwise
from jaxspecial._core.arguments import concrete_size
from jaxspecial._gamma.betaln import positive_log_beta
from jaxspecial._gamma.gammaln import log_factorial, positive_log_gamma
from jaxspecial._gamma.stirling import remainder
from jaxspecial._incomplete.densities import beta_log_density
from jaxspecial._numerics import (
    Scaled,
    exact_sum,
    known_exp,
    log,
    or_nan,
    rounded,
    sinpi,
    sqrt,
    wide_log,
    widened,
)
from jaxspecial._numerics.floats import held
from jaxspecial._polynomials.degrees import HIGHEST
from jaxspecial._polynomials.gauss_nodes import jacobi_node, laguerre_node

_Rule = tuple[Array, ...]
_ITERATED = """Bound: 2 ulp for the nodes, and 16 ulp for each weight however small it is, both
    conditioned. For a node within 0.01 of 0 on [−1, 1], it is 2 ulp of 0.01.

    Method: Halley's iteration on the recurrence, with a last step in two words. The time grows as
    n², and the memory as n."""
_CLOSED = """Bound: 4 ulp for the nodes, and 8 ulp for the weights.

    Method: sines, in closed form."""


def _public(parameters: str = "", method: str = _ITERATED) -> Callable[[Any], Any]:
    about = f"""Args:
        n: The number of nodes, a concrete integer from 1 to 10,000.{parameters}
        mu: Whether to return the sum of the weights as well. It is concrete.

    Returns:
        The nodes in rising order and their weights, along a new first axis.

    {method}
    """
    return elementwise(about, concrete=("n", "mu"))


@_public()
def roots_legendre(n: int, mu: bool = False) -> _Rule:
    """The Gauss–Legendre rule, for the weight 1 on [−1, 1].

    >>> print(*js.roots_legendre(3)[0])
    -0.77459... 0.0 0.77459...
    """
    return _symmetric("roots_legendre", n, jnp.zeros(()))[: 2 + mu]


@_public("\n        alpha: A real number above −½, up to 1e4. Any other gives NaN.")
def roots_gegenbauer(n: int, alpha: ArrayLike, mu: bool = False) -> _Rule:
    """The Gauss–Gegenbauer rule, for the weight (1 − x²)^(α − ½) on [−1, 1].

    >>> print(*js.roots_gegenbauer(2, 1.0)[0])
    -0.5... 0.5...
    """
    return _symmetric("roots_gegenbauer", n, alpha - 0.5)[: 2 + mu]


@_public("\n        alpha, beta: Real numbers above −1, up to 1e4. Any other gives NaN.")
def roots_jacobi(n: int, alpha: ArrayLike, beta: ArrayLike, mu: bool = False) -> _Rule:
    """The Gauss–Jacobi rule, for the weight (1 − x)ᵅ·(1 + x)ᵝ on [−1, 1].

    >>> print(*js.roots_jacobi(2, 1.0, 0.0)[0])
    -0.68989... 0.28989...
    """
    x, _, *weights = jacobi_node(*_indices("roots_jacobi", n, alpha, beta), alpha, beta)
    return _on_segment((x, *weights), alpha, beta)[: 2 + mu]


@_public()
def roots_sh_legendre(n: int, mu: bool = False) -> _Rule:
    """The shifted Gauss–Legendre rule, for the weight 1 on [0, 1].

    >>> print(*js.roots_sh_legendre(2)[0])
    0.21132... 0.78867...
    """
    zero = jnp.zeros(())
    nodes = jacobi_node(*_indices("roots_sh_legendre", n, zero), zero, zero)[1:]
    return _rule(nodes, zero)[: 2 + mu]


@_public("\n        p1, q1: Real numbers with q1 > 0 and p1 − q1 > −1. Any others give NaN.")
def roots_sh_jacobi(n: int, p1: ArrayLike, q1: ArrayLike, mu: bool = False) -> _Rule:
    """The shifted Gauss–Jacobi rule, for the weight (1 − x)^(p1 − q1)·x^(q1 − 1) on [0, 1].

    >>> print(*js.roots_sh_jacobi(2, 3.0, 1.5)[0])
    0.19618... 0.63714...
    """
    alpha = jnp.subtract(p1, q1)
    nodes = jacobi_node(*_indices("roots_sh_jacobi", n, alpha), alpha, q1 - 1)[1:]
    return _rule(nodes, positive_log_beta(alpha + 1, q1))[: 2 + mu]


@_public()
def roots_laguerre(n: int, mu: bool = False) -> _Rule:
    """The Gauss–Laguerre rule, for the weight e⁻ˣ on [0, ∞).

    >>> print(*js.roots_laguerre(2)[0])
    0.58578... 3.41421...
    """
    return _laguerre("roots_laguerre", n, jnp.zeros(()))[: 2 + mu]


@_public("\n        alpha: A real number above −1, up to 1e4. Any other gives NaN.")
def roots_genlaguerre(n: int, alpha: ArrayLike, mu: bool = False) -> _Rule:
    """The generalised Gauss–Laguerre rule, for the weight xᵅ·e⁻ˣ on [0, ∞).

    >>> print(*js.roots_genlaguerre(2, 1.0)[0])
    1.26794... 4.73205...
    """
    return _laguerre("roots_genlaguerre", n, alpha)[: 2 + mu]


@_public()
def roots_hermite(n: int, mu: bool = False) -> _Rule:
    """The Gauss–Hermite rule, for the weight exp(−x²) on the whole line.

    >>> print(*js.roots_hermite(3)[0])
    -1.22474... 0.0 1.22474...
    """
    return _hermite("roots_hermite", n, 1)[: 2 + mu]


@_public()
def roots_hermitenorm(n: int, mu: bool = False) -> _Rule:
    """The Gauss–Hermite rule for the weight exp(−x²/2), which suits a normal distribution.

    >>> print(*js.roots_hermitenorm(3)[0])
    -1.73205... 0.0 1.73205...
    """
    return _hermite("roots_hermitenorm", n, 2)[: 2 + mu]


@_public(method=_CLOSED)
def roots_chebyt(n: int, mu: bool = False) -> _Rule:
    """The Gauss–Chebyshev rule of the first kind, for the weight 1/√(1 − x²) on [−1, 1].

    >>> print(*js.roots_chebyt(2)[0])
    -0.70710... 0.70710...
    """
    return _chebyshev("roots_chebyt", n, 0)[: 2 + mu]


@_public(method=_CLOSED)
def roots_chebyu(n: int, mu: bool = False) -> _Rule:
    """The Gauss–Chebyshev rule of the second kind, for the weight √(1 − x²) on [−1, 1].

    >>> print(*js.roots_chebyu(3)[0])
    -0.70710... 0.0 0.70710...
    """
    return _chebyshev("roots_chebyu", n, 1)[: 2 + mu]


@_public(method=_CLOSED)
def roots_chebyc(n: int, mu: bool = False) -> _Rule:
    """The Gauss–Chebyshev rule for the weight 1/√(1 − x²/4) on [−2, 2].

    >>> print(*js.roots_chebyc(2)[0])
    -1.41421... 1.41421...
    """
    return tuple(2 * part for part in _chebyshev("roots_chebyc", n, 0)[: 2 + mu])


@_public(method=_CLOSED)
def roots_chebys(n: int, mu: bool = False) -> _Rule:
    """The Gauss–Chebyshev rule for the weight √(1 − x²/4) on [−2, 2].

    >>> print(*js.roots_chebys(3)[0])
    -1.41421... 0.0 1.41421...
    """
    return tuple(2 * part for part in _chebyshev("roots_chebys", n, 1)[: 2 + mu])


@_public(method=_CLOSED)
def roots_sh_chebyt(n: int, mu: bool = False) -> _Rule:
    """The shifted Gauss–Chebyshev rule for the weight 1/√(x − x²) on [0, 1].

    >>> print(*js.roots_sh_chebyt(2)[0])
    0.14644... 0.85355...
    """
    return _chebyshev("roots_sh_chebyt", n, 0, is_shifted=True)[: 2 + mu]


@_public(method=_CLOSED)
def roots_sh_chebyu(n: int, mu: bool = False) -> _Rule:
    """The shifted Gauss–Chebyshev rule for the weight √(x − x²) on [0, 1].

    >>> print(*js.roots_sh_chebyu(3)[0][::2])
    0.14644... 0.85355...
    """
    return _chebyshev("roots_sh_chebyu", n, 1, is_shifted=True)[: 2 + mu]


def _checked(function: str, n: int) -> int:
    if n == 0:
        raise ValueError(f"{function}: `n` must be at least 1, but is 0")
    return concrete_size(function, "n", n, HIGHEST)


def _indices(function: str, n: int, *like: Converted) -> tuple[Array, Array]:
    """1 to n along a new first axis, and n."""
    dtype, rank = like[0].dtype, max(each.ndim for each in like)
    k = jnp.arange(1, _checked(function, n) + 1, dtype=dtype)
    return k.reshape(n, *[1] * rank), jnp.asarray(n, dtype)


def _mirrored(left: Array, n: int, sign: int = 1) -> Array:
    """From the first half, with any middle element."""
    return jnp.concatenate([left, sign * left[: n // 2][::-1]])


def _symmetric(function: str, n: int, power: Converted) -> _Rule:
    k, degree = _indices(function, n, power)
    x, _, *weights = jacobi_node(k[: (n + 1) // 2], degree, power, power)
    x = _mirrored(x, n, -1)
    # This makes a middle node exactly 0.
    x = 0.5 * (x - x[::-1])
    return _on_segment((x, *(_mirrored(part, n) for part in weights)), power, power)


def _laguerre(function: str, n: int, alpha: Converted) -> _Rule:
    nodes = laguerre_node(*_indices(function, n, alpha), alpha)
    return _rule(nodes, _log_laguerre_total(alpha))


def _hermite(function: str, n: int, variance: int) -> _Rule:
    """For the weight exp(−x²/variance)."""
    (half, odd), total = divmod(_checked(function, n), 2), math.sqrt(math.pi * variance)
    middle = total * (4**half / (n * math.comb(2 * half, half)))
    x = w = jnp.zeros(0)
    if half:
        t, w, _ = _laguerre(function, half, jnp.asarray(odd - 0.5, x.dtype))
        x, w = sqrt(variance * t), 0.5 * math.sqrt(variance) * (w / t if odd else w)
    nodes, weights = [-x[::-1], jnp.zeros(odd), x], [w[::-1], jnp.full(odd, middle, w.dtype), w]
    return jnp.concatenate(nodes), jnp.concatenate(weights), jnp.asarray(total, w.dtype)


def _chebyshev(function: str, n: int, second: int, is_shifted: bool = False) -> _Rule:
    """The k-th node is −cos θ, where θ = π·odd/(2·parts)."""
    odd, parts = np.arange(1, 2 * _checked(function, n), 2) + second, n + second

    def sine(halves: np.ndarray) -> Array:
        return sinpi(jnp.asarray(halves / (2 * parts), float))

    scale = 0.25 if second and is_shifted else 1
    weights = scale * math.pi / parts * sine(np.minimum(odd, 2 * parts - odd)) ** (2 * second)
    nodes = sine(odd / 2) ** 2 if is_shifted else sine(odd - parts)
    return nodes, weights, jnp.asarray(scale * math.pi / (1 + second), nodes.dtype)


@differentiable()
def _log_jacobi_total(alpha: Array, beta: Array) -> Array:
    """The integral is 2 over the beta density at ½, in which no large logarithms cancel."""
    half = jnp.full_like(alpha, 0.5)
    return math.log(2) - beta_log_density(1 + alpha, 1 + beta, half, 2 * half)


@differentiable()
def _jacobi_total(alpha: Array, beta: Array) -> tuple[Array, Array]:
    """Its value over a power of two, and that power. An error in it would be in every weight.

    It is Stirling's formula for B(a, b) at a = α + 2 and b = β + 2, with the exponent in two words.
    """
    alpha, beta = (or_nan(each > -1, held(each)) for each in (alpha, beta))
    a, b, shapes = rounded(alpha + 2), rounded(beta + 2), (1 + alpha) + (1 + beta)
    p, q = rounded(2 * a / (a + b)), rounded(2 * b / (a + b))
    # The first term makes up for the rounding of p and q.
    small = 0.5 * (a + b) * (2 - exact_sum(p, q)).value
    small += remainder(a) + remainder(b) - remainder(a + b)
    power = Scaled.from_wide_log(wide_log(p) * a + wide_log(q) * b + small)
    factor = shapes * (shapes + 1) / ((1 + alpha) * (1 + beta))
    return power.mantissa * factor * sqrt(math.pi / 32 * (a + b) / (a * b)), power.twos


@differentiable()
def _log_laguerre_total(alpha: Array) -> Array:
    return jnp.where(alpha < -0.5, positive_log_gamma(1 + alpha), log_factorial(alpha))


def _rule(nodes: _Rule, log_total: Array, total: tuple[Array, Array] | None = None) -> _Rule:
    """The weights' values come from their sum, and their derivatives from `logged`."""
    (x, logged, mass, twos), total = nodes, total or _in_parts(log_total)
    twos = twos - held(twos + log(mass) / math.log(2)).max(0, keepdims=True).round()
    found = _times_power(mass, twos).sum(0, keepdims=True)
    weights = _weight(logged, mass, twos, found, *total)
    return x, weights, known_exp(log_total, _times_power(*total))


def _on_segment(nodes: _Rule, alpha: Converted, beta: Converted) -> _Rule:
    """For the weight (1 − x)ᵅ·(1 + x)ᵝ."""
    x, logged, *masses = nodes
    stretch = lax.broadcast_to_rank(math.log(2) * (alpha + beta), x.ndim)
    totals = _log_jacobi_total(alpha, beta), _jacobi_total(alpha, beta)
    return _rule((x, logged + stretch, *masses), *totals)


@differentiable()
def _in_parts(log_total: Array) -> tuple[Array, Array]:
    total = Scaled.from_wide_log(widened(held(log_total)))
    return total.mantissa, total.twos


@differentiable()
def _times_power(mass: Array, twos: Array) -> Array:
    return Scaled.of(held(mass), held(twos)).plain_value


@differentiable()
def _weight(
    logged: Array, mass: Array, twos: Array, found: Array, total: Array, total_twos: Array
) -> Array:
    return known_exp(logged, (Scaled.of(mass, twos + total_twos) / found * total).plain_value)
