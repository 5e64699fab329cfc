import functools

import mpmath as mp
import numpy as np

from tests import exact
from tests.entry import Entry, Region, around, independent, log_uniform, uniform

X = (0.1, 12)


def _line(bound, *special):
    return (
        Region("0 < x < 12", uniform(0, 12), bound, conditioned=False),
        Region("x > 0", log_uniform(1e-30, 1e30), bound, conditioned=False),
        *special,
        Region("x < 0", uniform(-30, 0), 4),
        Region("near poles", around(-1, -2, -7), 4),
    )


def _polygamma(n, bound):
    def bind(function):
        return functools.partial(function, n)

    truth = functools.partial(mp.psi, n)
    return Entry("polygamma", truth, (X,), _line(bound), bind=bind, variant=f"n={n}")


def _orders(rng, n):
    return [rng.integers(0, 25, n)]


def _log_poch(x, m):
    return exact.gammaln(x + m) - exact.gammaln(x)


def _hurwitz(s, q):
    """mpmath stops at an absolute tolerance."""
    with mp.extraprec(int(s * mp.log(1 + q, 2))):
        return mp.zeta(s, q)


def _multigammaln(a):
    return 3 * mp.log(mp.pi) + mp.fsum(exact.gammaln(a - j / 2) for j in range(4))


_TO_OVERFLOW = Region("to overflow", uniform(12, 171), 4, conditioned=False)
_PAIRS = (
    Region("under 20", independent(uniform(0, 20), uniform(0, 20)), 4),
    Region("1e-8 to 1e12", independent(log_uniform(1e-8, 1e12), log_uniform(1e-8, 1e12)), 4),
    Region("any sign", independent(uniform(-9, 9), uniform(-9, 9)), 16),
)
_HURWITZ = (Region("q > 0", independent(uniform(1, 40), log_uniform(1e-3, 1e6)), 8),)
_RIEMANN = Region("−30 to 40", uniform(-30, 40), 8), Region("near 0 and 1", around(0, 1), 8)
_ANY_ORDER = (
    Region("x > 0", independent(_orders, log_uniform(1e-2, 1e4)), 16),
    Region("x < 0", independent(_orders, uniform(-9, 0)), 16),
)

ENTRIES = [
    Entry("gammaln", exact.gammaln, (X,), _line(2, Region("near roots", around(1, 2), 2, False))),
    Entry("digamma", mp.digamma, (X,), _line(2, Region("near root", around(1.461632), 2, False))),
    _polygamma(1, 4),
    _polygamma(2, 8),
    _polygamma(5, 8),
    Entry("polygamma", mp.psi, ((1, 4), X), _ANY_ORDER, counts=(0,), variant="array n", order=1),
    Entry("gamma", mp.gamma, ((0.1, 8),), _line(4, _TO_OVERFLOW)),
    Entry("rgamma", mp.rgamma, ((0.1, 8),), _line(4, _TO_OVERFLOW)),
    Entry(
        "gammasgn",
        lambda x: mp.sign(mp.gamma(x)),
        (X,),
        (Region("−30 to 30", uniform(-30, 30), 0, conditioned=False),),
        order=0,
    ),
    Entry("zeta", _hurwitz, ((1.1, 10), (0.5, 12)), _HURWITZ, variant="Hurwitz"),
    Entry("zeta", mp.zeta, ((-5, 0.9),), _RIEMANN, variant="Riemann"),
    Entry("betaln", exact.betaln, (X, X), _PAIRS),
    Entry("beta", mp.beta, (X, X), _PAIRS, heavy=True),
    Entry("log_poch", _log_poch, (X, X), _PAIRS, heavy=True),
    Entry("poch", mp.rf, (X, (0.1, 3)), _PAIRS, heavy=True),
    Entry(
        "multigammaln",
        _multigammaln,
        ((2, 12),),
        (Region("a > 1½", lambda rng, n: [1.5 + np.exp(rng.uniform(-5, 15, n))], 4),),
        bind=lambda function: lambda a: function(a, 4),
        variant="d=4",
    ),
]
