"""The Kaiser window, from the scaled Bessel function so that no large beta overflows."""

import functools
import math

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.typing import ArrayLike, DTypeLike

from jaxspecial._bessel.first_kind import i0e, i1_over_i0
from jaxspecial._core.arguments import concrete_size
from jaxspecial._core.derivatives import differentiable


def kaiser_window(
    window_length: int,
    periodic: bool = True,
    beta: ArrayLike = 12.0,
    *,
    dtype: DTypeLike | None = None,
) -> Array:
    """The Kaiser window, w(k) = I₀(β·√(1 − (2k/N − 1)²))/I₀(β), as ``torch.kaiser_window``.

    N is ``window_length`` if ``periodic``, and one less for a symmetric window. Length 0 gives an
    empty array and length 1 gives ``[1]``. ``beta`` is a real scalar, and may be differentiated
    or vmapped. ``dtype`` is a real float type; by default it is that of ``beta``.

    Method: a quotient of :func:`i0e` times one exponential, which is finite for any β.

    >>> print(js.kaiser_window(3, periodic=False, beta=1.0))
    [0.7898... 1. 0.7898...]
    """
    length = concrete_size("kaiser_window", "window_length", window_length)
    beta = jnp.asarray(beta)
    if jnp.iscomplexobj(beta):
        raise TypeError(f"kaiser_window: `beta` must be real, not {beta.dtype}")
    if beta.ndim:
        raise ValueError(f"kaiser_window: `beta` must be a scalar, not of shape {beta.shape}")
    if dtype is None:
        dtype = beta.dtype if jnp.issubdtype(beta.dtype, jnp.floating) else float
    if not jnp.issubdtype(dtype, jnp.floating):
        raise TypeError(f"kaiser_window: `dtype` must be a real float, not {jnp.dtype(dtype)}")
    return _window(beta, length, bool(periodic), jnp.zeros((), dtype).dtype)


@functools.partial(jax.jit, static_argnums=(1, 2, 3))
def _window(beta: Array, length: int, periodic: bool, dtype: DTypeLike) -> Array:
    if length <= 1:
        return jnp.ones(length, dtype)
    working = jnp.float64 if dtype == jnp.float64 else jnp.float32
    span, k = length if periodic else length - 1, jnp.arange(length)
    left, right, offset = (n.astype(working) for n in (k, span - k, k - (span - k)))
    height = 2 * lax.sqrt(left * right) / span
    drop = (offset / span) ** 2 / (1 + height)
    height = jnp.where(offset == 0, 1, height)
    return _quotient(*jnp.broadcast_arrays(beta.astype(working), height, drop)).astype(dtype)


def _quotient_slopes(beta: Array, height: Array, drop: Array) -> tuple[Array, Array, Array]:
    rate = height * i1_over_i0(beta * height) - i1_over_i0(beta)
    constant = jnp.full_like(beta, math.nan)
    return _quotient(beta, height, drop) * rate, constant, constant


@differentiable(_quotient_slopes)
def _quotient(beta: Array, height: Array, drop: Array) -> Array:
    """I₀(β·height)/I₀(β), where drop = 1 − height. Only β is differentiated."""
    beta = jnp.minimum(jnp.abs(beta), jnp.finfo(beta.dtype).max)
    return i0e(beta * height) / i0e(beta) * lax.exp(-beta * drop)
