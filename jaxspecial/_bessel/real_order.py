"""The public modified Bessel functions of real order."""

from jax import Array

from jaxspecial._bessel import assembly, ratio
from jaxspecial._core.elementwise import elementwise


@elementwise()
def iv(v: Array, z: Array) -> Array:
    """Iᵥ(z) = Σₖ (z/2)^(v + 2k)/(k!·Γ(v + k + 1)), for any real v and z ≥ 0.

    A negative z needs a whole v, and has no derivative in v; otherwise it gives NaN. At z = 0 the
    value is 1 for v = 0, ±inf for a negative fractional v, and 0 for the rest.

    Method: the series, Gauss's rule or Debye's expansion, at a cost that no v or z changes.

    >>> print(js.iv(1.5, 10.0))
    2500.90...
    """
    return assembly.iv(v, z, form="plain")


@elementwise()
def ive(v: Array, z: Array) -> Array:
    """Iᵥ(z)·exp(−∣z∣).

    It is 0 at z = ±inf. Domain and method: as :func:`iv`.

    >>> print(js.ive(1.5, 1000.0))
    0.012603...
    """
    return assembly.iv(v, z, form="scaled")


@elementwise()
def log_iv(v: Array, z: Array) -> Array:
    """log Iᵥ(z), finite wherever the true value is, and NaN where Iᵥ(z) is negative.

    Domain and method: as :func:`iv`.

    >>> print(js.log_iv(383.0, 1.0))
    -2164.4...
    """
    return assembly.iv(v, z, form="log")


@elementwise()
def kv(v: Array, z: Array) -> Array:
    """Kᵥ(z) = ∫₀^∞ exp(−z·cosh t)·cosh vt dt, for any real v and z ≥ 0.

    It is +inf at z = 0, 0 at z = +inf, and NaN for z < 0.

    Method: Temme's series, the trapezoidal rule or Debye's expansion, at a fixed cost.

    >>> print(jax.grad(js.kv)(1.3, 0.7))
    1.59885...
    """
    return assembly.kv(v, z, form="plain")


@elementwise()
def kve(v: Array, z: Array) -> Array:
    """Kᵥ(z)·exp(z).

    Domain, special values and method: as :func:`kv`.

    >>> print(js.kve(1.0, 2.0))
    1.03347...
    """
    return assembly.kv(v, z, form="scaled")


@elementwise()
def log_kv(v: Array, z: Array) -> Array:
    """log Kᵥ(z), finite wherever the true value is.

    Domain and method: as :func:`kv`.

    >>> print(js.log_kv(0.5, 1000.0))
    -1003.22...
    """
    return assembly.kv(v, z, form="log")


@elementwise()
def iv_ratio(v: Array, z: Array) -> Array:
    """Iᵥ(z)/Iᵥ₋₁(z), for v ≥ ½ and any real z.

    It is the mean resultant length of the von Mises–Fisher distribution in 2v dimensions. It is odd
    in z, ±1 at ±inf, and NaN for v < ½.

    Method: Perron's continued fraction, at a fixed depth.

    >>> print(js.iv_ratio(0.5, 1.0))
    0.76159...
    """
    return ratio.iv_ratio(v, z)
