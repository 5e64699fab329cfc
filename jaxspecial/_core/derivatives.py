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


def differentiable(slopes: Callable[..., Any]) -> Callable[[Kernel], Kernel]:
    """Gives a kernel its first derivatives by formula.

    `slopes` takes the kernel's arguments and returns its derivative, or a tuple with one for each
    argument; unused ones cost nothing at run time. Higher derivatives are those of `slopes`.
    """

    def slope_of(function: Callable[..., Any], **static: Any) -> Callable[[int], Any]:
        every = functools.partial(forward_differentiable(slopes), **static)
        return lambda i: lambda *args: every(*args)[i] if len(args) > 1 else every(*args)

    return lambda function: _kernel(function, slope_of)


def forward_differentiable(function: Kernel) -> Kernel:
    """Gives a kernel the derivatives of its own formula, taken in forward mode."""

    def slope_of(function: Callable[..., Any], **static: Any) -> Callable[[int], Any]:
        return functools.cache(lambda i: forward_differentiable(slope(function, i)))

    return _kernel(function, slope_of)


def slope(function: Callable[..., Any], index: int = 0) -> Callable[..., Any]:
    """The derivative of an elementwise function in one argument, taken in forward mode."""

    def derivative(*args: Array) -> Any:
        def along(x: Array) -> Any:
            return function(*args[:index], x, *args[index + 1 :])

        return jax.jvp(along, (args[index],), (jnp.ones_like(args[index]),))[1]

    return derivative


def _kernel(function: Kernel, slope_of: Callable[..., Callable[[int], Any]]) -> Kernel:
    @functools.cache
    def specialised(**static: Any) -> Callable[..., Any]:
        # jit is here for its caches: a kernel is traced and lowered once however often it is used.
        value = jax.jit(functools.partial(function, **static))
        slope_in = slope_of(value, **static)
        custom = jax.custom_jvp(lambda *args: value(*args))

        def rule(args: tuple[Array, ...], tangents: tuple[Array, ...]) -> tuple[Any, Any]:
            terms = [
                jax.tree.map(functools.partial(operator.mul, tangent), slope_in(i)(*args))
                for i, tangent in enumerate(tangents)
                if not isinstance(tangent, SymbolicZero)
            ]
            total = jax.tree.map(lambda *parts: functools.reduce(operator.add, parts), *terms)
            return custom(*args), total

        custom.defjvp(rule, symbolic_zeros=True)
        return custom

    @functools.wraps(function)
    def kernel(*args: Array, **static: Any) -> Any:
        return specialised(**static)(*args)

    return cast(Kernel, kernel)
