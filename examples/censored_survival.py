"""A gamma fit to censored survival times in float32, beside SciPy's in float64.

The data are the days that 69 patients of the Stanford heart transplant programme lived (Miller
1976), as statsmodels ships them.
"""

import jax.numpy as jnp
import numpy as np
import scipy.stats
import statsmodels.api as sm
from jax import Array
from newton import maximise

from jaxspecial import stats


def main() -> None:
    data = sm.datasets.heart.load_pandas().data
    days, died = data.survival.to_numpy(), data.censors.to_numpy() == 1

    def log_likelihood(logs: Array) -> Array:
        shape, scale = jnp.exp(logs)
        deaths = stats.gamma.logpdf(days[died], shape, scale=scale)
        return deaths.sum() + stats.gamma.logsf(days[~died], shape, scale=scale).sum()

    logs, log_errors, best = maximise(log_likelihood, jnp.log(jnp.array([1, days.mean()])))
    estimates = jnp.exp(logs)
    censored = scipy.stats.CensoredData.right_censored(days, ~died)
    shape, _, scale = scipy.stats.gamma.fit(censored, floc=0)

    print(f"{died.sum()} deaths, {(~died).sum()} censored; log-likelihood {best:.3f}")
    rows = zip(("shape", "scale"), estimates, estimates * log_errors, (shape, scale), strict=True)
    for name, estimate, error, reference in rows:
        print(f"{name}: {estimate:.5g} ± {error:.3g} (SciPy: {reference:.5g})")
    np.testing.assert_allclose(estimates, (shape, scale), rtol=1e-3)


if __name__ == "__main__":
    main()
