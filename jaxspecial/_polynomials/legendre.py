"""Legendre's polynomials. They and their derivatives are Gegenbauer's, at α = ½, 3/2, …."""

import math
from collections.abc import Callable

import jax
import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import Converted, differentiable, elementwise
from jaxspecial._core.arguments import concrete_size
from jaxspecial._numerics import is_odd, piecewise, rare_region, tabulated, undefined, zeros
from jaxspecial._polynomials import ferrers
from jaxspecial._polynomials.degrees import HIGHEST, MOST_SHORT_STEPS, Degree, lowered, settled
from jaxspecial._polynomials.gegenbauer import halved
from jaxspecial._polynomials.jacobi import JACOBI


@elementwise(static=("n",))
def eval_legendre(n: ArrayLike, x: ArrayLike) -> Array:
    """Legendre's polynomial Pₙ(x), orthogonal on [−1, 1].

    Args:
        n: The degree, a whole number to 10,000. A Python integer takes a shorter program.
        x: Any real number.

    Returns:
        That of degree −n − 1 for a negative degree, and NaN for a fractional one.

    Bound: 16 ulp, conditioned.

    Method: that of :func:`eval_jacobi`, at half the degree.

    >>> print(js.eval_legendre(3, 0.5))
    -0.4375...
    """
    return _of_degree(Degree.of("eval_legendre", n, x), x)


@elementwise(concrete=("diff_n",), static=("n",))
def legendre_p(n: ArrayLike, z: ArrayLike, *, diff_n: int = 0) -> Array:
    """Legendre's polynomial of :func:`eval_legendre`, and its derivatives.

    Args:
        n: The degree, a whole number to 10,000.
        z: Any real number.
        diff_n: The highest derivative, a concrete integer up to 2.

    Returns:
        An array with a new first axis of length `diff_n + 1`, as in SciPy.

    Bound: that of :func:`eval_legendre`.

    >>> print(*js.legendre_p(2, 0.5, diff_n=1))
    -0.125 1.5
    """
    degree = Degree.of("legendre_p", n, z)
    return with_derivatives("legendre_p", diff_n, lambda z: _of_degree(degree, z), z)


@elementwise(concrete=("n", "diff_n"))
def legendre_p_all(n: int, z: ArrayLike, *, diff_n: int = 0) -> Array:
    """Legendre's polynomials of all degrees to n, and their derivatives.

    Args:
        n: The highest degree, a concrete integer from 0 to 10,000.
        z: Any real number.
        diff_n: The highest derivative, a concrete integer up to 2.

    Returns:
        An array of shape `(diff_n + 1, n + 1, *z.shape)`.

    Bound: 16 ulp, conditioned, to degree 100; beyond, it grows as √n.

    Method: the recurrence, in Reinsch's form near ±1.

    >>> print(*js.legendre_p_all(3, 0.5)[0])
    1.0 0.5 -0.125 -0.4375...
    """
    last = concrete_size("legendre_p_all", "n", n, HIGHEST)
    most = concrete_size("legendre_p_all", "diff_n", diff_n, 2)
    return jnp.stack([_all(z, last=last, times=k) for k in range(most + 1)])


def with_derivatives(
    function: str, diff_n: int, of: Callable[[Array], Array], z: Converted
) -> Array:
    """An elementwise function and its derivatives along a new first axis, as SciPy gives them."""

    def further(previous: Callable[[Array], Array]) -> Callable[[Array], Array]:
        return lambda z: jax.jvp(previous, (z,), (jnp.ones_like(z),))[1]

    functions = [of]
    for _ in range(concrete_size(function, "diff_n", diff_n, 2)):
        functions.append(further(functions[-1]))
    return jnp.stack([each(z) for each in functions])


def _of_degree(degree: Degree, x: Converted) -> Array:
    n, known = jnp.where(degree.n < 0, -degree.n - 1, degree.n), degree.known
    return _legendre(n, x, times=0, known=known and max(known, -known - 1))


def _careful(half: Array, *args: Array) -> Array:
    return JACOBI.careful(half, *args).plain_value


def _slopes(n: Array, x: Array, *, times: int, known: int | None) -> tuple[Array, Array]:
    return undefined(n), _legendre(n - 1, x, times=times + 1, known=lowered(known))


@differentiable(_slopes)
def _legendre(n: Array, x: Array, *, times: int, known: int | None) -> Array:
    """That derivative of a polynomial, which leaves one of degree n."""
    half, factor, args = halved(n, jnp.asarray(times + 0.5, x.dtype), x)
    is_short = half <= MOST_SHORT_STEPS
    if known is None:
        value = JACOBI.plain(jnp.where(is_short, half, 0), None, *args)
        value = rare_region(half > MOST_SHORT_STEPS, _careful, half, *args, otherwise=value)
    elif known // 2 <= MOST_SHORT_STEPS:
        value = JACOBI.plain(half, known // 2, *args)
    else:
        value = _careful(half, *args)
    value = jnp.where((abs(x) > 1) & jnp.isnan(value), math.inf, value)
    normaliser = math.prod(2 * jnp.ceil(0.5 * n) + (2 * k + 1) for k in range(times))
    return settled(normaliser * factor * value, n, x)


@differentiable(lambda x, last, times: _all(x, last=last, times=times + 1))
def _all(x: Array, *, last: int, times: int) -> Array:
    """The degrees stand along a new first axis."""
    point = ferrers.Point.of(abs(x), 1 - abs(x))

    def step(pair: tuple[Array, Array], n: Array) -> tuple[tuple[Array, Array], Array]:
        pair = piecewise((n > times, point.step(pair, n - times, times)), otherwise=pair)
        at_one = math.prod((n + k) * (n + 1 - k) / (2 * k) for k in range(1, times + 1))
        value = jnp.where(jnp.isnan(x), x, at_one * pair[0])
        return pair, jnp.where((x < 0) & is_odd(n - times), -value, value)

    return tabulated(step, (1 + zeros(x), zeros(x)), range(last + 1))
