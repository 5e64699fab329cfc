import mpmath as mp
import numpy as np

from tests import exact
from tests.catalogue import incomplete
from tests.catalogue.incomplete import LEVEL, POINT, SHAPE
from tests.entry import Entry, Region


def _poisson(rng, n):
    mu = 10 ** rng.uniform(-3, 7, n)
    return [rng.poisson(mu), mu]


def _binomial(rng, n):
    trials, p = (10 ** rng.uniform(0, 7, n)).astype(int), rng.uniform(0, 1, n) ** 3
    return [rng.binomial(trials, p), trials, p]


def _regression(rng, n):
    mu, alpha = 10 ** rng.uniform(-2, 6, n), 10 ** rng.uniform(-9, 1, n)
    return [rng.poisson(mu * alpha * rng.gamma(1 / alpha)), mu, alpha]


def _negative_binomial(rng, n):
    size, mean = 10 ** rng.uniform(-1, 6, (2, n))
    return [rng.negative_binomial(size, size / (size + mean)), size, size / (size + mean)]


def _beta_binomial(rng, n):
    trials, (a, b) = (10 ** rng.uniform(0, 7, n)).astype(int), 10 ** rng.uniform(-2, 6, (2, n))
    return [rng.binomial(trials, rng.beta(a, b)), trials, a, b]


def _mass(name, truth, typical, draw, counts=(0,), **options):
    def astray(rng, n):
        k, *shapes = draw(rng, n)
        return [np.floor(k * rng.uniform(0, 1, n)), *shapes]

    regions = Region("likely counts", draw, 8), Region("unlikely counts", astray, 8)
    return Entry(f"stats.{name}.logpmf", truth, ((0, 6), *typical), regions, counts, **options)


def _point_first(regions, bound):
    def rotated(draw):
        return lambda rng, n: list(np.roll(draw(rng, n), 1, axis=0))

    return tuple(Region(region.label, rotated(region.draw), bound) for region in regions)


def _density(name, truth, typical, regions):
    return Entry(f"stats.{name}.logpdf", truth, typical, _point_first(regions, 8))


ENTRIES = [
    _mass("poisson", lambda k, mu: exact.gamma_logpdf(mu, k + 1), (POINT,), _poisson),
    _mass(
        "binom",
        lambda k, n, p: exact.log_choose(n, k) + k * mp.log(p) + (n - k) * mp.log1p(-p),
        ((6, 30), LEVEL),
        _binomial,
        counts=(0, 1),
    ),
    _mass("nbinom", exact.nbinom_logpmf, (SHAPE, LEVEL), _negative_binomial),
    _mass(
        "nbinom2",
        lambda k, mu, alpha: exact.nbinom_logpmf(k, 1 / alpha, 1 / (1 + alpha * mu)),
        (POINT, (0.01, 2)),
        _regression,
    ),
    _mass(
        "betabinom",
        lambda k, n, a, b: (
            exact.log_choose(n, k) + exact.betaln(k + a, n - k + b) - exact.betaln(a, b)
        ),
        ((6, 30), SHAPE, SHAPE),
        _beta_binomial,
        counts=(0, 1),
        heavy=True,
        leading=True,
    ),
    _density("gamma", exact.gamma_logpdf, (POINT, SHAPE), incomplete.GAMMAS),
    _density(
        "chi2",
        lambda x, df: exact.gamma_logpdf(x / 2, df / 2) - mp.log(2),
        (POINT, SHAPE),
        incomplete.GAMMAS,
    ),
    _density("beta", exact.beta_logpdf, (LEVEL, SHAPE, SHAPE), incomplete.BETAS),
    _density("t", exact.t_logpdf, ((-4, 4), SHAPE), incomplete.STUDENT),
    Entry(
        "stats.t.logcdf",
        lambda t, df: exact.tail(exact.t_tails, 0, log=True)(df, t),
        ((-4, 4), SHAPE),
        _point_first(incomplete.STUDENT, 32),
        heavy=True,
    ),
]
