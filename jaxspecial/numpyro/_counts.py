"""The distributions of counts. Their samplers and moments are NumPyro's."""

from typing import Any

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike
from numpyro import distributions
from numpyro.distributions.batch_util import vmap_over
from numpyro.distributions.util import assert_one_of, promote_shapes, validate_sample

from jaxspecial import stats
from jaxspecial.numpyro._tails import FromStats


class Poisson(FromStats, distributions.Poisson):
    """NumPyro's Poisson distribution, by ``stats.poisson``."""

    def _as_stats(self) -> tuple[Any, ...]:
        return stats.poisson, self.rate


class NegativeBinomial2(FromStats, distributions.NegativeBinomial2):
    """NumPyro's negative binomial of a mean and a concentration, by ``stats.nbinom2``."""

    # NumPyro keeps a quotient, through which the slope in the concentration would cancel.
    pytree_data_fields = ("_mean",)

    def __init__(
        self, mean: ArrayLike, concentration: ArrayLike, *, validate_args: bool | None = None
    ) -> None:
        self._mean, _ = promote_shapes(mean, concentration)
        super().__init__(mean, concentration, validate_args=validate_args)

    def _as_stats(self) -> tuple[Any, ...]:
        return stats.nbinom2, self._mean, jnp.divide(1, self.concentration)


@vmap_over.register
def _with_axis_of_mean(law: NegativeBinomial2, mean: Any = None, concentration: Any = None) -> Any:
    axes = vmap_over.dispatch(distributions.NegativeBinomial2)(law, mean, concentration)
    axes._mean = mean
    return axes


class BinomialProbs(FromStats, distributions.BinomialProbs):
    """NumPyro's binomial distribution of a chance, by ``stats.binom``."""

    def _as_stats(self) -> tuple[Any, ...]:
        return stats.binom, self.total_count, self.probs


class BinomialLogits(FromStats, distributions.BinomialLogits):
    """NumPyro's binomial distribution of log odds, by ``stats.binom_logit``."""

    def _as_stats(self) -> tuple[Any, ...]:
        return stats.binom_logit, self.total_count, self.logits


def Binomial(
    total_count: ArrayLike = 1,
    probs: ArrayLike | None = None,
    logits: ArrayLike | None = None,
    *,
    validate_args: bool | None = None,
) -> BinomialProbs | BinomialLogits:
    """:class:`BinomialProbs` or :class:`BinomialLogits`, as in NumPyro."""
    assert_one_of(probs=probs, logits=logits)
    if logits is None:
        return BinomialProbs(probs, total_count, validate_args=validate_args)
    return BinomialLogits(logits, total_count, validate_args=validate_args)


class BetaBinomial(FromStats, distributions.BetaBinomial):
    """NumPyro's beta-binomial distribution, by ``stats.betabinom``."""

    def _as_stats(self) -> tuple[Any, ...]:
        return stats.betabinom, self.total_count, self.concentration1, self.concentration0


class DirichletMultinomial(distributions.DirichletMultinomial):
    """NumPyro's Dirichlet-multinomial distribution, by ``stats.dirichlet_multinomial``."""

    @validate_sample
    def log_prob(self, value: ArrayLike) -> Array:
        return stats.dirichlet_multinomial.logpmf(value, self.concentration, self.total_count)
