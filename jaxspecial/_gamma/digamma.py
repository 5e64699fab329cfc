"""ψ(x), the logarithmic derivative of Γ.

- Under 2¼, a polynomial with the root factored out; under ¾, after one recurrence.
- From 2¼, log x − 1/(2x) − P(1/x²)/x² (DLMF 5.11.2, refitted).
- For x < 0, reflection (DLMF 5.5.4).
- Complex arguments are in `complex_plane`.
"""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._gamma import complex_plane, tables
from jaxspecial._gamma.cotangent import pi_cot_pi
from jaxspecial._gamma.psi_series import psi_n
from jaxspecial._numerics import log_parts, piecewise, polynomial, rounded

_SHIFT_BELOW, _ASYMPTOTIC_FROM = 0.75, 2.25


@elementwise(allow_complex=True)
def digamma(x: ArrayLike) -> Array:
    """The digamma function, ψ(x) = Γ′(x)/Γ(x). Also named ``psi``.

    Args:
        x: Any real or complex number.

    Returns:
        ∓inf at a real ±0, and NaN at the other poles and at −inf.

    Bound: 2 ulp for all x > 0; 4, conditioned, for all x < 0; 8, conditioned, for complex x.

    Method: a polynomial with the root factored out, the asymptotic form DLMF 5.11.2, reflection.

    >>> print(js.digamma(1.0))
    -0.57721...
    """
    return complex_plane.psi(x, n=0) if jnp.iscomplexobj(x) else psi(x)


@differentiable(lambda x: psi_n(x, n=1))
def psi(x: Array) -> Array:
    y = jnp.abs(x)
    small, reciprocal = y < _SHIFT_BELOW, 1 / y
    # ψ(1 + y) where y is small, and ψ(y) elsewhere.
    base = jnp.where(y < _ASYMPTOTIC_FROM, _around_root(y, small), _asymptotic(y, reciprocal))
    return piecewise(
        (x == 0, -1 / x),
        (x == math.inf, math.inf),
        (x > 0, jnp.where(small, base - reciprocal, base)),
        (x == jnp.floor(x), math.nan),
        otherwise=jnp.where(small, base, base + reciprocal) + pi_cot_pi(y),
    )


def _around_root(x: Array, plus_one: Array) -> Array:
    root_high, root_low = tables.DIGAMMA_ROOT(x)
    root = jnp.where(plus_one, root_high - 1, jnp.full_like(x, root_high))
    distance = rounded(x - root)
    t = rounded(distance - root_low)
    return distance + (t * polynomial(tables.DIGAMMA(x), t) - root_low)


def _asymptotic(x: Array, reciprocal: Array) -> Array:
    whole, rest = log_parts(x)
    tail = polynomial(tables.DIGAMMA_TAIL(x), reciprocal * reciprocal)
    return whole + (rest - reciprocal * (0.5 + reciprocal * tail))
