import numpy as np

from tests import exact
from tests.entry import Entry, Region, independent, log_uniform, uniform

SHAPE, POINT, LEVEL = (0.5, 12), (0.5, 12), (0.05, 0.95)


def near_gamma_mean(rng, n):
    a = 10 ** rng.uniform(0, 6.5, n)
    return [a, a * np.exp(rng.normal(0, 3, n) / np.sqrt(a))]


def near_beta_mean(low, high):
    def draw(rng, n):
        a, b = 10 ** rng.uniform(*low, n), 10 ** rng.uniform(*high, n)
        odds = (a + 0.1) / b * np.exp(rng.normal(0, 2.5, n) * np.sqrt(1 / (a + 1) + 1 / (b + 1)))
        return [a, b, odds / (1 + odds)]

    return draw


GAMMAS = (
    Region("a < 30", independent(log_uniform(1e-6, 30), log_uniform(1e-6, 300)), 16),
    Region("a, x < 20", independent(uniform(0, 20), uniform(0, 20)), 16),
    Region("near the mean", near_gamma_mean, 16),
)
BETAS = (
    Region(
        "a, b < 30", independent(log_uniform(1e-6, 30), log_uniform(1e-6, 30), uniform(0, 1)), 32
    ),
    Region("near the mean", near_beta_mean((0, 6.5), (0, 6.5)), 32),
    Region("tiny and huge", near_beta_mean((-6, 1), (3, 9)), 32),
    Region("far tails", independent(log_uniform(1, 1e7), log_uniform(1, 1e7), uniform(0, 1)), 32),
)
STUDENT = (
    Region("|t| < 10", independent(log_uniform(0.1, 1e8), uniform(-10, 10)), 32),
    Region("far tail", independent(log_uniform(0.1, 1e4), log_uniform(-1e30, -1)), 32),
)


def _tails(name, tails, typical, regions, leading):
    for side, plain in enumerate((name, name + "c")):
        for full in (plain, "log_" + plain):
            truth = exact.tail(tails, side, log=full != plain)
            yield Entry(full, truth, typical, regions, heavy=True, leading=full == leading)


def _quantile(name, tails, logpdf, side, bound, *shapes):
    regions = (
        Region("body", independent(*shapes, uniform(0, 1)), bound),
        Region("tail", independent(*shapes, log_uniform(1e-30, 1e-2)), bound),
    )
    truth, typical = exact.quantile(tails, logpdf, side, name), (*[SHAPE] * len(shapes), LEVEL)
    return Entry(name, truth, typical, regions, heavy=True, leading=not side)


_GAMMA, _BETA = (exact.gamma_tails, exact.gamma_logpdf), (exact.beta_tails, exact.beta_logpdf)
_SHAPES = log_uniform(0.1, 1e5)

ENTRIES = [
    *_tails("gammainc", exact.gamma_tails, (SHAPE, POINT), GAMMAS, "gammaincc"),
    *_tails("betainc", exact.beta_tails, (SHAPE, SHAPE, LEVEL), BETAS, "log_betainc"),
    _quantile("gammaincinv", *_GAMMA, 0, 16, _SHAPES),
    _quantile("gammainccinv", *_GAMMA, 1, 16, _SHAPES),
    _quantile("betaincinv", *_BETA, 0, 32, _SHAPES, _SHAPES),
    _quantile("betainccinv", *_BETA, 1, 32, _SHAPES, _SHAPES),
    Entry(
        "stdtr", exact.tail(exact.t_tails, 0), (SHAPE, (-4, 4)), STUDENT, heavy=True, leading=True
    ),
    _quantile("stdtrit", exact.t_tails, exact.t_logpdf, 0, 32, log_uniform(0.3, 1e6)),
]
