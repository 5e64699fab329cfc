"""The gamma family."""

import functools
import math
from math import inf, nan
from typing import Any

from catalogue import exact, misses
from catalogue.draws import (
    PLANE,
    Draw,
    around,
    box,
    independent,
    log_uniform,
    mapped,
    ring,
    signed,
    steps,
    uniform,
)
from catalogue.entry import ANY_NUMBER, Entry, Family, Holomorphic, Region, agrees
from catalogue.exact import Ball, mp

X, TIMED = (0.1, 12), (0.01, 30)


def is_huge(x: float) -> bool:
    return abs(x) > 1e30


def is_extreme(*point: float) -> bool:
    return any(0 < abs(x) < 1e-30 or 1e30 < abs(x) < inf for x in point)


def _is_pole(x: Any) -> bool:
    return x <= 0 and x == mp.floor(x)


def _zeta_referee(s: float, q: float) -> Any:
    if is_huge(s) and s > 0 and q > 1:
        return 0
    return nan if s == inf and q < 0 and not _is_pole(q) else None


def _poch_referee(x: float, m: float) -> Any:
    if m == 0:
        return 1
    if math.isinf(x) or math.isinf(m):
        return (inf if m > 0 else 0) if x == inf and m > -inf else ANY_NUMBER
    if is_huge(x) and m == 1:  # The largest float, so an error of one ulp overflows.
        return ANY_NUMBER
    with mp.workprec(2200):
        end = mp.mpf(x) + m
        return inf if _is_pole(end) and not _is_pole(x) else mp.gammaprod([end], [x])


def _beta_referee(a: float, b: float) -> Any:
    if inf in (a, b) and min(a, b) > 0:
        return 0
    if math.isinf(a) or math.isinf(b):
        return None
    with mp.workprec(2200):
        poles = _is_pole(a) + _is_pole(b) - _is_pole(mp.mpf(a) + b)
        return inf if poles > 0 else mp.gammaprod([a, b], [mp.mpf(a) + b])


def _betaln_referee(a: float, b: float) -> Any:
    value = _beta_referee(a, b)
    return None if value is None else mp.log(abs(value))


def _line(bound: float, *special: Region) -> tuple[Region, ...]:
    return (
        Region("0 < x < 12", uniform(0, 12), bound, conditioned=False),
        Region("x > 0", log_uniform(1e-30, 1e30), bound, conditioned=False),
        *special,
        Region("x < 0", uniform(-30, 0), 4),
        Region("near poles", around(-1, -2, -7), 4),
    )


def _polygamma(n: int, bound: float, **options: Any) -> Entry:
    def bind(function: Any) -> Any:
        return functools.partial(function, n)

    truth = functools.partial(exact.polygamma, n)
    return Entry("polygamma", truth, (X,), _line(bound), bind=bind, variant=f"n={n}", **options)


def _poch(x: Ball, m: Ball) -> Ball:
    return x.rising(m)


def _multigammaln(a: Ball) -> Ball:
    return 3 * a.pi().log() + sum(exact.gammaln(a - j / 2) for j in range(4))


def _binom(n: Ball, k: Ball) -> Ball:
    return (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma()


def _choices(count: Draw, share: Draw) -> Draw:
    return mapped(independent(count, share), lambda n, share: [n, n * share])


_CHOICES = (
    Region("n < 200", _choices(uniform(0, 200), uniform(0, 1)), 8),
    Region("wide", _choices(log_uniform(1e-3, 1e15), log_uniform(1e-15, 1)), 8, order=1),
)
_TO_OVERFLOW = Region("to overflow", uniform(12, 171), 4, conditioned=False)
_PAIRS = (
    Region("under 20", independent(uniform(0, 20), uniform(0, 20)), 4),
    Region("1e-8 to 1e12", independent(log_uniform(1e-8, 1e12), log_uniform(1e-8, 1e12)), 4),
    Region("1e-30 to 1e30", independent(*[log_uniform(1e-30, 1e30)] * 2), 4, order=1),
    Region("any sign", independent(uniform(-9, 9), uniform(-9, 9)), 16),
)
_WHOLE_STEPS = Region("whole steps", independent(steps(-12, 12, 0.25), steps(-6, 6)), 16, order=0)
_HURWITZ = (Region("q > 0", independent(uniform(1, 40), log_uniform(1e-3, 1e6)), 8),)
_RIEMANN = Region("−30 to 40", uniform(-30, 40), 8), Region("near 0 and 1", around(0, 1), 8)
_ANY_ORDER = (
    Region("x > 0", independent(steps(0, 24), log_uniform(1e-2, 1e4)), 16),
    Region("x < 0", independent(steps(0, 24), uniform(-9, 0)), 16),
)
_ONE = {"timed": (TIMED,), "referee": agrees}

_ENTRIES = [
    Entry(
        "gammaln",
        exact.gammaln,
        (X,),
        _line(2, Region("near roots", around(1, 2), 2, False)),
        **_ONE,
    ),
    Entry("gamma", lambda x: x.gamma(), ((0.1, 8),), _line(4, _TO_OVERFLOW), **_ONE),
    Entry("rgamma", lambda x: x.rgamma(), ((0.1, 8),), _line(4, _TO_OVERFLOW), referee=agrees),
    Entry(
        "gammasgn",
        lambda x: x.gamma().sgn(),
        (X,),
        (Region("−30 to 30", uniform(-30, 30), 0, conditioned=False),),
        referee=agrees,
    ),
    Entry(
        "digamma",
        lambda x: x.digamma(),
        (X,),
        _line(2, Region("near root", around(1.461632), 2, False)),
        **_ONE,
    ),
    _polygamma(1, 4, timed=(TIMED,)),
    _polygamma(2, 8, timed=(TIMED,)),
    _polygamma(5, 8),
    Entry(
        "polygamma",
        exact.polygamma,
        ((1, 4), X),
        _ANY_ORDER,
        counts=(0,),
        referee=lambda n, x: nan if is_huge(n) or n % 1 else None,
    ),
    Entry(
        "zeta",
        lambda s, q: s.zeta(q),
        ((1.1, 10), (0.5, 12)),
        _HURWITZ,
        timed=((1.1, 10), TIMED),
        referee=_zeta_referee,
    ),
    Entry("zeta", lambda s: s.zeta(), ((-5, 0.9),), _RIEMANN, variant="Riemann", referee=agrees),
    Entry("betaln", exact.betaln, (X, X), _PAIRS, timed=(TIMED, TIMED), referee=_betaln_referee),
    Entry(
        "beta",
        lambda a, b: a.gamma() * b.gamma() * (a + b).rgamma(),
        (X, X),
        _PAIRS,
        referee=_beta_referee,
        misses=(misses.BETA_MIXED,),
    ),
    Entry("poch", _poch, (X, (0.1, 3)), (*_PAIRS, _WHOLE_STEPS), referee=_poch_referee),
    Entry("log_poch", lambda x, m: abs(_poch(x, m)).log(), (X, X), (*_PAIRS, _WHOLE_STEPS)),
    Entry(
        "multigammaln",
        _multigammaln,
        ((2, 12),),
        (Region("a > 1½", mapped(log_uniform(0.01, 1e15), lambda gap: [1.5 + gap]), 4),),
        bind=lambda function: lambda a: function(a, 4),
        variant="d=4",
    ),
    Entry("loggamma", exact.gammaln, (X,), _line(2)[:2], referee=agrees),
    Entry(
        "factorial",
        lambda n: (n + 1).gamma(),
        ((0, 12),),
        (Region("0 to 40", uniform(0, 40), 4, conditioned=False), _TO_OVERFLOW),
        referee=agrees,
    ),
    Entry(
        "binom",
        _binom,
        ((6, 12), (0, 6)),
        (*_CHOICES, Region("any sign", independent(uniform(-9, 9), uniform(-9, 9)), 16, order=1)),
    ),
    Entry("comb", _binom, ((13, 40), (1, 12)), _CHOICES, order=1),
]
# Between two poles, where no condition number excuses an error.
_TURNS = box(
    mapped(independent(steps(0, 8), uniform(0.4, 0.8)), lambda whole, part: [-whole - part]),
    log_uniform(1e-6, 0.1),
)
_CRITICAL_STRIP = box(uniform(-1, 2), signed(log_uniform(10, 2e3)))
_HOLOMORPHIC = [
    Holomorphic(name, truth, 8, (*PLANE, ring(0.01, 1.5, 1.5), ring(100, 1e9), *[_TURNS] * 3))
    for name, truth in {
        "gamma": lambda z: z.gamma(),
        "rgamma": lambda z: z.rgamma(),
        "loggamma": lambda z: z.lgamma(),
        "digamma": lambda z: z.digamma(),
    }.items()
] + [
    Holomorphic("factorial", lambda z: (z + 1).gamma(), 16, PLANE[:2]),
    Holomorphic("zeta", lambda z: z.zeta(), 64, (*PLANE, ring(1e-5, 1, 1), _CRITICAL_STRIP)),
]
FAMILIES = [Family("Gamma family", _ENTRIES, ["lgamma", "bernoulli"], _HOLOMORPHIC)]
