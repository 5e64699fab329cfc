"""Derivative rules for elementwise kernels.

Every rule multiplies a tangent by a slope that is itself an elementwise kernel, and reverse mode
is the transpose of that one product. So nothing is ever transposed through a `select` or a loop:
a branch that is not taken may hold NaN, and a loop stores none of its iterations.

A kernel takes arrays of one shape and dtype by position, and static values by keyword. It returns
an array, or a pytree of arrays, of that shape.
"""

import functools
import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast

import jax
import jax.numpy as jnp
from jax import Array
from jax.custom_derivatives import SymbolicZero

Kernel = TypeVar("Kernel", bound=Callable[..., Any])
_Slopes = Callable[[tuple[Array, ...], list[int]], list[Any]]


def differentiable(slopes: Callable[..., Any]) -> Callable[[Kernel], Kernel]:
    """Gives a kernel its first derivatives by formula.

    `slopes` takes the kernel's arguments and returns its derivative, or a tuple with one for each
    argument; unused ones cost nothing at run time. Higher derivatives are those of `slopes`.
    """

    every = forward_differentiable(slopes)

    def slopes_of(function: Callable[..., Any], **static: Any) -> _Slopes:
        def chosen(args: tuple[Array, ...], wanted: list[int]) -> list[Any]:
            found = every(*args, **static)
            return [found[i] for i in wanted] if len(args) > 1 else [found]

        return chosen

    return lambda function: _kernel(function, slopes_of)


def forward_differentiable(function: Kernel) -> Kernel:
    """Gives a kernel the derivatives of its own formula, taken in forward mode."""

    def slopes_of(function: Callable[..., Any], **static: Any) -> _Slopes:
        slope_in = functools.cache(lambda i: forward_differentiable(slope(function, i)))
        return lambda args, wanted: [slope_in(i)(*args) for i in wanted]

    return _kernel(function, slopes_of)


def slope(function: Callable[..., Any], index: int = 0) -> Callable[..., Any]:
    """The derivative of an elementwise function in one argument, taken in forward mode."""
    return lambda *args: value_and_slope(function, args, index)[1]


def value_and_slope(
    function: Callable[..., Any], args: tuple[Array, ...], index: int, step: Array | float = 1.0
) -> tuple[Any, Any]:
    """The function, and `step` times its derivative in one argument."""

    def along(x: Array) -> Any:
        return function(*args[:index], x, *args[index + 1 :])

    return jax.jvp(along, (args[index],), (step * jnp.ones_like(args[index]),))


def _kernel(function: Kernel, slopes_of: Callable[..., _Slopes]) -> Kernel:
    @functools.cache
    def specialised(**static: Any) -> Callable[..., Any]:
        # jit is here for its caches: a kernel is traced and lowered once however often it is used.
        value = jax.jit(functools.partial(function, **static))
        slopes_in = slopes_of(value, **static)
        custom = jax.custom_jvp(lambda *args: value(*args))

        def rule(args: tuple[Array, ...], tangents: tuple[Array, ...]) -> tuple[Any, Any]:
            wanted = [i for i, t in enumerate(tangents) if not isinstance(t, SymbolicZero)]
            terms = [
                jax.tree.map(functools.partial(operator.mul, tangents[i]), rate)
                for i, rate in zip(wanted, slopes_in(args, wanted), strict=True)
            ]
            total = jax.tree.map(lambda *parts: functools.reduce(operator.add, parts), *terms)
            return custom(*args), total

        custom.defjvp(rule, symbolic_zeros=True)
        return custom

    @functools.wraps(function)
    def kernel(*args: Array, **static: Any) -> Any:
        return specialised(**static)(*args)

    return cast(Kernel, kernel)
