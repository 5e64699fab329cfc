"""B(a, b) = Γ(a)Γ(b)/Γ(a + b) and its logarithm.

- For positive arguments, the three Stirling formulas are combined by hand (DiDonato and Morris
  1992), after one recurrence for an argument under 1.
- Any others go through Pochhammer's symbol.
"""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import Converted, differentiable, elementwise
from jaxspecial._gamma.differences import psi_difference, psi_rise
from jaxspecial._gamma.digamma import psi
from jaxspecial._gamma.gamma import gamma_function, is_pole, sign_off_poles
from jaxspecial._gamma.gammaln import log_factorial, log_gamma_anywhere
from jaxspecial._gamma.poch import (
    ends_on_pole,
    is_near_root,
    log_rising,
    log_rising_from_one,
    rising_sign,
    slope_near_root,
)
from jaxspecial._gamma.stirling import remainder
from jaxspecial._numerics import (
    FAINT,
    Scaled,
    log,
    log1p,
    piecewise,
    quotient,
    rare_region,
    sqrt,
    unknown_curvature_where,
)

_SQRT_TWO_PI = math.sqrt(2 * math.pi)
_ABOUT = """Args:
        a: Any real number.
        b: Any real number.

    Bound: 4 ulp, conditioned, for all positive arguments; 16 with a negative one.

    Method: Stirling's formulas combined by hand (DiDonato and Morris 1992), so that a huge and a
    tiny argument lose nothing.
"""


@elementwise(_ABOUT)
def betaln(a: ArrayLike, b: ArrayLike) -> Array:
    """The logarithm of the beta function's size, log ∣Γ(a)·Γ(b)/Γ(a + b)∣.

    Returns:
        +inf at a pole, unless one of Γ(a + b) cancels it, as in betaln(−3, 2) = −log 6. −inf where
        one argument is +inf and the other positive.

    >>> print(js.betaln(1e10, 0.5))
    -10.9405...
    """
    return _log_beta(a, b)


@elementwise(_ABOUT)
def beta(a: ArrayLike, b: ArrayLike) -> Array:
    """The beta function, B(a, b) = Γ(a)·Γ(b)/Γ(a + b).

    Returns:
        +inf at a pole, unless one of Γ(a + b) cancels it. 0 where one argument is +inf and the
        other positive.

    >>> print(js.beta(0.5, 0.5))
    3.14159...
    """
    return _beta(a, b) + _unknown_mixed(a, b)


def _unknown_mixed(a: Converted, b: Converted) -> Array:
    """The poles at 0 cancel in the mixed derivative."""
    is_faint = jnp.minimum(jnp.abs(a), 1) * jnp.minimum(jnp.abs(b), 1) < FAINT(a)
    return unknown_curvature_where(is_faint, a, b)


@differentiable(lambda a, b: (-psi_rise(a, b), -psi_rise(b, a)))
def positive_log_beta(a: Array, b: Array) -> Array:
    """For finite a, b > 0."""
    return _positive(a, b).log


def _log_slope(a: Array, b: Array) -> Array:
    return -rare_region(_is_unusual(a, b), psi_difference, a, b, otherwise=psi_rise(a, b))


@differentiable(lambda a, b: (_log_slope(a, b), _log_slope(b, a)))
def _log_beta(a: Array, b: Array) -> Array:
    usual = positive_log_beta(a, b)
    return rare_region(_is_unusual(a, b), _unusual_log, *_by_size(a, b), otherwise=usual)


def _slope(a: Array, b: Array) -> Array:
    def near_root(a: Array, b: Array) -> Array:
        small, _ = _by_size(a, b)
        return gamma_function(small) * slope_near_root(a + b, -small, psi(a))

    # The logarithm's slope is in proportion to a b far under a, and alone it could underflow.
    least = a * jnp.finfo(a.dtype).eps ** 2
    value, step = piecewise(
        (
            (b != 0) & (jnp.abs(b) < least) & (a < math.inf),
            (quotient(_beta(a, b) * b, least), least),
        ),
        otherwise=(_beta(a, b), b),
    )
    usual = value * _log_slope(a, step)
    return rare_region(is_near_root(a + b, a, b), near_root, a, b, otherwise=usual)


@differentiable(lambda a, b: (_slope(a, b), _slope(b, a)))
def _beta(a: Array, b: Array) -> Array:
    return rare_region(_is_unusual(a, b), _unusual, a, b, otherwise=scaled_beta(a, b).value)


def reciprocal_beta(a: Array, b: Array) -> Array:
    """1/(a·B(a, b)), which may be in range where B is not. It has no derivatives."""
    usual = (scaled_beta(a, b) * a).reciprocal.value
    return rare_region(
        _is_unusual(a, b), lambda a, b: 1 / (a * _unusual(a, b)), a, b, otherwise=usual
    )


def scaled_beta(a: Array, b: Array) -> Scaled:
    low, high = jnp.minimum(a, b), jnp.maximum(a, b)
    # B is nearly 1/low there, and in this form little else rounds.
    exponent = log_factorial(low) - log_rising_from_one(high + 1, low)
    near_pole = Scaled.exp(exponent, (1 + low / high) / low)
    return piecewise((low < 1, near_pole), otherwise=_positive(a, b))


def _positive(a: Array, b: Array) -> Scaled:
    """The factor holds what would round badly in a logarithm."""
    a, b = jnp.minimum(a, b), jnp.maximum(a, b)
    total = a + b
    low, high = jnp.where(a < 1, a + 1, a), jnp.where(b < 1, b + 1, b)
    shifted_total = low + high
    first_step = jnp.where(b < 1, total / b * (total + 1), total) / shifted_total
    factor = _SQRT_TWO_PI * sqrt(low) * jnp.where(a < 1, first_step, 1) / a
    ratio = low / high
    outer = jnp.where(ratio < jnp.finfo(a.dtype).eps / 4, low, (high - 0.5) * log1p(ratio))
    remainders = remainder(low) + (remainder(high) - remainder(shifted_total))
    return Scaled.exp((remainders - outer) - a * log(1 + high / low), factor)


def _is_unusual(a: Array, b: Array) -> Array:
    floor = 4 * jnp.finfo(a.dtype).tiny
    return (a < floor) | (b < floor) | (a == math.inf) | (b == math.inf)


def _by_size(a: Array, b: Array) -> tuple[Array, Array]:
    swap = (jnp.abs(a) > jnp.abs(b)) | ((a == -b) & (a < 0))
    return jnp.where(swap, b, a), jnp.where(swap, a, b)


def _unusual_log(small: Array, large: Array) -> Array:
    return piecewise(
        (jnp.isnan(small) | jnp.isnan(large), math.nan),
        (is_pole(small) | (large == -math.inf), math.inf),
        ((large == math.inf) & (small > 0), -math.inf),
        (is_pole(large) & (small == -large), -log(small)),
        (_is_tiny(large), log1p(small / large) - log(jnp.abs(small))),
        otherwise=log_gamma_anywhere(small) - log_rising(large, small),
    )


def _unusual(a: Array, b: Array) -> Array:
    small, large = _by_size(a, b)
    pole = is_pole(small) | (large == -math.inf) | (is_pole(large) & ~ends_on_pole(a, b))
    sign = sign_off_poles(small) * jnp.where(_is_tiny(large), 1, rising_sign(large, small))
    return Scaled.exp(_unusual_log(small, large), jnp.where(pole, 1, sign)).value


def _is_tiny(large: Array) -> Array:
    """There B = 1/a + 1/b, and a + b might underflow."""
    return jnp.abs(large) < jnp.finfo(large.dtype).eps ** 2
