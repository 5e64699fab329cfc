"""The Kullback–Leibler divergence of two frozen laws."""

import functools
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from jaxspecial._core.counts import plain
from jaxspecial._laws import as_float
from jaxspecial._laws.frozen import Frozen, require_frozen
from jaxspecial._laws.law import parameter, public
from jaxspecial._numerics import undefined
from jaxspecial.stats._kl_formulas import KINDS


def kl_divergence(p: Frozen, q: Frozen) -> Array:
    """The Kullback–Leibler divergence of p from q: the mean under p of log(p/q), in nats.

    Args:
        p, q: Two frozen laws of one kind, whose parameters broadcast. ``gamma``, ``chi2`` and
            ``expon`` are of one kind. The other kinds are ``norm``, ``lognorm``, ``laplace``,
            ``cauchy``, ``uniform``, ``gumbel_r``, ``gumbel_l``, ``weibull_min``, ``pareto``,
            ``invgamma``, ``beta``, ``bernoulli``, ``binom``, ``binom_logit``, ``geom``, ``nbinom``,
            ``poisson`` and ``poisson_log``. Any other pair is a `NotImplementedError`.

    Returns:
        inf where p has mass and q has none. Only the laws on the whole line and ``uniform`` may
        differ in `loc`, two betas must share their `scale`, and two counts their `n`. Otherwise
        there is no closed form: that is a `ValueError`, or NaN if they are traced.

    Bound: 64 ulp, conditioned, for shapes from 0.1 to 1e15.

    Method: sums of deviances, in which the large terms have cancelled by hand.

    >>> p, q = js.stats.gamma(2.0**23, scale=2.0**-23), js.stats.gamma(2.0**24, scale=2.0**-24)
    >>> print(js.stats.kl_divergence(p, q))
    0.153426...
    """
    require_frozen(_NAME, "p", p)
    require_frozen(_NAME, "q", q)
    first, second = (KINDS.get(each.law.name) for each in (p, q))
    if not (first and second and first.formula is second.formula):
        raise NotImplementedError(
            f"{_NAME}: `p` is {p.law.name} and `q` is {q.law.name}, which have no closed form"
        )
    for name in first.shared:
        one, other = (_with_defaults(each.law, each.parameters)[name] for each in (p, q))
        is_traced = any(isinstance(each, jax.core.Tracer) for each in (one, other))
        if not is_traced and np.any(np.less(one, other) | np.greater(one, other)):
            raise ValueError(
                f"{_NAME}: `p` and `q` have no closed form, as they differ in `{name}`"
            )
    given = {
        f"{k}_of_{side}": v
        for side, each in (("p", p), ("q", q))
        for k, v in each.parameters.items()
    }
    return _of_pair(p.law, q.law)(**given)


kl_divergence.__module__ = "jaxspecial.stats"
_NAME = "stats.kl_divergence"


def _with_defaults(law: Any, given: dict[str, Any]) -> dict[str, Any]:
    return {name: given.get(name, each.default) for name, each in law.signature.parameters.items()}


@functools.cache
def _of_pair(*laws: Any) -> Callable[..., Array]:
    def formula(**arguments: Any) -> Array:
        is_valid, sides = jnp.bool_(True), []
        for law, end in zip(laws, ("_of_p", "_of_q"), strict=True):
            given = {k.removesuffix(end): v for k, v in arguments.items() if k.endswith(end)}
            is_valid &= law.at(**given).is_valid
            sides.append({k: as_float(plain(v)) for k, v in _with_defaults(law, given).items()})
        kind = KINDS[laws[0].name]
        for name in kind.shared:
            is_valid &= sides[0][name] == sides[1][name]
        pairs = zip(laws, sides, strict=True)
        own = [KINDS[law.name].converted(SimpleNamespace(**side)) for law, side in pairs]
        return jnp.where(
            is_valid, kind.formula(*own), undefined(*sides[0].values(), *sides[1].values())
        )

    names = [
        f"{k}_of_{side}"
        for law, side in zip(laws, "pq", strict=True)
        for k in law.signature.parameters
    ]
    counts = tuple(f"{k}_of_{side}" for k in laws[0].counts for side in "pq")
    return public(_NAME, formula, [parameter(name, None) for name in names], counts)
