"""A loop of fixed length over the rows of a table. It compiles once, however long it is."""

from collections.abc import Callable
from typing import Any, TypeVar

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

State = TypeVar("State")


def fold(step: Callable[..., State], start: State, rows: Any, unroll: int = 1) -> State:
    """`state = step(state, *row)` for each row of numbers, taken in the state's dtype."""
    table = np.array(rows, jax.tree.leaves(start)[0].dtype).reshape(len(rows), -1)

    def turn(state: State, row: Any) -> tuple[State, None]:
        return step(state, *row), None

    return lax.scan(turn, start, table, unroll=unroll)[0]


def fold_quotient(
    step: Callable[[Array, Array, Array], tuple[Array, Array]],
    start: Array,
    depth: int,
    stride: int,
) -> Array:
    """`top, bottom = step(top, bottom, k)` for k = depth, …, 1, dividing once every `stride`."""

    def turn(top: Array, first: Array) -> Array:
        bottom = jnp.ones_like(top)
        for offset in range(stride):
            top, bottom = step(top, bottom, first - offset)
        return top / bottom

    return fold(turn, start, range(depth, 0, -stride))
