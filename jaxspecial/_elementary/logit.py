"""The log odds. Near p = ½ they are 2·artanh(2p − 1), whose argument is exact."""

import math

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._elementary import complex_plane
from jaxspecial._numerics import LogRatio, undefined


@elementwise(allow_complex=True)
def logit(x: ArrayLike) -> Array:
    """The log odds, log(x/(1 − x)): the inverse of :func:`expit`.

    Args:
        x: A probability, or any complex number. Another real one gives NaN.

    Returns:
        −inf at 0, and +inf at 1.

    Bound: 3 ulp for all real x; 16, conditioned, for complex x.

    Method: a series in 2x − 1, which keeps the digits near ½.

    >>> print(js.logit(0.75))
    1.09861...
    """
    return complex_plane.log_odds(x) if jnp.iscomplexobj(x) else log_odds(x)


@differentiable(lambda p: (2 * p - 1) * _slope(p) * _slope(p))
def _slope(p: Array) -> Array:
    return jnp.where((p >= 0) & (p <= 1), 1 / jnp.abs(p * (1 - p)), undefined(p))


@differentiable(_slope)
def log_odds(p: Array) -> Array:
    return jnp.where((p >= 0) & (p <= 1), LogRatio.of(1 - p, 2 * p - 1, p).value, math.nan)
