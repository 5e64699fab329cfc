"""The beta-binomial and Dirichlet-multinomial distributions.

Both are independent negative binomials of one p, given their sum. Any p will do; at the one that
makes the sum its own mean, no term is large and nothing cancels.
"""

import math

import jax.numpy as jnp
from jax import Array, lax
from jax.typing import ArrayLike

from jaxspecial._core.derivatives import differentiable
from jaxspecial._core.elementwise import elementwise
from jaxspecial._core.limits import undefined
from jaxspecial._core.logarithm import log1p
from jaxspecial._core.piecewise import piecewise
from jaxspecial._gamma.pochhammer import log_poch_excess
from jaxspecial._gamma.saddle_point import log_growth
from jaxspecial._gamma.stirling import log_minus_digamma_drop as drop
from jaxspecial.stats._counts import WithMass, is_count
from jaxspecial.stats._masses import polya_term


def _shape_slope(hits: Array, misses: Array, a: Array, b: Array) -> Array:
    """In a. Its four digammas are paired in whichever way takes the shorter steps."""
    whole = a + b + hits + misses
    gap = hits * (b / whole) - misses * (a / whole)
    by_counts = drop(a, hits) - drop(a + b, hits + misses)
    by_shapes = drop(a, b) - drop(a + hits, b + misses)
    growth = log_growth(a, (a + hits) * ((a + b) / whole), gap)
    return growth + jnp.where(hits < b, by_counts, by_shapes)


def _slopes(k: Array, n: Array, a: Array, b: Array) -> tuple[Array, ...]:
    return undefined(k), undefined(n), _shape_slope(k, n - k, a, b), _shape_slope(n - k, k, b, a)


@differentiable(_slopes)
def _beta_binomial(k: Array, n: Array, a: Array, b: Array) -> Array:
    odds = _chances(a + b, n)
    inside = polya_term(k, a, *odds) + polya_term(n - k, b, *odds) - polya_term(n, a + b, *odds)
    at_end = _log_all_alike(n, *piecewise((k == 0, (a, b)), otherwise=(b, a)))
    # Where the mass is nearly 1, the three terms would cancel.
    nearly_certain = ((k == 0) | (k == n)) & (at_end > -2)
    return piecewise((n == 0, 0.0), (nearly_certain, at_end), otherwise=inside)


class _BetaBinomial(WithMass):
    """The beta-binomial: mass C(n, k)·B(k + a, n − k + b)/B(a, b), for whole n ≥ 0 and a, b > 0.

    Method: three negative binomial terms in Loader's saddle-point form.

    >>> print(js.stats.betabinom.logpmf(3, 9, 1.0, 1.0))
    -2.30258...
    """

    _name, _shapes = "betabinom", ("n", "a", "b")
    _log_mass = staticmethod(_beta_binomial)

    def __init__(self) -> None:
        super().__init__()
        mass = self._shifted(lambda *args: lax.exp(self._log_mass_anywhere(*args)))
        self.pmf = self._method("pmf", "k", mass)

    def _is_valid(self, n: Array, a: Array, b: Array) -> Array:
        return is_count(n) & (a > 0) & (b > 0)

    def _largest(self, n: Array, a: Array, b: Array) -> Array:
        return n


class _DirichletMultinomial:
    def __repr__(self) -> str:
        return "jaxspecial.stats.dirichlet_multinomial"

    def logpmf(self, x: ArrayLike, alpha: ArrayLike, n: ArrayLike) -> Array:
        """The log of the mass n!·Γ(A)/Γ(n + A)·∏ᵢ Γ(xᵢ + αᵢ)/(xᵢ!·Γ(αᵢ)), with A = Σαᵢ.

        The last axis of ``x`` and ``alpha`` runs over the categories, and ``n`` broadcasts against
        the other axes. Counts that do not sum to n are outside the support.

        Method: negative binomial terms in Loader's saddle-point form.

        >>> print(js.stats.dirichlet_multinomial.logpmf(jnp.array([3, 6]), jnp.ones(2), 9))
        -2.30258...
        """
        return _log_mass(*_with_category_axes("logpmf", x, alpha, n))

    def pmf(self, x: ArrayLike, alpha: ArrayLike, n: ArrayLike) -> Array:
        return _mass(*_with_category_axes("pmf", x, alpha, n))


def _chances(size: Array, mean: Array) -> tuple[Array, Array]:
    return size / (size + mean), mean / (size + mean)


def _log_all_alike(n: Array, missed: Array, hit: Array) -> Array:
    """log(poch(hit, n)/poch(hit + missed, n)), which is symmetric in n and `missed`."""
    short, long = piecewise((n < missed, (n, missed)), otherwise=(missed, n))
    first_step = log1p(short / hit * (long / (hit + short + long)))
    excess = log_poch_excess(hit + 1, short) - log_poch_excess(hit + 1 + long, short)
    return excess - short * log1p(long / (hit + 1 + short)) - first_step


def _with_category_axes(
    method: str, x: ArrayLike, alpha: ArrayLike, n: ArrayLike
) -> tuple[ArrayLike, ...]:
    name, shapes = f"stats.dirichlet_multinomial.{method}", (jnp.shape(x), jnp.shape(alpha))
    if not all(shapes) or shapes[0][-1] != shapes[1][-1] or not shapes[0][-1]:
        raise ValueError(f"{name}: `x` and `alpha` must end in the same categories, not {shapes}")
    return x, alpha, jnp.expand_dims(n, -1) if jnp.ndim(n) else n


def _summed(x: Array, alpha: Array, n: Array) -> Array:
    n = n[..., 0]
    valid = jnp.all((alpha > 0) & ~jnp.isnan(x), -1) & is_count(n)
    possible = jnp.all(is_count(x), -1) & (x.sum(-1) == n)
    # These selects are transposed, so what they turn away is replaced before it can become NaN.
    counts, safe = jnp.where(possible[..., None], x, 1), jnp.where(valid[..., None], alpha, 1)
    p, q = _chances(safe.sum(-1), counts.sum(-1))
    terms = polya_term(counts, safe, *(jnp.broadcast_to(c[..., None], x.shape) for c in (p, q)))
    value = terms.sum(-1) - polya_term(counts.sum(-1), safe.sum(-1), p, q)
    poison = jnp.where(valid, 0, jnp.full_like(n, math.nan)) * jnp.where(
        valid[..., None], 0, alpha
    ).sum(-1)
    return jnp.where(possible, value, -math.inf) + poison


_log_mass = elementwise(name="stats.dirichlet_multinomial.logpmf")(_summed)
_mass = elementwise(name="stats.dirichlet_multinomial.pmf")(
    lambda x, alpha, n: lax.exp(_summed(x, alpha, n))
)
betabinom, dirichlet_multinomial = _BetaBinomial(), _DirichletMultinomial()
