"""The public modified Bessel functions of orders 0 and 1."""

import jax.numpy as jnp
from jax import Array

from jaxspecial._bessel import complex_argument, first_kind, second_kind
from jaxspecial._core.elementwise import elementwise


@elementwise(allow_complex=True)
def i0(x: Array) -> Array:
    """I₀(x) = Σₖ (x²/4)ᵏ/k!², for real or complex x.

    It is finite up to ∣x∣ ≈ 13.3 in float16, 91.9 in float32 and 713.9 in float64, and +inf at
    ±inf. Its derivative at a complex argument is holomorphic.

    Method: a series near 0, then a polynomial in 1/(x + 4). For complex x, Miller's recurrence and
    Hankel's expansion; the error is then relative to the sum of the moduli of I₀ and I₁.

    >>> print(js.i0(1.0))
    1.26606...
    """
    return complex_argument.i0(x) if jnp.iscomplexobj(x) else first_kind.i0(x)


@elementwise(allow_complex=True)
def i1(x: Array) -> Array:
    """I₁(x) = I₀′(x), for real or complex x.

    It is ±inf at ±inf. Method: as :func:`i0`.

    >>> print(js.i1(1.0))
    0.56515...
    """
    return complex_argument.i1(x) if jnp.iscomplexobj(x) else first_kind.i1(x)


@elementwise(allow_complex=True)
def i0e(x: Array) -> Array:
    """I₀(x)·exp(−∣Re x∣), for real or complex x.

    It is 0 at ±inf. At the kink x = 0 its derivative is 0.

    Method: as :func:`i0`, with a separate fit for the derivative, whose formula cancels.

    >>> print(js.i0e(1000.0))
    0.012617...
    """
    return complex_argument.scaled(x, "i0") if jnp.iscomplexobj(x) else first_kind.i0e(x)


@elementwise(allow_complex=True)
def i1e(x: Array) -> Array:
    """I₁(x)·exp(−∣Re x∣), for real or complex x.

    It is 0 at ±inf. Method: as :func:`i0e`.

    >>> print(js.i1e(1000.0))
    0.012610...
    """
    return complex_argument.scaled(x, "i1") if jnp.iscomplexobj(x) else first_kind.i1e(x)


@elementwise()
def log_i0(x: Array) -> Array:
    """log I₀(x), for any real x: the normaliser of the von Mises distribution.

    It is finite for every finite x, and keeps its digits near 0.

    Method: log1p of the series under 4, then x + log i0e(x).

    >>> print(js.log_i0(1000.0))
    995.627...
    """
    return first_kind.log_i0(x)


@elementwise()
def k0(x: Array) -> Array:
    """K₀(x) = ∫₀^∞ exp(−x·cosh t) dt, for x ≥ 0.

    It is +inf at 0, 0 at +inf, and NaN for x < 0.

    Method: the logarithmic series under 1, then a polynomial in 1/(x + 2).

    >>> print(js.k0(1.0))
    0.42102...
    """
    return second_kind.k0(x)


@elementwise()
def k1(x: Array) -> Array:
    """K₁(x) = −K₀′(x), for x ≥ 0.

    Special values and method: as :func:`k0`.

    >>> print(js.k1(1.0))
    0.60190...
    """
    return second_kind.k1(x)


@elementwise()
def k0e(x: Array) -> Array:
    """K₀(x)·eˣ, for x ≥ 0.

    Special values and method: as :func:`k0`.

    >>> print(js.k0e(1.0))
    1.14446...
    """
    return second_kind.k0e(x)


@elementwise()
def k1e(x: Array) -> Array:
    """K₁(x)·eˣ, for x ≥ 0.

    Special values and method: as :func:`k0`.

    >>> print(js.k1e(1.0))
    1.63615...
    """
    return second_kind.k1e(x)
