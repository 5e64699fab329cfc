"""The dilogarithm Li₂(1 − x), through v = |log x| and S(v) = ∫₀ᵛ t/(eᵗ − 1) dt.

It is S for x < 1, and −v²/2 − S above. Under v = 2, S is a polynomial. Beyond, with y = exp(−v),
it is π²/6 + v·log(1 − y) − Li₂(y).
"""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._integrals import complex_plane, tables
from jaxspecial._numerics import (
    has_log1p_curvature,
    log,
    log1p_curvature,
    log_parts,
    ordered_sum,
    piecewise,
    polynomial,
    quotient,
    rounded,
)


@elementwise(allow_complex=True)
def spence(x: ArrayLike) -> Array:
    """Spence's function, ∫₁ˣ log t/(1 − t) dt, which is the dilogarithm Li₂(1 − x).

    Args:
        x: A complex number, or a real one from 0. A negative real one gives NaN.

    Returns:
        π²/6 at 0, and −inf at +inf. The cut is on the negative real axis, where the sign of the
        zero imaginary part chooses the side.

    Bound: 4 ulp for all real x; 16, conditioned, for complex x.

    Method: polynomials in log x and in x or 1/x.

    >>> print(js.spence(2.0))
    -0.82246...
    """
    return complex_plane.dilogarithm_from_one(x) if jnp.iscomplexobj(x) else dilogarithm_from_one(x)


def _slope(x: Array) -> Array:
    gap = rounded(x - 1)
    return piecewise(
        (has_log1p_curvature(gap), gap * log1p_curvature(gap) - 1),
        (x == math.inf, 0.0),
        otherwise=-quotient(log(x), gap),
    )


@differentiable(_slope)
def dilogarithm_from_one(x: Array) -> Array:
    logged = ordered_sum(*log_parts(x))
    v, y = jnp.abs(logged.high), jnp.minimum(x, 1 / x)
    near = v + v * v * (v * polynomial(tables.DEBYE(x), v * v) - 0.25)
    far = v * polynomial(tables.LOG_OVER(x), y) + polynomial(tables.DILOG_OVER(x), y)
    integral = jnp.where(v < 2, near, math.pi**2 / 6 - y * far)
    return piecewise(
        (~(x >= 0), math.nan),
        (x == 0, math.pi**2 / 6),
        (x == math.inf, -math.inf),
        (x > 1, -0.5 * v * v - (v * logged.low + integral)),
        otherwise=integral,
    )
