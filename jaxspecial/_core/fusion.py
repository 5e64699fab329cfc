"""Keeps large results in fused loops of their own."""

from collections.abc import Iterator

from jax import Array, lax


def copies(*args: Array) -> Iterator[tuple[Array, ...]]:
    """The arguments again and again, each time as arrays that XLA takes for new ones.

    On the CPU each result gets its own loop, and every costly step that two share is stored. For
    the derivatives of a long formula, that is dozens of arrays, and slower than doing it twice.
    """
    while True:
        args = lax.optimization_barrier(args)
        yield args
