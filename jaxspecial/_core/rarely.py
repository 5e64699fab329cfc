"""A branch that costs nothing while no element takes it."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax


def rarely(needed: Array, function: Callable[..., Any], *args: Array, otherwise: Any) -> Any:
    """`function(*args)` where `needed`, and `otherwise` (an array or a pytree) elsewhere.

    This is a loop of at most one turn, as `vmap` would turn a `cond` into a select. The arguments
    pass through a select on the carry, or XLA would hoist the work out of the loop.
    """

    def turn(state: tuple[Array, Any]) -> tuple[Array, Any]:
        pending, usual = state
        rare = function(*(jnp.where(pending, a, 1) for a in args))
        merged = jax.tree.map(lambda a, b: jnp.where(pending, a, b), rare, usual)
        return jnp.zeros_like(pending), merged

    return lax.while_loop(lambda state: jnp.any(state[0]), turn, (needed, otherwise))[1]
