"""The sine and cosine integrals, and their hyperbolic forms.

Under 2, Si and Shi are their series, and Ci is log x and a polynomial. From 2, Si and Ci come from
the auxiliary functions f and g (DLMF 6.2.19–20). Shi from 2, and Chi, are (Ei x ∓ Ei(−x))/2.
"""

import math

import jax.numpy as jnp
from jax import Array, lax
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._integrals import tables
from jaxspecial._integrals.complex_plane import SERIES_BELOW, sine_and_cosine_integrals, sinh_series
from jaxspecial._integrals.exp1 import real_ei
from jaxspecial._numerics import (
    Scaled,
    exp,
    log,
    piecewise,
    piecewise_polynomial,
    quotient,
)

_ABOUT = """Args:
        x: Any real or complex number. For a complex one the cut is on the negative real axis, where
            the sign of the zero imaginary part chooses the side.

    Bound: 4 ulp, conditioned, for all real x; 16 for complex x.
"""


@elementwise(_ABOUT, allow_complex=True)
def sici(x: ArrayLike) -> tuple[Array, Array]:
    """The sine and cosine integrals, ∫₀ˣ sin t/t dt and −∫ₓ^∞ cos t/t dt.

    Returns:
        Si and Ci. For a real x < 0, Ci is the real part, Ci(−x), as in SciPy.

    Method: series under 2, then fits of the auxiliary functions (DLMF 6.2.19–20). For complex
    x, :func:`exp1`.

    >>> print(*js.sici(1.0))
    0.94608... 0.33740...
    """
    return sine_and_cosine_integrals(x, is_circular=True) if jnp.iscomplexobj(x) else _sici(x)


@elementwise(_ABOUT, allow_complex=True)
def shichi(x: ArrayLike) -> tuple[Array, Array]:
    """The hyperbolic sine and cosine integrals: of sinh t/t from 0, and of cosh t/t.

    Returns:
        Shi, and Chi = γ + log ∣x∣ + ∫₀ˣ (cosh t − 1)/t dt, which for real x is even, as in SciPy.

    Method: a series under 2, and :func:`expi`.

    >>> print(*js.shichi(1.0))
    1.05725... 0.83786...
    """
    return sine_and_cosine_integrals(x, is_circular=False) if jnp.iscomplexobj(x) else _shichi(x)


def _sici_slopes(x: Array) -> tuple[Array, Array]:
    sine, cosine = (jnp.where(jnp.isinf(x), 0, quotient(f(x), x)) for f in (lax.sin, lax.cos))
    return jnp.where(jnp.abs(x) < SERIES_BELOW, sinh_series(-x * x, False), sine), cosine


@differentiable(_sici_slopes)
def _sici(x: Array) -> tuple[Array, Array]:
    y, u = jnp.abs(x), 1 / jnp.abs(x)
    f = u + u * piecewise_polynomial(tables.SICI_F(x), u)
    g = u * u * piecewise_polynomial(tables.SICI_G(x), u)
    sine, cosine = lax.sin(y), lax.cos(y)
    near = y * sinh_series(-x * x, True), log(y) + piecewise_polynomial(tables.CI_NEAR(x), x * x)
    si, ci = piecewise(
        (y < SERIES_BELOW, near),
        (y == math.inf, (math.pi / 2, 0.0)),
        otherwise=(math.pi / 2 - (f * cosine + g * sine), f * sine - g * cosine),
    )
    return jnp.copysign(si, x), ci


def _shichi_slopes(x: Array) -> tuple[Array, Array]:
    y = jnp.where(x < 0, -x, x)
    sinh, cosh = (
        jnp.where(
            y > 1000, y * math.inf, Scaled.exp(y, quotient(0.5 + half * exp(-2 * y), y)).value
        )
        for half in (-0.5, 0.5)
    )
    return jnp.where(y < SERIES_BELOW, sinh_series(x * x, False), sinh), jnp.where(
        x < 0, -cosh, cosh
    )


@differentiable(_shichi_slopes)
def _shichi(x: Array) -> tuple[Array, Array]:
    rising, falling = real_ei(x, 0.5), real_ei(-x, 0.5)
    return jnp.where(
        jnp.abs(x) < SERIES_BELOW, x * sinh_series(x * x, True), rising - falling
    ), rising + falling
