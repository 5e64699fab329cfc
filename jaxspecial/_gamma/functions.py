"""The public functions of the gamma family."""

import jax.numpy as jnp
from jax import Array

from jaxspecial._core.elementwise import elementwise
from jaxspecial._gamma import (
    any_order_psi,
    factorial,
    higher_psi,
    hurwitz,
    log_beta,
    log_gamma,
    multivariate,
    pochhammer,
    psi,
    riemann,
)

_LARGEST_FAST_ORDER = 8


@elementwise()
def gammaln(x: Array) -> Array:
    """log ∣Γ(x)∣, for any real x. Also named ``lgamma``.

    It is +inf at 0, at the negative integers and at +inf, and exactly 0 at 1 and 2. At −inf, where
    there is no limit, it is −inf as in SciPy.

    Method: polynomials with the roots factored out, Stirling's formula from 4, and reflection.

    >>> print(js.gammaln(0.5))
    0.57236...
    """
    return log_gamma.gammaln(x)


@elementwise()
def gamma(x: Array) -> Array:
    """Γ(x) = ∫₀^∞ tˣ⁻¹·e⁻ᵗ dt, continued to any real x.

    It is ±inf at ±0, and NaN at the negative integers and at −inf.

    Method: Stirling's formula with a fitted remainder and an exponent in two words; reflection.

    >>> print(js.gamma(-0.5))
    -3.5449...
    """
    return factorial.gamma(x)


@elementwise()
def rgamma(x: Array) -> Array:
    """1/Γ(x), for any real x.

    It is 0 at the poles of Γ, where its derivatives are finite, and at ±inf.

    Method: as :func:`gamma`.

    >>> print(jax.grad(js.rgamma)(-3.0))
    -6.0...
    """
    return factorial.rgamma(x)


@elementwise()
def gammasgn(x: Array) -> Array:
    """The sign of Γ(x), for any real x, so that Γ(x) = gammasgn(x)·exp(gammaln(x)).

    It is ±1 at ±0, and NaN at the negative integers and at −inf.

    Method: the parity of ⌊x⌋.

    >>> print(js.gammasgn(-0.5))
    -1.0
    """
    return factorial.gammasgn(x)


@elementwise()
def digamma(x: Array) -> Array:
    """ψ(x) = Γ′(x)/Γ(x), for any real x.

    It is ∓inf at ±0, and NaN at the negative integers and at −inf.

    Method: a polynomial with the root factored out, an asymptotic form from 2¼, and reflection.

    >>> print(js.digamma(1.0))
    -0.57721...
    """
    return psi.digamma(x)


@elementwise(static=("n",))
def polygamma(n: Array | int, x: Array) -> Array:
    """ψ⁽ⁿ⁾(x), the n-th derivative of :func:`digamma`, for whole n ≥ 0 and any real x.

    At the poles it is (−1)ⁿ⁺¹·inf, and at +inf it is 0 (n ≥ 1). A negative Python int n is a
    ``ValueError``; in an array, a negative or fractional n gives NaN, as does the derivative in n.

    Method: Euler–Maclaurin summation and reflection. A Python int n ≤ 8 takes a path with no
    exponentials, which is several times faster.

    >>> print(js.polygamma(1, 1.0))
    1.64493...
    """
    if not isinstance(n, int):
        return any_order_psi.polygamma(n, x)
    if n < 0:
        raise ValueError(f"polygamma: `n` must not be negative, but is {n}")
    if n > _LARGEST_FAST_ORDER:
        return any_order_psi.polygamma(jnp.full_like(x, n), x)
    return higher_psi.polygamma(x, n=n) if n else psi.digamma(x)


@elementwise()
def zeta(x: Array, q: Array | None = None) -> Array:
    """Hurwitz's ζ(x, q) = Σₖ (q + k)⁻ˣ for x > 1; without q, Riemann's ζ(x) for any real x.

    It is +inf at x = 1 and where q is 0 or a negative integer. Another negative q needs a whole x,
    and has no derivative in x. With q, x < 1 gives NaN.

    Method: Euler–Maclaurin summation. Riemann's is a polynomial plus the pole on [−1, 3], and
    follows the functional equation below.

    >>> print(js.zeta(-1.0), js.zeta(2.0, 2.0))
    -0.08333... 0.64493...
    """
    return riemann.riemann(x) if q is None else hurwitz.hurwitz(x, q, jnp.zeros_like(x))


@elementwise()
def betaln(a: Array, b: Array) -> Array:
    """log ∣B(a, b)∣ = log ∣Γ(a)·Γ(b)/Γ(a + b)∣, for any real a and b.

    It is +inf at a pole, unless one of Γ(a + b) cancels it, as in betaln(−3, 2) = −log 6. It is
    −inf where one argument is +inf and the other positive.

    Method: Stirling's formulas combined by hand, so that a huge and a tiny argument lose nothing.

    >>> print(js.betaln(1e10, 0.5))
    -10.9405...
    """
    return log_beta.betaln(a, b)


@elementwise()
def beta(a: Array, b: Array) -> Array:
    """B(a, b) = Γ(a)·Γ(b)/Γ(a + b), for any real a and b.

    Special values and method: as :func:`betaln`.

    >>> print(js.beta(0.5, 0.5))
    3.14159...
    """
    return log_beta.beta(a, b)


@elementwise()
def poch(z: Array, m: Array) -> Array:
    """Pochhammer's symbol, the rising factorial Γ(z + m)/Γ(z), for any real z and m.

    It is 1 at m = 0, 0 where z alone is a pole of Γ, and +inf where z + m alone is one.

    Method: a difference of Stirling's formulas, cancelled by hand; reflection.

    >>> print(f"{js.poch(-3.0, 2.0):.4f}")
    6.0000
    """
    return pochhammer.poch(z, m)


@elementwise()
def log_poch(z: Array, m: Array) -> Array:
    """log ∣Γ(z + m)/Γ(z)∣, for any real z and m, accurate where m is tiny beside z.

    Special values and method: as :func:`poch`.

    >>> print(js.log_poch(1e10, 0.5))
    11.5129...
    """
    return pochhammer.log_poch(z, m)


@elementwise(static=("d",))
def multigammaln(a: Array, d: int) -> Array:
    """log Γ_d(a) = d(d − 1)/4·log π + Σⱼ log Γ(a − j/2), with j from 0 to d − 1.

    The dimension d is a concrete positive integer. For a ≤ (d − 1)/2 the result is NaN.

    Method: a sum of :func:`gammaln`, in a loop.

    >>> print(js.multigammaln(3.0, 2))
    1.55019...
    """
    if not isinstance(d, int):
        raise TypeError("multigammaln: `d` must be a concrete integer, not a float or an array")
    if d < 1:
        raise ValueError(f"multigammaln: `d` must be positive, but is {d}")
    return multivariate.multigammaln(a, d=d)
