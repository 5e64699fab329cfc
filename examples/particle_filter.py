"""A particle filter for the flow of the Nile, beside the Kalman filter's exact log-likelihood.

The data (Cobb 1978) ship with statsmodels. The local level model's variances are those of Durbin
and Koopman, "Time Series Analysis by State Space Methods", chapter 2.
"""

import math

import jax
import jax.numpy as jnp
import numpy as np
import statsmodels.api as sm
from jax import Array
from jax.scipy.stats import norm

import jaxspecial as js

NOISE_VARIANCE, LEVEL_VARIANCE = 15099.0, 1469.1
PRIOR_MEAN, PRIOR_VARIANCE = 1100.0, 200.0**2
PARTICLES, SEEDS = 2000, 32


def kalman_filter(flows: np.ndarray) -> float:
    mean, variance, total = PRIOR_MEAN, PRIOR_VARIANCE, 0.0
    for flow in flows:
        spread = variance + NOISE_VARIANCE
        total -= 0.5 * (math.log(2 * math.pi * spread) + (flow - mean) ** 2 / spread)
        mean += variance / spread * (flow - mean)
        variance = variance * NOISE_VARIANCE / spread + LEVEL_VARIANCE
    return total


def particle_filter(key: Array, flows: Array) -> Array:
    def year(levels: Array, inputs: tuple[Array, Array]) -> tuple[Array, Array]:
        key, flow = inputs
        resample, move = jax.random.split(key)
        weights = norm.pdf(flow, levels, NOISE_VARIANCE**0.5)
        survivors = levels[js.multinomial(resample, weights, PARTICLES, replacement=True)]
        steps = LEVEL_VARIANCE**0.5 * jax.random.normal(move, (PARTICLES,))
        return survivors + steps, jnp.log(weights.mean())

    keys = jax.random.split(key, len(flows) + 1)
    levels = PRIOR_MEAN + PRIOR_VARIANCE**0.5 * jax.random.normal(keys[0], (PARTICLES,))
    return jax.lax.scan(year, levels, (keys[1:], flows))[1].sum()


def main() -> None:
    flows = sm.datasets.nile.load_pandas().data.volume.to_numpy()
    keys = jax.random.split(jax.random.key(0), SEEDS)
    estimates = jax.jit(jax.vmap(particle_filter, (0, None)))(keys, flows)
    error, exact = estimates.std(ddof=1) / SEEDS**0.5, kalman_filter(flows)
    print(f"particle filter, {SEEDS} seeds: {estimates.mean():.2f} ± {error:.2f}")
    print(f"Kalman filter:             {exact:.2f}")
    np.testing.assert_allclose(estimates.mean(), exact, atol=0.3)


if __name__ == "__main__":
    main()
