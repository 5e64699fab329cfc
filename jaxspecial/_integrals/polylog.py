"""The polylogarithm Liₛ(x) = Σ xᵏ/kˢ for real s and x ≤ 1, and Fermi and Dirac's integral.

With μ = log ∣x∣:

| Region | Method | DLMF |
| --- | --- | --- |
| ⅛ ≤ s ≤ 30, x > −e³⁸ | Liₛ(x)/x is the mean of 1/(1 − x·e⁻ᵗ) over t of a gamma law | 25.12.11 |
| Another s, small ∣x∣ | The series | 25.12.10 |
| s < ⅛, moderate ∣x∣ | Γ(1 − s)·Σ (iθ − μ)^(s − 1), over all θ with x = e^(μ − iθ) | 25.12.13 |
| Large −x | The same sum at −μ, in the formula that joins x to 1/x | 25.12.13 |
| x = 1 | ζ(s) | |

None is singular at a whole s. The slope in μ is the function of order s − 1.
"""

import functools
import math

import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise, slope
from jaxspecial._elementary.complex_plane import logarithm
from jaxspecial._gamma.bernoulli import bernoulli_number
from jaxspecial._gamma.gamma import gamma_function, reciprocal_gamma
from jaxspecial._gamma.zeta import hurwitz
from jaxspecial._numerics import (
    ByPrecision,
    Complex,
    Scaled,
    cospi,
    drift,
    exp,
    fast_exp,
    log,
    or_nan,
    piecewise,
    quotient,
    rare_region,
    recurrence,
    sinc,
    sinpi,
    zeros,
)
from jaxspecial._numerics.floats import frozen

_LOWEST, _HIGHEST, _MEAN_FROM = -22, 30, 0.125
# From this μ, Sommerfeld's expansion converges in `_CORRECTIONS` terms.
_DEGENERATE, _CORRECTIONS = 38, 18
_SERIES_TERMS, _POLES, _SPACING = ByPrecision(14, 28), ByPrecision(6, 12), ByPrecision(0.9, 0.45)
_ABOUT = """Bound: 32 ulp, conditioned.

    Method: the trapezoidal rule on the integral DLMF 25.12.11. For a low order or a large
    argument, a sum over its poles (DLMF 25.12.13).
"""


@elementwise(_ABOUT)
def polylog(s: ArrayLike, x: ArrayLike) -> Array:
    """The polylogarithm, Liₛ(x) = Σ xᵏ/kˢ from k = 1.

    Args:
        s: The order, a real number from −20. An order above 30 needs x > −7.
        x: A real number up to 1. A larger one gives NaN.

    Returns:
        At x = 1 the result is ζ(s) for s > 1, and +inf for any other order.

    >>> print(js.polylog(3.0, 0.5))
    0.53721...
    """
    return _polylog(s, x)


@elementwise(_ABOUT)
def fermi_dirac(j: ArrayLike, x: ArrayLike) -> Array:
    """The complete Fermi–Dirac integral, ∫₀^∞ tʲ/(exp(t − x) + 1) dt/Γ(j + 1) = −Liⱼ₊₁(−eˣ).

    Args:
        j: The order, a real number from −21. An order above 29 needs x < 2.
        x: Any real number.

    Returns:
        The integral divided by Γ(j + 1), so that its derivative in x is that of order j − 1.

    >>> print(js.fermi_dirac(0.5, 10.0))
    24.0846...
    """
    return _fermi(j + 1, x)


def _polylog_formula(s: Array, x: Array) -> Array:
    return _times_ratio(x, s, x, log(jnp.abs(x)))


def _fermi_formula(s: Array, mu: Array) -> Array:
    return _times_ratio(exp(mu), s, -exp(mu), mu)


@differentiable((slope(_polylog_formula), lambda s, x: _over_argument(s - 1, x)), symmetric=True)
def _polylog(s: Array, x: Array) -> Array:
    return _polylog_formula(s, x)


@differentiable((slope(_fermi_formula), lambda s, mu: _fermi(s - 1, mu)), symmetric=True)
def _fermi(s: Array, mu: Array) -> Array:
    return _fermi_formula(s, mu)


@differentiable()
def _over_argument(s: Array, x: Array) -> Array:
    return _times_ratio(jnp.ones_like(x), s, x, log(jnp.abs(x)))


def _times_ratio(factor: Array, s: Array, x: Array, mu: Array) -> Array:
    """factor·Liₛ(x)/x. If x has overflowed, so has the factor, and their sizes count as equal."""
    is_mean = (s >= _MEAN_FROM) & (s <= _HIGHEST) & (mu < _DEGENERATE)
    is_series = ~is_mean & jnp.where(s > _HIGHEST, mu < 2, mu < -_series_limit(s))
    ratio = rare_region(is_mean, _by_mean, s, x, otherwise=zeros(x))
    ratio = rare_region(is_series, _by_series, s, x, otherwise=ratio)
    share = jnp.where(jnp.isinf(factor), jnp.sign(factor) * jnp.sign(x), quotient(factor, x))
    value = rare_region(
        ~is_mean & ~is_series,
        lambda share, *args: share * _by_poles(*args),
        *(share, s, x, mu),
        otherwise=factor * ratio,
    )
    value = rare_region(x == 1, _at_one, s, x, otherwise=value)
    return or_nan((x <= 1) & (s >= _LOWEST) & ((s <= _HIGHEST) | is_series), value)


def _at_one(s: Array, x: Array) -> Array:
    """Liₛ(x)/x, whose slope there is ζ(s − 1) − ζ(s)."""
    here, below = (hurwitz(jnp.maximum(s - k, 1), 1 + zeros(s), zeros(s)) for k in (0, 1))
    return here + drift(x - 1, below - here)


def _series_limit(s: Array) -> Array:
    """Of −μ. The terms of a low order grow at first, and would cancel."""
    return 1.5 + 0.5 * jnp.maximum(-s, 0)


def _by_series(s: Array, x: Array) -> Array:
    """Liₛ(x)/x. The powers of k are taken as ratios, which stay in range."""

    def horner(total: Array, step: Array) -> Array:
        return 1 + total * x * exp(-jnp.minimum(s, 1e4) * step)

    steps = [math.log1p(1 / k) for k in range(_SERIES_TERMS(x), 0, -1)]
    return recurrence(horner, zeros(x), steps)


def _by_mean(s: Array, x: Array) -> Array:
    """Liₛ(x)/x. Near 1 it is 1 plus the mean of x/(eᵗ − x), or its slope in s would cancel."""

    def add(sums: tuple[Array, Array, Array], *node: Array) -> tuple[Array, Array, Array]:
        logged, weight, growth, decay = node
        mass = weight * fast_exp(s * (logged - centre))
        part = mass * quotient(1 + growth, growth + (1 - x))
        return sums[0] + mass, sums[1] + part * decay, sums[2] + part

    # About the mean of log t, so that derivatives in s do not cancel.
    centre = frozen(log(s + 0.5) - 1 / s)
    total, excess, whole = recurrence(add, (zeros(x),) * 3, _nodes(_SPACING(x)))
    return jnp.where(whole > 0.5 * total, 1 + x * quotient(excess, total), quotient(whole, total))


@functools.cache
def _nodes(spacing: float) -> np.ndarray:
    """Rows of log t, a weight, eᵗ − 1 and e⁻ᵗ, for the integral of tˢ⁻¹·e⁻ᵗ.

    In v = log(eᵗ − 1) the poles are at a height of π whatever x is. They lie within ±38, and beyond
    that the nodes spread out.
    """
    u = np.arange(-62, 56.5, spacing)
    stretch = 8 * math.exp(-11)
    v = u + stretch * np.sinh(u / 4)
    t = np.logaddexp(0, v)
    weights = (1 + stretch / 4 * np.cosh(u / 4)) * np.exp(v - 2 * t + 16) / t
    return np.stack([np.log(t), weights, np.exp(np.minimum(v, 80)), np.exp(-t)], 1)


def _by_poles(s: Array, x: Array, mu: Array) -> Array:
    """Liₛ(x), from the poles above the real axis. Those below are their conjugates."""
    is_inverted = (x < 0) & (mu > _series_limit(s))
    # An order that is not low comes here only with a μ that needs no pole by itself.
    count = jnp.where(s < _MEAN_FROM, _POLES(s), zeros(s))
    real, first = jnp.where(is_inverted, mu, -mu), jnp.where(x < 0, 0.5, jnp.ones_like(s))

    def add(total: Complex, k: Array) -> Complex:
        pole = Complex(real, math.tau * (first + k))
        power = _power(_log(pole) - log_size, s) * pole.reciprocal
        return piecewise((k < count, total + math.tau * power.times_i), otherwise=total)

    # By the midpoint form of the Euler–Maclaurin formula, 2πi times the sum is that of its first
    # terms, less wˢ·(1/s + corrections). All are held over about ∣w∣ˢ.
    w = Complex(real, math.tau * (first + count - 0.5))
    log_size = frozen(_log(w).real)
    logged, corrections = _log(w) - log_size, _corrections(s, w.reciprocal.square)
    poles, power = recurrence(add, Complex(zeros(s), zeros(s)), range(_POLES(s))), _power(logged, s)

    turns = s * logged.imag / math.pi
    sine_over_s = jnp.where(abs(turns) < 0.5, logged.imag * sinc(turns), sinpi(turns) / s)
    paired = ((poles - power * corrections).imag - exp(s * logged.real) * sine_over_s) / math.pi
    paired = Scaled.exp(s * log_size, paired).value
    direct = gamma_function(1 - s) * (paired + jnp.where(x > 0, exp((s - 1) * log(-mu)), 0))

    main = reciprocal_gamma(1 + s) * (power * (1 + s * corrections) - s * poles).real
    mirrored = cospi(s) * exp(-mu) * _by_series(s, -exp(-mu))
    inverted = mirrored - Scaled.exp(s * log_size, main).value
    limit = piecewise((s > 0, -math.inf), (s == 0, -1.0), otherwise=zeros(s))
    return piecewise((mu == math.inf, limit), (is_inverted, inverted), otherwise=direct)


def _log(w: Complex) -> Complex:
    return Complex.of(logarithm(w.array, shift=0))


def _power(logged: Complex, exponent: Array) -> Complex:
    turns = exponent * logged.imag / math.pi
    return Complex(cospi(turns), sinpi(turns)) * exp(exponent * logged.real)


def _corrections(s: Array, step: Complex) -> Complex:
    """Σ 2η(2j)·(s − 1)(s − 2)…(s − 2j + 1)·stepʲ from j = 1, as in Sommerfeld's expansion."""

    def horner(total: Complex, j: Array, twice_eta: Array) -> Complex:
        return step * (twice_eta + total * ((s - 2 * j) * (s - (2 * j + 1))))

    def twice_eta(n: int) -> float:
        return float((2**n - 2) * abs(bernoulli_number(n)) / math.factorial(n)) * math.pi**n

    rows = [(j, twice_eta(2 * j)) for j in range(_CORRECTIONS, 0, -1)]
    return recurrence(horner, Complex(zeros(s), zeros(s)), rows) * (s - 1)
