"""The scaled complementary error function, and Faddeeva's function.

For x ≥ 0 it is one polynomial in q = (x − 3)/(x + 3) (after Shepherd and Laframboise 1981). Its
slope has its own fit, as 2x·erfcx x − 2/√π cancels. Complex arguments go to `faddeeva`. On the
left, erfcx z = 2·exp(z²) − erfcx(−z).
"""

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._erf import faddeeva, tables
from jaxspecial._erf.gaussian import wide_square
from jaxspecial._numerics import Complex, Scaled, exact_sum, polynomial, rounded

# About 1/√π, so that c/(x + c) is nearly right at both ends.
_C = 9 / 16


@elementwise(allow_complex=True)
def erfcx(x: ArrayLike) -> Array:
    """The scaled complementary error function, exp(x²)·erfc x.

    Args:
        x: Any real or complex number.

    Returns:
        0 at +inf, and +inf at −inf.

    Bound: 3 ulp for all real x; 16, conditioned, for complex x.

    Method: a polynomial in (x − 3)/(x + 3) (after Shepherd and Laframboise 1981); for complex x, as
    :func:`wofz`.

    >>> print(js.erfcx(1000.0))
    0.00056418...
    """
    return complex_erfcx(x, n=0) if jnp.iscomplexobj(x) else _real(x)


@elementwise(allow_complex=True)
def wofz(z: ArrayLike) -> Array:
    """Faddeeva's function, w(z) = exp(−z²)·erfc(−iz).

    Args:
        z: Any real or complex number.

    Returns:
        A complex number. Above the real axis, its real part keeps its own digits.

    Bound: 16 ulp, conditioned, for all z.

    Method: the modified trapezoidal rule (Al Azah and Chandler-Wilde 2021).

    >>> print(f"{js.wofz(1 + 1j):.4f}")
    0.3047+0.2082j
    """
    return complex_erfcx((-Complex.of(z).times_i).array, n=0)


def _positive_slope(x: Array) -> Array:
    return rounded(polynomial(tables.ERFCX_SLOPE(x), _mapped(x)) / (x + 1)) / (x + 1)


@differentiable(_positive_slope)
def positive_erfcx(x: Array) -> Array:
    """For x ≥ −0.04, infinity included, within 2 ulp."""
    return wide_erfcx(x, 0.0)


def wide_erfcx(x: Array, low: Array | float) -> Array:
    """`positive_erfcx` of x + low, for a `low` within rounding of x. It has no derivative."""
    bottom = exact_sum(jnp.minimum(x, jnp.finfo(x.dtype).max), _C)
    leading = _C / bottom.high
    correction = polynomial(tables.ERFCX(x), _mapped(x)) - (bottom.low + low) * leading * (1 / _C)
    return jnp.where(x == jnp.inf, 0, leading + leading * correction)


def _mapped(x: Array) -> Array:
    """q, in a form that rounds least where the polynomial is steep."""
    x = jnp.minimum(x, 1e30)
    return 2 * (x / (x + 3)) - 1


def _slope(x: Array) -> Array:
    return jnp.where(x < 0, 2 * x * _real(x) - faddeeva.TWO_OVER_ROOT_PI, _positive_slope(x))


@differentiable(_slope)
def _real(x: Array) -> Array:
    mirrored = positive_erfcx(jnp.abs(x))
    return jnp.where(x < 0, Scaled.exp(wide_square(x), 2.0).value - mirrored, mirrored)


@differentiable(lambda z, n: complex_erfcx(z, n=n + 1))
def complex_erfcx(z: Array, *, n: int) -> Array:
    """The n-th derivative."""
    is_left = z.real < 0
    less = jnp.where(is_left, 2, jnp.zeros_like(z.real))
    mirrored = faddeeva.derivative(Complex.of(z).negated_where(is_left), n, less)
    return mirrored.negated_where(is_left & (n % 2 == 0)).array
