"""The Pareto distribution."""

import math
from dataclasses import replace

import jax.numpy as jnp
from jax.typing import ArrayLike

from jaxspecial._laws import Distribution, continuous_law, exponentiated, shifted
from jaxspecial._numerics import quotient, sqrt
from jaxspecial.stats.expon import expon


@continuous_law()
def pareto(b: ArrayLike, loc: ArrayLike = 0, scale: ArrayLike = 1) -> Distribution:
    """The Pareto distribution.

    Z has the upper tail z⁻ᵇ, from 1.

    Args:
        b: The shape, above 0.
        loc, scale: It is the law of loc + scale·Z, for a scale above 0.

    Bound: 8 ulp, conditioned; 64 for the density.

    >>> print(js.stats.pareto.cdf(2.0, 1e-8))
    6.9314...e-09
    """
    law = exponentiated(
        expon.at(),
        lambda logged: b * logged,
        quotient(1.0, b),
        scale,
        mean=lambda: jnp.where(b > 1, scale + quotient(scale, b - 1), math.inf),
        variance=None,
        deviation=lambda: jnp.where(b > 2, scale / (b - 1) * sqrt(1 + 2 / (b - 2)), math.inf),
    )
    return shifted(replace(law, is_valid=law.is_valid & (b > 0)), loc)


logpdf, pdf, cdf, sf, logcdf, logsf, ppf, isf = pareto.functions
mean, var, std, median, support, interval, entropy = pareto.summaries
