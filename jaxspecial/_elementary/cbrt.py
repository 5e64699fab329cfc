"""The cube root, from x = 8ᵏ·r with ½ ≤ r < 4."""

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._numerics import ByPrecision, nearest_integer, quotient, widened
from jaxspecial._numerics.floats import power_of_two, within_octave

# From a line that is within 7% of the root, these leave under half the digits to Newton's step.
_HALLEY_STEPS = ByPrecision(1, 2)


@elementwise()
def cbrt(x: ArrayLike) -> Array:
    """The real cube root.

    Args:
        x: Any real number.

    Returns:
        A number with the sign of x. Its slope at 0 is inf.

    Bound: 2 ulp for all x.

    Method: Halley's iteration, and one step of Newton's with its residual in two words.

    >>> print(js.cbrt(-27.0))
    -3.0
    """
    return _cbrt(x)


@differentiable(lambda x: quotient(1.0, 3 * _cbrt(x) * _cbrt(x)))
def _cbrt(x: Array) -> Array:
    mantissa, twos = within_octave(jnp.abs(x), 1.0)
    eights = nearest_integer(twos * (1 / 3))
    reduced = mantissa * power_of_two(twos - 3 * eights)
    root = 0.71 + 0.24 * reduced
    for _ in range(_HALLEY_STEPS(x)):
        root *= (root**3 + 2 * reduced) / (2 * root**3 + reduced)
    root -= (widened(root) * root * root - reduced).value / (3 * root * root)
    return jnp.where((x != 0) & jnp.isfinite(x), jnp.copysign(root * power_of_two(eights), x), x)
