"""The exponential integrals E₁ and Ei.

- E₁ under 1 is a polynomial less log x; from 1, e⁻ˣ/(x + 1) times a fit.
- Ei under 4 is log(x/root) and a polynomial with the root factored out; from 4, eˣ/x times a fit.
- Complex arguments take the series DLMF 6.6.2 near 0 and along the cut, where it does not cancel,
  and elsewhere the continued fraction DLMF 6.9.1, contracted.
"""

import math

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._integrals import tables
from jaxspecial._numerics import (
    ByPrecision,
    Complex,
    LogRatio,
    Scaled,
    exp,
    log,
    piecewise,
    piecewise_polynomial,
    polynomial,
    recurrence,
    rounded,
)

_SERIES_RADIUS, _SERIES_TERMS = ByPrecision(19, 41), ByPrecision(54, 114)
_FRACTION_TERMS = ByPrecision(18, 66)
_ABOUT = """Bound: 4 ulp for all real x, conditioned for Ei at x > 0; 16, conditioned, for
    complex x.

    Method: polynomials in x and in its reciprocal. For complex x, the series DLMF 6.6.2 or the
    continued fraction DLMF 6.9.1.
"""


@elementwise(_ABOUT, allow_complex=True)
def exp1(x: ArrayLike) -> Array:
    """The exponential integral E₁(x) = ∫ₓ^∞ e⁻ᵗ/t dt, cut along the negative real axis.

    Args:
        x: A complex number, or a real one from 0. A negative real one gives NaN.

    Returns:
        +inf at 0. On the cut, the sign of the zero imaginary part chooses the side.

    >>> print(js.exp1(1.0))
    0.21938...
    """
    return first_integral(x)


@elementwise(_ABOUT, allow_complex=True)
def expi(x: ArrayLike) -> Array:
    """The exponential integral Ei(x), the principal value of ∫₋∞ˣ eᵗ/t dt.

    Args:
        x: Any real or complex number.

    Returns:
        −inf at 0. On the real axis the result is real, and off it −E₁(−x) ± iπ, as in SciPy.

    >>> print(js.expi(1.0))
    1.89511...
    """
    return _expi(x)


def _growth_slope(x: Array, **static: float) -> Array:
    value = growth(x, **static)
    return jnp.where(jnp.isinf(value), value, value * (1 - 1 / x))


@differentiable(_growth_slope)
def growth(x: Array, *, weight: float = 1.0) -> Array:
    """eˣ/x, times a weight that may bring it into range."""
    if jnp.iscomplexobj(x):
        return (weight * Complex.of(x).reciprocal).times_exp(Complex.of(x)).array
    root = exp(0.5 * x)
    return weight * root * rounded(root / jnp.minimum(x, 1e4))


def _slope(x: Array) -> Array:
    return growth(-x) if jnp.iscomplexobj(x) else jnp.where(x < 0, math.nan, growth(-x))


@differentiable(_slope)
def first_integral(x: Array) -> Array:
    if jnp.iscomplexobj(x):
        return complex_e1(Complex.of(x)).array
    return jnp.where(x < 1, _near_e1(x), Scaled.exp(-x, scaled_e1(x)).value)


@differentiable(growth)
def _expi(x: Array) -> Array:
    if not jnp.iscomplexobj(x):
        return real_ei(x)
    value = -complex_e1(-Complex.of(x))
    turned = jnp.where(x.imag == 0, x.imag, value.imag + jnp.copysign(math.pi, x.imag))
    return lax.complex(value.real, turned)


def real_ei(x: Array, weight: float = 1.0) -> Array:
    """Ei x times a power of two."""
    (root, root_low), u = tables.EI_ROOT(x), 1 / x
    gap = rounded(x - root) - root_low
    logged = LogRatio.of(jnp.full_like(x, root, shape=()), gap, x).value
    near = jnp.where(
        x > 0, logged + gap * piecewise_polynomial(tables.EI_NEAR(x), x), -_near_e1(-x)
    )
    scaled = jnp.where(x > 0, u + u * piecewise_polynomial(tables.EI_FAR(x), u), -scaled_e1(-x))
    return piecewise(
        ((x > -1) & (x < 4), weight * near),
        (x > 1000, math.inf),
        otherwise=Scaled.exp(x, weight * scaled).value,
    )


def _near_e1(x: Array) -> Array:
    return polynomial(tables.E1_NEAR(x), rounded(x - 1)) - log(x)


def scaled_e1(x: Array) -> Array:
    """eˣ·E₁(x) for x ≥ 1."""
    u = 1 / (x + 1)
    return u + u * piecewise_polynomial(tables.E1_FAR(x), u)


def complex_e1(point: Complex, weight: float = 1.0) -> Complex:
    z = point.conjugate_where(jnp.signbit(point.imag))
    modulus = jnp.sqrt(z.norm)
    is_near = (modulus + z.real < 2.5) & (modulus < _SERIES_RADIUS(modulus))
    far = (weight * _fraction(z).reciprocal).times_exp(-z)
    on_cut = (z.real < 0) & (z.imag == 0)
    far = Complex(far.real, jnp.where(on_cut, -math.pi * weight, far.imag))
    value = piecewise((is_near, weight * (_entire_part(z) - z.log - np.euler_gamma)), otherwise=far)
    return value.conjugate_where(jnp.signbit(point.imag))


def _entire_part(z: Complex) -> Complex:
    """Ein z = −Σₖ (−z)ᵏ/(k·k!)."""
    ratios = [-k / (k + 1) ** 2 for k in range(_SERIES_TERMS(z.real), 0, -1)]
    start = jax.tree.map(jnp.zeros_like, z)
    return z * (1 + recurrence(lambda total, ratio: z * ratio * (1 + total), start, ratios))


def _fraction(z: Complex) -> Complex:
    """z + 1 − 1²/(z + 3 − 2²/(z + 5 − …)), for Im z ≥ 0.

    It starts from the fixed point of its last step, without which it would have poles on the cut.
    """

    def descend(rest: Complex, k: Array) -> Complex:
        return (z + (2 * k + 1) + rest).moderate_reciprocal * (-k * k)

    depth = _FRACTION_TERMS(z.real)
    roots = [Complex.of(lax.sqrt(part.array)) for part in (z, z + (4 * depth + 4))]
    start = (roots[0] + roots[1]).square.moderate_reciprocal * (-4 * (depth + 1) ** 2)
    rest = recurrence(descend, start, range(depth, 0, -1))
    return piecewise((z.size < 1e15, z + 1 + rest), otherwise=z)
