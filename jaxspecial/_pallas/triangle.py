"""The map from an entry's number to its row and column in a triangle, in closed form."""

from collections.abc import Callable
from dataclasses import dataclass

import jax.numpy as jnp
import numpy as np
from jax import Array, lax


@dataclass(frozen=True)
class Triangle:
    """A ramp of rows that grow by one entry each, and then full rows.

    An upper triangle is a lower one turned through half a circle.
    """

    first_row: int
    first_length: int
    ramp_rows: int
    full_rows: int
    width: int
    upper: bool

    @staticmethod
    def of(n: int, k: int, m: int, upper: bool) -> "Triangle":
        k = m - n - k if upper else k
        skipped = min(max(-k, 0), n) if m else n
        length = min(skipped + k + 1, m) if skipped < n else 0
        ramp = min(m - length, n - skipped)
        first_row = n - 1 - skipped if upper else skipped
        return Triangle(first_row, length, ramp, n - skipped - ramp, m, upper)

    @property
    def ramp_size(self) -> int:
        return self.ramp_rows * self.first_length + self.ramp_rows * (self.ramp_rows - 1) // 2

    @property
    def size(self) -> int:
        return self.ramp_size + self.full_rows * self.width

    @property
    def largest_coordinate(self) -> int:
        if not self.size:
            return 0
        if self.upper:
            return max(self.first_row, self.width - 1)
        longest = self.width if self.full_rows else self.first_length + self.ramp_rows - 1
        return max(self.first_row + self.ramp_rows + self.full_rows, longest) - 1

    def row(self, index: Array, keep: Callable[[Array], Array]) -> Array:
        """For 0 ≤ index < size, in a signed type that holds the size and every coordinate."""
        index = self._from_tip(index)
        row = self._ramp_row(index) if self.ramp_rows else index
        if self.full_rows:
            beyond = index - self.ramp_size
            # XLA compiles a division by a constant in a time that grows with the array.
            full = self.ramp_rows + lax.div(beyond, keep(jnp.asarray(self.width, index.dtype)))
            row = jnp.where(beyond < 0, row, full)
        return self.first_row - row if self.upper else self.first_row + row

    def column(self, index: Array, row: Array) -> Array:
        row = self.first_row - row if self.upper else row - self.first_row
        start = self._ramp_start(jnp.minimum(row, self.ramp_rows))
        if self.full_rows:
            start += jnp.maximum(row - self.ramp_rows, 0) * self.width
        column = self._from_tip(index) - start
        return self.width - 1 - column if self.upper else column

    def _from_tip(self, index: Array) -> Array:
        return self.size - 1 - index if self.upper else index

    def _ramp_start(self, row: Array) -> Array:
        # Of row·(row − 1)/2, the even factor is halved first, or the product could overflow.
        return row * self.first_length + (row >> 1) * ((row - 1) | 1)

    def _ramp_row(self, index: Array) -> Array:
        """Solves `_ramp_start(row)` = index. The root in floats is off by a row at most."""
        twice = 2 * index.astype(np.dtype(f"f{index.dtype.itemsize}"))
        b = self.first_length - 0.5
        root = twice / (b + lax.sqrt(b * b + twice))
        row = jnp.minimum(root.astype(index.dtype), self.ramp_rows - 1)
        column = index - self._ramp_start(row)
        return jnp.where(
            column < 0, row - 1, jnp.where(column < self.first_length + row, row, row + 1)
        )
