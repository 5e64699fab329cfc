"""The public incomplete gamma and beta functions, Student's t, and their inverses."""

from jax import Array

from jaxspecial._core.elementwise import elementwise
from jaxspecial._incomplete import beta, gamma, student
from jaxspecial._incomplete.tail import LOWER, UPPER


@elementwise()
def gammainc(a: Array, x: Array) -> Array:
    """P(a, x) = ∫₀ˣ tᵃ⁻¹·e⁻ᵗ dt/Γ(a), the CDF of the gamma distribution, for a ≥ 0 and x ≥ 0.

    It is 0 at x = 0 or a = inf, and 1 at x = inf or a = 0. It is NaN where those limits disagree,
    and for a negative argument.

    Method: a series, a continued fraction or Temme's uniform expansion, at a fixed cost.

    >>> print(jax.grad(js.gammainc)(2.5, 3.0))
    -0.22754...
    """
    return gamma.probability(a, x, side=LOWER, log=False)


@elementwise()
def gammaincc(a: Array, x: Array) -> Array:
    """Q(a, x) = 1 − P(a, x), with its own relative accuracy.

    Domain, special values and method: as :func:`gammainc`.

    >>> print(js.gammaincc(1000001.0, 1e6))
    0.50026...
    """
    return gamma.probability(a, x, side=UPPER, log=False)


@elementwise()
def log_gammainc(a: Array, x: Array) -> Array:
    """log P(a, x), finite long after P underflows.

    Domain and method: as :func:`gammainc`.

    >>> print(js.log_gammainc(1000.0, 1.0))
    -5913.12...
    """
    return gamma.probability(a, x, side=LOWER, log=True)


@elementwise()
def log_gammaincc(a: Array, x: Array) -> Array:
    """log Q(a, x), finite long after Q underflows.

    Domain and method: as :func:`gammainc`.

    >>> print(js.log_gammaincc(2.0, 1000.0))
    -993.091...
    """
    return gamma.probability(a, x, side=UPPER, log=True)


@elementwise()
def gammaincinv(a: Array, y: Array) -> Array:
    """The x with P(a, x) = y, for a > 0 and y in [0, 1].

    It is 0 at y = 0, +inf at y = 1, and NaN outside the domain.

    Method: at most 24 of Halley's steps on the logarithm of the smaller tail; implicit derivatives.

    >>> print(js.gammaincinv(1.0, 0.5))
    0.69314...
    """
    return gamma.quantile(a, y, side=LOWER)


@elementwise()
def gammainccinv(a: Array, y: Array) -> Array:
    """The x with Q(a, x) = y, for a > 0 and y in [0, 1].

    It is +inf at y = 0 and 0 at y = 1. Method: as :func:`gammaincinv`.

    >>> print(js.gammainccinv(1.0, 1e-30))
    69.0775...
    """
    return gamma.quantile(a, y, side=UPPER)


@elementwise()
def betainc(a: Array, b: Array, x: Array) -> Array:
    """Iₓ(a, b) = ∫₀ˣ tᵃ⁻¹·(1 − t)ᵇ⁻¹ dt/B(a, b), the beta CDF, for a, b ≥ 0 and x in [0, 1].

    It is 0 at x = 0 and 1 at x = 1. A shape of 0 or inf puts all the mass at one end. It is NaN
    where the two shapes disagree on which, and outside the domain.

    Method: a series, a continued fraction or Temme's uniform expansion, at a fixed cost.

    >>> print(jax.grad(js.betainc)(2.0, 3.0, 0.5))
    -0.19528...
    """
    return beta.probability(a, b, x, side=LOWER, log=False)


@elementwise()
def betaincc(a: Array, b: Array, x: Array) -> Array:
    """1 − Iₓ(a, b), with its own relative accuracy.

    Domain, special values and method: as :func:`betainc`.

    >>> print(js.betaincc(1e-30, 1.0, 0.25))
    1.38629...e-30
    """
    return beta.probability(a, b, x, side=UPPER, log=False)


@elementwise()
def log_betainc(a: Array, b: Array, x: Array) -> Array:
    """log Iₓ(a, b), finite long after Iₓ underflows.

    Domain and method: as :func:`betainc`.

    >>> print(js.log_betainc(1000.0, 1.0, 0.5))
    -693.147...
    """
    return beta.probability(a, b, x, side=LOWER, log=True)


@elementwise()
def log_betaincc(a: Array, b: Array, x: Array) -> Array:
    """log(1 − Iₓ(a, b)), finite long after the complement underflows.

    Domain and method: as :func:`betainc`.

    >>> print(js.log_betaincc(1.0, 1000.0, 0.5))
    -693.147...
    """
    return beta.probability(a, b, x, side=UPPER, log=True)


@elementwise()
def betaincinv(a: Array, b: Array, y: Array) -> Array:
    """The x with Iₓ(a, b) = y, for a, b > 0 and y in [0, 1].

    It is 0 at y = 0, 1 at y = 1, and NaN outside the domain. Method: as :func:`gammaincinv`.

    >>> print(js.betaincinv(2.0, 5.0, 0.3))
    0.18180...
    """
    return beta.quantile(a, b, y, side=LOWER)


@elementwise()
def betainccinv(a: Array, b: Array, y: Array) -> Array:
    """The x with 1 − Iₓ(a, b) = y, for a, b > 0 and y in [0, 1].

    It is 1 at y = 0 and 0 at y = 1. Method: as :func:`gammaincinv`.

    >>> print(js.betainccinv(2.0, 5.0, 0.7))
    0.18180...
    """
    return beta.quantile(a, b, y, side=UPPER)


@elementwise()
def stdtr(df: Array, t: Array) -> Array:
    """The CDF of Student's t, ½·Iₓ(df/2, ½) at x = df/(df + t²) for t ≤ 0, for real df > 0.

    df = inf gives the normal CDF, and df ≤ 0 gives NaN.

    Method: a uniform expansion from df = 16, and otherwise as :func:`betainc`.

    >>> print(js.stdtr(4.0, 1.5))
    0.89...
    """
    return student.probability(df, t, side=LOWER, log=False)


@elementwise()
def stdtrit(df: Array, p: Array) -> Array:
    """The t with ``stdtr(df, t)`` = p, for df > 0, infinity included, and p in [0, 1].

    It is −inf at p = 0, +inf at p = 1, and NaN outside the domain. Method: as :func:`gammaincinv`.

    >>> print(js.stdtrit(10.0, 0.975))
    2.22813...
    """
    return student.quantile(df, p)
