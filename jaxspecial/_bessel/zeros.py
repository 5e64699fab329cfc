"""The zeros of the Bessel functions J and Y, of Airy's functions, and of their derivatives.

The k-th lies near where the phase of the wave is π·(k − ¼) or π·(k − ¾) (DLMF 9.9.6–13, §10.21).
That is within a twentieth of the way to its neighbours, and Halley's method does the rest. A zero
moves with the order as the implicit function theorem says.
"""

import math
from collections.abc import Callable, Iterable

import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.typing import ArrayLike

from jaxspecial._bessel import equation
from jaxspecial._bessel.airy import real_airy
from jaxspecial._bessel.jv import Kind, cylinder
from jaxspecial._core import Converted, derivative, differentiable, elementwise, slope
from jaxspecial._core.arguments import concrete_size
from jaxspecial._numerics import (
    ByPrecision,
    or_nan,
    piecewise,
    quotient,
    recurrence_to,
    sqrt,
    undefined,
)

_Four = tuple[Array, Array, Array, Array]
_MOST_ZEROS, _HIGHEST_ORDER = 100_000, 1e6
_STEPS = ByPrecision(2, 3)
_of_bessel = elementwise(
    """Args:
        n: The order, a real number from 0 to 1e6, which may be traced. A negative whole order has
            the zeros of its opposite. Any other gives NaN.
        nt: How many zeros, a concrete integer up to 100,000.

    Returns:
        The first nt positive zeros in rising order, along a new first axis. They can be
        differentiated in the order.

    Bound: 4 ulp.

    Method: Halley's iteration, from where the phase of Debye's expansion puts each zero.
    """,
    concrete=("nt",),
)
_of_airy = elementwise(
    """Args:
        nt: How many zeros, a concrete integer up to 100,000.

    Returns:
        Four arrays of length nt: the zeros of the function, the zeros of its derivative, the
        function's values at the second, and the derivative's values at the first.

    Bound: 4 ulp.

    Method: Halley's iteration, from the first term of the asymptotic expansion (DLMF 9.9.6–13).
    """,
    concrete=("nt",),
)


@_of_bessel
def jn_zeros(n: ArrayLike, nt: int) -> Array:
    """The zeros of the Bessel function Jₙ.

    >>> print(*js.jn_zeros(0, 2))
    2.40482... 5.52007...
    """
    return _zero(_indices("jn_zeros", nt, n), n, kind="j", times=0)


@_of_bessel
def jnp_zeros(n: ArrayLike, nt: int) -> Array:
    """The zeros of the derivative Jₙ′. As in SciPy, that of J₀′ at 0 is not counted.

    >>> print(*js.jnp_zeros(1, 2))
    1.84118... 5.33144...
    """
    return _zero(_indices("jnp_zeros", nt, n), n, kind="j", times=1)


@_of_bessel
def yn_zeros(n: ArrayLike, nt: int) -> Array:
    """The zeros of the Bessel function Yₙ.

    >>> print(*js.yn_zeros(0, 2))
    0.89357... 3.95767...
    """
    return _zero(_indices("yn_zeros", nt, n), n, kind="y", times=0)


@_of_bessel
def ynp_zeros(n: ArrayLike, nt: int) -> Array:
    """The zeros of the derivative Yₙ′.

    >>> print(*js.ynp_zeros(0, 2))
    2.19714... 5.42968...
    """
    return _zero(_indices("ynp_zeros", nt, n), n, kind="y", times=1)


@_of_bessel
def jnyn_zeros(n: ArrayLike, nt: int) -> _Four:
    """The zeros of Jₙ, Jₙ′, Yₙ and Yₙ′, as four arrays.

    >>> print(*js.jnyn_zeros(0, 2)[1])
    3.83170... 7.01558...
    """
    k = _indices("jnyn_zeros", nt, n)
    j, j_slope, y, y_slope = (_zero(k, n, kind=kind, times=t) for kind in "jy" for t in (0, 1))
    return j, j_slope, y, y_slope


@_of_airy
def ai_zeros(nt: int) -> _Four:
    """The zeros of Airy's function Ai and of its derivative, which are all negative.

    >>> print(*js.ai_zeros(2)[0])
    -2.33810... -4.08794...
    """
    return _airy_zeros(_indices("ai_zeros", nt, jnp.zeros(())), which=0)


@_of_airy
def bi_zeros(nt: int) -> _Four:
    """The real zeros of Airy's function Bi and of its derivative, which are all negative.

    >>> print(*js.bi_zeros(2)[0])
    -1.17371... -3.27109...
    """
    return _airy_zeros(_indices("bi_zeros", nt, jnp.zeros(())), which=1)


def _indices(function: str, count: int, like: Converted) -> np.ndarray:
    count = concrete_size(function, "nt", count, _MOST_ZEROS)
    return np.arange(1, count + 1, dtype=like.dtype).reshape(count, *[1] * like.ndim)


def _phase(k: Array, is_second_kind: int, times: int) -> Array:
    return math.pi * (k - (0.25 if is_second_kind == times else 0.75))


def _refined(derivatives: Callable[[Array], Iterable[Array]], start: Array) -> Array:
    """A root, from the function and its first two derivatives."""

    def step(x: Array, _: Array) -> Array:
        value, rate, bend = derivatives(x)
        newton = value / rate
        return x - newton / (1 - 0.5 * newton * (bend / rate))

    # With a count that is an array, the function is compiled once.
    return recurrence_to(step, start, jnp.full_like(start, _STEPS(start)), 64, stride=1)


def _bessel(kind: Kind, times: int) -> Callable[[Array, Array], Array]:
    return derivative(lambda v, x: cylinder(v, x, kind), [1] * times)


def _derivatives(v: Array, x: Array, kind: Kind, times: int) -> list[Array]:
    """Three of them, from the one of so many `times`."""
    pair = _bessel(kind, 0)(v, x), _bessel(kind, 1)(v, x)
    return [equation.derivative(*pair, v, x, times + k, 1) for k in range(3)]


def _slopes(k: Array, v: Array, *, kind: Kind, times: int) -> tuple[Array, Array]:
    root = _zero(k, v, kind=kind, times=times)
    in_v, in_x = slope(_bessel(kind, times))(v, root), _derivatives(v, root, kind, times)[1]
    return undefined(k), -quotient(in_v, in_x)


@differentiable(_slopes)
def _zero(k: Array, v: Array, *, kind: Kind, times: int) -> Array:
    v = jnp.where(v == jnp.floor(v), jnp.abs(v), v)
    if (kind, times) != ("j", 1):
        start = _at_phase(v, _phase(k, kind == "y", times))
    else:
        # The first falls to 0 with the order. Its square is nearly 1 over the sum of all such.
        first = 2 * sqrt(v * (v + 1) / (v + 2))
        far = _at_phase(v, _phase(jnp.where(v == 0, k + 1, k), 0, 1))
        start = piecewise(((k == 1) & (v > 0) & (v < 0.5), first), otherwise=far)
    root = _refined(lambda x: _derivatives(v, x, kind, times), start)
    return or_nan((v >= 0) & (v <= _HIGHEST_ORDER), root)


def _at_phase(v: Array, phase: Array) -> Array:
    """The x at which R − v·arctan(R/v) is that phase, where R = √(x² − v²)."""
    r = phase + v * jnp.minimum(math.pi / 2, lax.cbrt(3 * phase / v))
    for _ in range(3):
        r -= (r - v * lax.atan2(r, v) - phase) * (1 + (v / r) ** 2)
    return sqrt(r * r + v * v)


@differentiable()
def _airy_zeros(k: Array, *, which: int) -> _Four:
    def pair(x: Array) -> tuple[Array, ...]:
        return real_airy(x)[2 * which : 2 * which + 2]

    def root(times: int) -> Array:
        start = -(lax.cbrt(1.5 * _phase(k, which, times)) ** 2)
        return _refined(lambda x: (derivative(pair, [0] * i)(x)[times] for i in range(3)), start)

    zero, turn = root(0), root(1)
    # Unlike either of its terms, y′² − x·y² hardly feels the rounding of x.
    (y, rate), (value, flat) = pair(zero), pair(turn)
    peak = value * sqrt(1 - (flat / value) ** 2 / turn)
    return zero, turn, peak, rate * sqrt(1 - zero * (y / rate) ** 2)
