"""NUTS on a regression of simulated counts near a million, with two log-probabilities."""

import time
from collections.abc import Callable

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
from jax import Array
from numpyro import distributions
from numpyro.diagnostics import effective_sample_size
from numpyro.infer import MCMC, NUTS, init_to_value

from jaxspecial import stats

ROWS, WARMUP, DRAWS = 100, 300, 500
LogPmf = Callable[[Array, Array, Array], Array]


def numpyro_logpmf(counts: Array, mean: Array, alpha: Array) -> Array:
    return distributions.NegativeBinomial2(mean, 1 / alpha).log_prob(counts)


def model(logpmf: LogPmf, x: Array, counts: Array) -> None:
    intercept = numpyro.sample("intercept", distributions.Normal(14, 2))
    slope = numpyro.sample("slope", distributions.Normal(0, 1))
    alpha = numpyro.sample("alpha", distributions.LogNormal(-4, 2))
    numpyro.factor("counts", logpmf(counts, jnp.exp(intercept + slope * x), alpha).sum())


def report(label: str, logpmf: LogPmf, x: np.ndarray, counts: np.ndarray) -> None:
    start = init_to_value(values={"intercept": 14.0, "slope": 0.0, "alpha": 0.1})
    kernel = NUTS(lambda: model(logpmf, jnp.asarray(x), jnp.asarray(counts)), init_strategy=start)
    mcmc = MCMC(kernel, num_warmup=WARMUP, num_samples=DRAWS, progress_bar=False)
    began = time.perf_counter()
    mcmc.run(jax.random.PRNGKey(0))
    samples = jax.device_get(mcmc.get_samples(group_by_chain=True))
    seconds = time.perf_counter() - began
    effective = min(map(effective_sample_size, samples.values()))
    print(
        f"{label:22}{mcmc.get_extra_fields()['diverging'].sum():12}"
        f"{mcmc.last_state.adapt_state.step_size:11.2g}{effective:11.0f}"
        f"{effective / seconds:12.1f}{samples['alpha'].mean():9.4f}"
    )


def main() -> None:
    rng = np.random.default_rng(0)
    x = rng.normal(size=ROWS)
    counts = rng.poisson(np.exp(14 + 0.3 * x) * rng.gamma(100, 0.01, ROWS))
    print("True alpha: 0.01. Seconds include compilation and warm-up.")
    print(" " * 22 + " divergences  step size  effective  per second    alpha")
    report("NumPyro, float32", numpyro_logpmf, x, counts)
    report("jaxspecial, float32", stats.nbinom2.logpmf, x, counts)
    with jax.enable_x64(True):
        report("NumPyro, float64", numpyro_logpmf, x, counts)


if __name__ == "__main__":
    main()
