"""log(1 + eˣ), from exp(−|x|), which cannot overflow."""

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import differentiable, elementwise
from jaxspecial._elementary.expit import logistic
from jaxspecial._numerics import exp, log1p


@elementwise()
def softplus(x: ArrayLike) -> Array:
    """The smooth positive part, log(1 + eˣ).

    Args:
        x: Any real number.

    Returns:
        A finite number for every finite x, with all its digits where x is far under 0.

    Bound: 3 ulp for all x.

    Method: a formula in exp(−∣x∣).

    >>> print(js.softplus(-50.0))
    1.9287...e-22
    """
    return _softplus(x)


@differentiable(logistic)
def _softplus(x: Array) -> Array:
    return jnp.maximum(x, 0) + log1p(exp(-jnp.abs(x)))
