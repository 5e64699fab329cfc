"""A branch that costs nothing while no element takes it."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax


def rarely(
    needed: Array | Callable[[Any], Array],
    function: Callable[..., Any],
    *args: Array,
    otherwise: Any,
) -> Any:
    """`function(*args)` where `needed`, and `otherwise` (an array or a pytree) elsewhere.

    `needed` may be a test of `otherwise`, which spares a second pass over the arguments.

    This is a loop of at most one turn, as `vmap` would turn a `cond` into a select. The arguments
    pass through a select on the carry, or XLA would hoist the work out of the loop.
    """

    def pending(state: tuple[Array, Any]) -> Array:
        first_turn, usual = state
        return first_turn & (needed(usual) if callable(needed) else needed)

    def turn(state: tuple[Array, Any]) -> tuple[Array, Any]:
        here = pending(state)
        rare = function(*(jnp.where(here, a, 1) for a in args))
        return ~state[0], jax.tree.map(lambda a, b: jnp.where(here, a, b), rare, state[1])

    start = jnp.bool_(True), otherwise
    return lax.while_loop(lambda state: jnp.any(pending(state)), turn, start)[1]
