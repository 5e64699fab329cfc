"""The associated Legendre functions of whole degree n and order m, as functions of x.

With s = √∣1 − x²∣, each is a constant times sᵐ·Pₙ⁽ᵐ⁾(x) (DLMF 14.7.8, 14.7.11), which `ferrers`
finds. A derivative is a sum of such terms with a higher derivative of Pₙ or a lower power of s, and
so is right at x = ±1.
"""

import math
from typing import NamedTuple

import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.typing import ArrayLike

from jaxspecial._core import Converted, differentiable, elementwise
from jaxspecial._core.arguments import concrete_size
from jaxspecial._gamma.gamma import wide_log_gamma
from jaxspecial._numerics import (
    Scaled,
    is_odd,
    piecewise,
    sqrt,
    undefined,
)
from jaxspecial._polynomials import ferrers
from jaxspecial._polynomials.degrees import Degree
from jaxspecial._polynomials.legendre import with_derivatives

_ABOUT = """Bound: 16 ulp, conditioned, to degree 100; beyond, it grows as √n.

    Method: the recurrence in the degree, in Reinsch's form near ±1.
"""


class Form(NamedTuple):
    """`steps` is n − ∣m∣, if that is static. With a `last`, all degrees to it are wanted."""

    is_normalised: bool = False
    is_outside: bool = False
    steps: int | None = None
    last: int | None = None


@elementwise(_ABOUT, concrete=("branch_cut", "norm", "diff_n"), static=("n", "m"))
def assoc_legendre_p(
    n: ArrayLike,
    m: ArrayLike,
    z: ArrayLike,
    *,
    branch_cut: int = 2,
    norm: bool = False,
    diff_n: int = 0,
) -> Array:
    """The associated Legendre function Pₙᵐ(z), and its derivatives.

    Args:
        n: The degree, a whole number to 5000. With m, a Python integer takes a shorter program.
        m: The order, a whole number.
        z: A real number.
        branch_cut: 2 for the function on [−1, 1], which has the phase (−1)ᵐ, or 3 for the one
            outside that interval. It is concrete.
        norm: Whether to scale the function so that its square integrates to 1. It is concrete.
        diff_n: The highest derivative, a concrete integer up to 2.

    Returns:
        An array with a new first axis of length `diff_n + 1`, as in SciPy. It is 0 for ∣m∣ > n,
        and NaN for a z on the wrong side of ±1 unless m is 0.

    >>> print(*js.assoc_legendre_p(2, 1, 0.5))
    -1.29903...
    """
    function = "assoc_legendre_p"
    degree = Degree.of(function, n, z, ferrers.HIGHEST)
    form = _form(function, branch_cut, norm)._replace(steps=ferrers.known_steps(n, m))
    order = jnp.asarray(m, degree.n.dtype)
    return with_derivatives(
        function, diff_n, lambda z: associated(degree.n, order, z, form=form), z
    )


@elementwise(_ABOUT, concrete=("n", "m", "branch_cut", "norm", "diff_n"))
def assoc_legendre_p_all(
    n: int, m: int, z: ArrayLike, *, branch_cut: int = 2, norm: bool = False, diff_n: int = 0
) -> Array:
    """The functions of :func:`assoc_legendre_p` for all degrees to n and orders within ±m.

    Args:
        n: The highest degree, a concrete integer from 0 to 5000.
        m: The highest order, a concrete integer from 0.
        z: A real number.
        branch_cut, norm, diff_n: As in :func:`assoc_legendre_p`.

    Returns:
        An array of shape `(diff_n + 1, n + 1, 2 * m + 1, *z.shape)`. The orders run 0, 1, …, m,
        −m, …, −1, so that an order is its own index.

    >>> print(js.assoc_legendre_p_all(2, 1, 0.5)[0, 2, -1])
    0.21650...
    """
    function = "assoc_legendre_p_all"
    last, width = concrete_size(function, "n", n, ferrers.HIGHEST), concrete_size(function, "m", m)
    form, orders = _form(function, branch_cut, norm)._replace(last=last), ferrers.orders(width, z)
    top = np.array(last, orders.dtype)
    return with_derivatives(function, diff_n, lambda z: associated(top, orders, z, form=form), z)


def _form(function: str, branch_cut: int, norm: bool) -> Form:
    if branch_cut not in (2, 3):
        raise ValueError(f"{function}: `branch_cut` must be 2 or 3, but is {branch_cut}")
    return Form(bool(norm), branch_cut == 3)


def _slopes(
    n: Array, m: Array, x: Array, *, form: Form, raised: int = 0, lowered: int = 0
) -> tuple[Array, ...]:
    power = jnp.abs(m) - 2 * lowered
    of_polynomial = associated(n, m, x, form=form, raised=raised + 1, lowered=lowered)
    of_power = power * x * associated(n, m, x, form=form, raised=raised, lowered=lowered + 1)
    of_power = jnp.where(power == 0, 0, of_power if form.is_outside else -of_power)
    # At ±1 the lower power is the more singular.
    rate = jnp.where(jnp.isinf(of_power), of_power, of_polynomial + of_power)
    return undefined(n), undefined(m), rate


@differentiable(_slopes)
def associated(
    n: Array, m: Array, x: Array, *, form: Form, raised: int = 0, lowered: int = 0
) -> Array:
    """With Pₙ differentiated `raised` more times, and `lowered` fewer factors of s²."""
    order, size = jnp.abs(m), jnp.abs(x)
    point, power = ferrers.Point.of(size, 1 - size), order - 2 * lowered
    sine = sqrt(jnp.abs(1 - size)) * sqrt(1 + size)
    first = ferrers.Terms.first(order, sine, size, power)
    scale, twos = _double_factorial(order)

    def value(terms: ferrers.Terms, n: Array) -> Array:
        if form.is_normalised:
            found = terms.normalised(n + 0.5)
        else:
            positive = terms.square * scale, terms.square_twos + twos
            factor, more = piecewise((m < 0, (1 / scale, -twos)), otherwise=positive)
            found = factor * terms.pair[0], terms.twos + more
        # Pₙ⁽ᵏ⁺¹⁾(1)/Pₙ⁽ᵏ⁾(1)
        orders = (order + k for k in range(raised))
        rise = math.prod((n - k) * (n + k + 1) / (2 * k + 2) for k in orders)
        result = Scaled.of(found[0] * rise, found[1]).plain_value
        result = jnp.where((sine == 0) & (power < 0), math.inf, result)
        has_phase = (x < 0) if form.is_outside else (m > 0)
        is_negative = (has_phase & is_odd(order)) ^ ((x < 0) & is_odd(n - order - raised))
        result = jnp.where(order + raised > n, 0, jnp.where(is_negative, -result, result))
        is_real = (size >= 1 if form.is_outside else size <= 1) | (m == 0) & ~jnp.isnan(x)
        return jnp.where(is_real & (m == jnp.floor(m)), result, math.nan)

    if form.last is not None:
        return first.table(value, order, point, form.last, raised)
    steps = n - order if form.steps is None else form.steps
    return value(first.after(steps, order, point, raised, form.is_outside), n)


def _double_factorial(m: Converted) -> tuple[Array, Array]:
    """2ᵐ·m!, as a number near 1 and a power of two."""
    factorial = Scaled.from_wide_log(wide_log_gamma(m + 1))
    return jnp.where(m < 2, 1, factorial.mantissa), m + factorial.twos
