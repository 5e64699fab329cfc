"""A loop of fixed length over the rows of a table. It compiles once, however long it is."""

from collections.abc import Callable
from typing import Any, TypeVar

import jax
import numpy as np
from jax import lax

State = TypeVar("State")


def fold(step: Callable[..., State], start: State, rows: Any, unroll: int = 1) -> State:
    """`state = step(state, *row)` for each row of numbers, taken in the state's dtype."""
    table = np.array(rows, jax.tree.leaves(start)[0].dtype).reshape(len(rows), -1)

    def turn(state: State, row: jax.Array) -> tuple[State, None]:
        return step(state, *row), None

    return lax.scan(turn, start, table, unroll=unroll)[0]
