"""log |Γ(x)|, and log Γ, whose complex arguments are in `complex_plane`.

- Under 4, a polynomial with the roots at 1 and 2 factored out; under ½, after one recurrence.
- From 4, Stirling's series (DLMF 5.11.1) with a fitted remainder.
- For x < 0, reflection (DLMF 5.5.3), and a polynomial at the dip near −2.61, where it cancels.
"""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import always, differentiable, elementwise
from jaxspecial._gamma import complex_plane, tables
from jaxspecial._gamma.digamma import psi
from jaxspecial._gamma.stirling import HALF_LOG_TWO_PI
from jaxspecial._numerics import (
    choose_coefficients,
    log,
    log_parts,
    nearest_integer,
    piecewise,
    polynomial,
    rare_region,
    rounded,
    sinpi_over_pi,
    wide_product,
)

_STIRLING_FROM = 4
_DIP, _DIP_RADIUS = -2.609375, 0.0625


@elementwise()
def gammaln(x: ArrayLike) -> Array:
    """The logarithm of the gamma function's size, log ∣Γ(x)∣. Also named ``lgamma``.

    Args:
        x: Any real number.

    Returns:
        +inf at 0, at the negative integers and at +inf, and exactly 0 at 1 and 2. At −inf, where
        there is no limit, −inf as in SciPy.

    Bound: 2 ulp for all x > 0; 4, conditioned, for all x < 0.

    Method: polynomials with the roots factored out, Stirling's series (DLMF 5.11.1), reflection.

    >>> print(js.gammaln(0.5))
    0.57236...
    """
    return log_gamma(x)


@elementwise(allow_complex=True)
def loggamma(x: ArrayLike) -> Array:
    """The principal branch of the gamma function's logarithm, cut along the negative real axis.

    Args:
        x: A complex number, or a real one from 0. A negative real one gives NaN.

    Returns:
        On the cut, the limit from the side that the sign of the zero imaginary part shows. NaN at
        a complex pole.

    Bound: 2 ulp for all real x; 8, conditioned, for complex x.

    Method: as :func:`gammaln`. For complex x, Stirling's series (DLMF 5.11.1) after a shift.

    >>> print(f"{js.loggamma(-3.4 + 0j):.4f}")
    -1.1212-12.5664j
    """
    return complex_plane.log_gamma(x) if jnp.iscomplexobj(x) else _real_log_gamma(x)


@differentiable(lambda x: jnp.where(x < 0, math.nan, psi(x)))
def _real_log_gamma(x: Array) -> Array:
    return jnp.where(x == 0, math.inf, positive_log_gamma(x))


@differentiable(lambda x, shared=False: psi(x), shared_where=always)
def log_gamma(x: Array, *, shared: bool = False) -> Array:
    if not shared:
        return log_gamma_anywhere(x)
    of_size = _off_poles(x)
    return rare_region(x <= 0, _reflected, x, of_size, otherwise=of_size)


@differentiable(psi)
def log_gamma_anywhere(x: Array) -> Array:
    """The same, for where negative arguments are not rare."""
    of_size = _off_poles(x)
    return jnp.where(x <= 0, _reflected(x, of_size), of_size)


def _reflected(x: Array, of_size: Array) -> Array:
    sine = jnp.abs(sinpi_over_pi(x - nearest_integer(x)))
    return piecewise(
        (x == -math.inf, -math.inf),
        (x == jnp.floor(x), math.inf),
        (x > -0.5, of_size),
        (jnp.abs(x - _DIP) < _DIP_RADIUS, polynomial(tables.GAMMALN_DIP(x), rounded(x - _DIP))),
        otherwise=-log(-x * sine) - of_size,
    )


@differentiable(psi)
def positive_log_gamma(x: Array) -> Array:
    """NaN unless x > 0."""
    return jnp.where(x > 0, _off_poles(x), math.nan)


def _off_poles(x: Array) -> Array:
    """log |Γ(x)| for 0 < |x| < ½, and beyond that log Γ(|x|)."""
    y = jnp.abs(x)
    whole, rest = log_parts(y)
    around_roots = _around_roots(jnp.where(y < 0.5, x, rounded(y - 1)))
    return piecewise(
        (y < 0.5, (around_roots - rest) - whole),
        (y < _STIRLING_FROM, around_roots),
        (y < math.inf, _stirling(y, whole, rest)),
        otherwise=y,
    )


@differentiable(lambda t: psi(1 + t))
def log_factorial(t: Array) -> Array:
    """log Γ(1 + t) for t ≥ −½, where 1 + t need not be a float."""
    return jnp.where(t < _STIRLING_FROM - 1, _around_roots(t), _stirling(1 + t, *log_parts(1 + t)))


@differentiable(lambda t: psi(1 + t))
def small_log_factorial(t: Array) -> Array:
    """The same for t < 3, at half the cost."""
    return _around_roots(t)


def _around_roots(t: Array) -> Array:
    """log Γ(1 + t) = t(t − 1)·(lead + P), with the leading product in two words."""
    lower = t < 0.5
    coefficients = choose_coefficients(lower, tables.GAMMALN_LOWER(t), tables.GAMMALN_UPPER(t), t)
    lead = jnp.where(lower, 0.5, jnp.full_like(t, 0.375))
    tail = polynomial(coefficients, jnp.where(lower, t, rounded(t - 1.5)))
    second = rounded(t - 1)
    roots = wide_product(t, second)
    low = roots.low + t * (t - rounded(second + 1))
    return lead * roots.high + (lead * low + (roots.high + low) * tail)


def _stirling(x: Array, whole: Array, rest: Array) -> Array:
    """`whole` + `rest` is log x."""
    reciprocal = 1 / x
    remainder = reciprocal * polynomial(tables.STIRLING(x), reciprocal * reciprocal)
    small_terms = rounded(HALF_LOG_TWO_PI - 0.5 * whole) + remainder
    return x * rounded(whole - 1) + ((x - 0.5) * rest + small_terms)
