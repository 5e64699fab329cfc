"""Kernels and their derivatives.

A kernel takes arrays of one precision that broadcast together, and static values by keyword. Its
formula sees one point, and returns a number, an array or a pytree of such. A complex slope is
holomorphic.

Equal work is done once. So a slope may call the kernel itself, or repeat any part of its formula.
"""

import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import jax.numpy as jnp
from jax import Array

from jaxspecial._core.primitive import as_arrays, called
from jaxspecial._graph.calculus import Derivative
from jaxspecial._graph.kernels import Kernel, Slopes
from jaxspecial._graph.nodes import argument
from jaxspecial._graph.reading import Formula, read

Result = TypeVar("Result")


def differentiable(
    slopes: Slopes | None = None,
    *,
    shared_where: Callable[..., Array] | None = None,
    symmetric: bool = False,
) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Makes a kernel of a formula.

    `slopes` holds a function for each argument, which takes what the formula does and returns the
    derivative. Only those that are asked for are traced. Or it is one function that returns all.
    Without it, the formula is differentiated as it stands. So are the slopes, for the higher
    derivatives.

    Where many points share all the arguments but the last, and these pass `shared_where`, the
    formula and the slopes also get `shared=True`. What they then give is never differentiated.

    `symmetric` says that the slopes are the gradient in independent arguments: none only holds more
    digits of another. A Hessian then takes each mixed derivative once, from the later slope.
    """

    def decorate(formula: Callable[..., Result]) -> Callable[..., Result]:
        @functools.cache
        def specialised(static: frozenset[tuple[str, Any]]) -> Kernel:
            return Kernel(formula, slopes, dict(static), symmetric, shared_where)

        @functools.wraps(formula)
        def call(*args: Any, **static: Any) -> Result:
            kernel, arrays = specialised(frozenset(static.items())), as_arrays(args)
            structure = kernel.value(tuple(array.dtype for array in arrays))[1]
            return structure.unflatten(called(kernel, arrays))

        return call

    return decorate


def always(*parameters: Array) -> Array:
    """A `shared_where` that refuses no parameters."""
    return jnp.bool_(True)


@dataclasses.dataclass(frozen=True)
class _Closed:
    formula: Formula
    structure: Any

    def __call__(self, *args: Array) -> Any:
        return self.structure.unflatten(called(self.formula, args))


def closed(function: Callable[..., Any], *like: Array) -> tuple[Callable[..., Any], list[Array]]:
    """A function that can be a kernel's static value, and what the given one closes over.

    It takes those after its own arguments.
    """
    formula, structure, others = read(function, [((), array.dtype) for array in like])
    return _Closed(formula, structure), others


def slope(function: Callable[..., Any], index: int = 0) -> Callable[..., Any]:
    """The derivative of an elementwise function in one argument."""
    return lambda *args: value_and_slope(function, args, index)[1]


def derivative(function: Callable[..., Any], indices: Sequence[int]) -> Callable[..., Any]:
    """The `slope` in each of these arguments in turn."""
    return functools.reduce(slope, indices, function)


def value_and_slope(
    function: Callable[..., Any], args: Sequence[Any], index: int, step: Array | float = 1.0
) -> tuple[Any, Any]:
    """The function, and `step` times its derivative in one argument."""
    arrays = as_arrays(args)
    formula, structure, others = read(function, [((), array.dtype) for array in arrays])
    along = argument(len(arrays) + len(others), arrays[index].dtype)
    changes = Derivative({index: along})(formula.results)
    both = Formula(formula.results + changes, 2 * formula.types)
    leaves = called(both, (*arrays, *others, jnp.asarray(step, along.dtype)))
    return structure.unflatten(leaves[: len(changes)]), structure.unflatten(leaves[len(changes) :])
