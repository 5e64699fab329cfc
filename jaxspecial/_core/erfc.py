"""The scaled complementary error function. (JAX's own overflows near x = 9 in jax 0.10.2.)

With its decay divided out, it is one polynomial in q = (x − 3)/(x + 3) for all x ≥ 0 (Shepherd and
Laframboise 1981). Its slope has a fit of its own, as 2x·erfcx x − 2/√π cancels.
"""

from jax import Array

from jaxspecial._coefficients import erfc as tables
from jaxspecial._core.derivatives import differentiable
from jaxspecial._core.floats import settled
from jaxspecial._core.polynomial import polynomial


def _erfcx_slope(x: Array) -> Array:
    return settled(polynomial(tables.ERFCX_SLOPE(x), _mapped(x)) / (x + 1)) / (x + 1)


@differentiable(_erfcx_slope)
def erfcx(x: Array) -> Array:
    """exp(x²)·erfc x for x ≥ −0.04, infinity included, within 3 ulp."""
    return polynomial(tables.ERFCX(x), _mapped(x)) / (x + 1)


def _mapped(x: Array) -> Array:
    return 1 - 6 / (x + 3)
