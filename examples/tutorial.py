"""A beta fit to simulated fractions with a detection limit, as docs/tutorial.md explains it."""

from types import ModuleType

import jax
import jax.numpy as jnp
import jax.scipy.stats
import matplotlib.pyplot as plt
import numpy as np
import scipy.stats

import jaxspecial.stats

LIMIT = 0.1
fractions = np.random.default_rng(0).beta(2.0, 10.0, size=1000)
measured, n_below = fractions[fractions >= LIMIT], np.sum(fractions < LIMIT)
print(f"{measured.size} measured, {n_below} below the limit")


def log_likelihood(shapes: jax.Array, stats: ModuleType) -> jax.Array:
    a, b = shapes
    return stats.beta.logpdf(measured, a, b).sum() + n_below * stats.beta.logcdf(LIMIT, a, b)


start = jnp.array([1.0, 5.0])
try:
    jax.grad(log_likelihood)(start, jax.scipy.stats)
except ValueError as error:
    print(f"jax.scipy.stats: {error}")


@jax.jit
def newton_step(shapes: jax.Array) -> tuple[jax.Array, jax.Array]:
    gradient = jax.grad(log_likelihood)(shapes, jaxspecial.stats)
    covariance = jnp.linalg.inv(-jax.hessian(log_likelihood)(shapes, jaxspecial.stats))
    return shapes + covariance @ gradient, covariance


shapes = start
for _ in range(10):
    shapes, covariance = newton_step(shapes)
errors = jnp.sqrt(jnp.diag(covariance))
for name, estimate, standard_error in zip("ab", shapes, errors, strict=True):
    print(f"jaxspecial, {shapes.dtype}: {name} = {estimate:.3f} ± {standard_error:.3f}")

data = scipy.stats.CensoredData(uncensored=measured, left=np.full(n_below, LIMIT))
reference = scipy.stats.beta.fit(data, 1.0, 5.0, loc=0, scale=1, floc=0, fscale=1)[:2]
print("SciPy, float64: a = {:.3f}, b = {:.3f}".format(*reference))
np.testing.assert_allclose(shapes, reference, rtol=1e-4)

fitted = jaxspecial.stats.beta(*shapes)
print(f"Below the limit: {fitted.cdf(LIMIT):.1%} fitted, {n_below / fractions.size:.1%} observed")

x = np.linspace(0, 0.7, 300)
counts, edges = np.histogram(measured, np.linspace(LIMIT, 0.7, 25))
figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
axes.stairs(counts / np.diff(edges) / fractions.size, edges, fill=True, label="measured")
axes.bar(LIMIT / 2, n_below / fractions.size / LIMIT, LIMIT, color="0.8", label="below the limit")
axes.plot(x, fitted.pdf(x), color="black", label="fitted beta density")
axes.set(xlabel="fraction", ylabel="density", xlim=(0, 0.7))
axes.legend()
figure.savefig("tutorial.png", dpi=100)
