"""Newton's method, as the examples use it."""

from collections.abc import Callable

import jax
import jax.numpy as jnp
from jax import Array


def maximise(
    log_likelihood: Callable[[Array], Array], start: Array, steps: int = 15
) -> tuple[Array, Array, Array]:
    """The estimates, their standard errors, and the log-likelihood there."""

    @jax.jit
    def step(theta: Array) -> tuple[Array, Array]:
        # Away from the maximum the curvature may have the wrong sign; its size still sets the step.
        curvatures, axes = jnp.linalg.eigh(-jax.hessian(log_likelihood)(theta))
        covariance = (axes / jnp.abs(curvatures)) @ axes.T
        move = covariance @ jax.grad(log_likelihood)(theta)
        return theta + move / jnp.maximum(1, jnp.abs(move).max()), covariance

    theta = start
    for _ in range(steps):
        theta, covariance = step(theta)
    return theta, jnp.sqrt(jnp.diag(covariance)), log_likelihood(theta)
