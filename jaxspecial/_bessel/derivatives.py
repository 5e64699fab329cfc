"""SciPy's names for the derivatives of Bessel functions in their argument."""

from collections.abc import Callable

from jax import Array
from jax.typing import ArrayLike

from jaxspecial._bessel.hankel import hankel
from jaxspecial._bessel.iv import modified_first_kind
from jaxspecial._bessel.jv import cylinder
from jaxspecial._bessel.kv import modified_second_kind
from jaxspecial._core import derivative, elementwise
from jaxspecial._core.arguments import concrete_size

_MOST_TIMES = 6
_public = elementwise(
    """Args:
        v: The order, any real number.
        z: A real or complex number.
        n: How many times to differentiate, a concrete integer up to 6.

    Returns:
        What :func:`jax.grad` gives.
    """,
    allow_complex=("z",),
    concrete=("n",),
)


@_public
def jvp(v: ArrayLike, z: ArrayLike, n: int = 1) -> Array:
    """The n-th derivative of :func:`jv` in z.

    >>> print(js.jvp(0.0, 1.0))
    -0.44005...
    """
    return _derivative("jvp", lambda v, z: cylinder(v, z, "j"), n)(v, z)


@_public
def yvp(v: ArrayLike, z: ArrayLike, n: int = 1) -> Array:
    """The n-th derivative of :func:`yv` in z.

    >>> print(js.yvp(0.0, 1.0))
    0.78121...
    """
    return _derivative("yvp", lambda v, z: cylinder(v, z, "y"), n)(v, z)


@_public
def ivp(v: ArrayLike, z: ArrayLike, n: int = 1) -> Array:
    """The n-th derivative of :func:`iv` in z.

    >>> print(js.ivp(0.0, 1.0))
    0.56515...
    """
    return _derivative("ivp", lambda v, z: modified_first_kind(v, z, "plain"), n)(v, z)


@_public
def kvp(v: ArrayLike, z: ArrayLike, n: int = 1) -> Array:
    """The n-th derivative of :func:`kv` in z.

    >>> print(js.kvp(0.0, 1.0))
    -0.60190...
    """
    return _derivative("kvp", lambda v, z: modified_second_kind(v, z, "plain"), n)(v, z)


@_public
def h1vp(v: ArrayLike, z: ArrayLike, n: int = 1) -> Array:
    """The n-th derivative of :func:`hankel1` in z.

    >>> print(f"{js.h1vp(0.0, 1.0):.4f}")
    -0.4401+0.7812j
    """
    return _derivative("h1vp", lambda v, z: hankel(v, z, 1, is_scaled=False), n)(v, z)


@_public
def h2vp(v: ArrayLike, z: ArrayLike, n: int = 1) -> Array:
    """The n-th derivative of :func:`hankel2` in z.

    >>> print(f"{js.h2vp(0.0, 1.0):.4f}")
    -0.4401-0.7812j
    """
    return _derivative("h2vp", lambda v, z: hankel(v, z, -1, is_scaled=False), n)(v, z)


def _derivative(name: str, function: Callable[..., Array], n: int) -> Callable[..., Array]:
    times = concrete_size(name, "n", n, _MOST_TIMES)
    return derivative(function, [1] * times)
