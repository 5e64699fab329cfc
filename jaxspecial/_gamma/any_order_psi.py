"""ψ⁽ⁿ⁾(x) = (−1)ⁿ⁺¹·n!·ζ(n + 1, x) for an array of orders, with n! inside the exponentials."""

import math

import jax.numpy as jnp
from jax import Array

from jaxspecial._core.derivatives import differentiable
from jaxspecial._core.floats import is_odd
from jaxspecial._core.piecewise import piecewise
from jaxspecial._gamma.hurwitz import hurwitz
from jaxspecial._gamma.log_gamma import positive_gammaln
from jaxspecial._gamma.psi import digamma


@differentiable(lambda n, x: (jnp.full_like(n, math.nan), polygamma(n + 1, x)))
def polygamma(n: Array, x: Array) -> Array:
    size = hurwitz(n + 1, x, positive_gammaln(n + 1))
    return piecewise(
        ((n < 0) | (n != jnp.floor(n)) | (n * jnp.finfo(n.dtype).eps > 1), math.nan),
        (n == 0, digamma(x)),
        otherwise=jnp.where(is_odd(n), size, -size),
    )
