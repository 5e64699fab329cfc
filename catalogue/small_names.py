"""SciPy's small functions, most of which are a line or two on top of another's kernel.

An entry of a family costs about ten compilations. So most of these stand in `TABLED` instead, which
`tests/test_small_names.py` checks at fewer points.
"""

import functools
import math
from collections.abc import Callable

import numpy as np
import scipy.special

from catalogue import exact
from catalogue.draws import Draw, around, independent, log_uniform, mapped, signed, steps, uniform
from catalogue.entry import Entry, Family, Range, Region
from catalogue.exact import Ball, beta_tails, flint, gamma_tails

_Truth = Callable[..., Ball]
_LINE, _POSITIVE, _CHANCE, _COUNT = (-5, 5), (0.5, 6), (0.125, 0.875), (0, 5)
_SHAPE, _FAR = log_uniform(0.01, 1e4), log_uniform(1e-6, 1e3)
_WHOLE = mapped(log_uniform(1, 1e4), lambda n: [np.floor(n)])


def _either(*draws: Draw) -> Draw:
    def draw(rng: np.random.Generator, n: int) -> list[np.ndarray]:
        chosen = np.arange(n) % len(draws)
        return list(np.choose(chosen, [np.array(each(rng, n), float) for each in draws]))

    return draw


_NEAR_ONE = mapped(log_uniform(1e-7, 0.1), lambda gap: [1 - gap])
_LEVEL = _either(uniform(0, 1), log_uniform(1e-30, 0.01), _NEAR_ONE)
_SHARE = _either(uniform(0, 1), uniform(0, 1), log_uniform(1e-6, 0.1), _NEAR_ONE)
_ANY = _either(uniform(-5, 5), signed(log_uniform(1e-30, 1e30)), signed(log_uniform(1e-3, 700)))
_ANGLE = _either(uniform(-720, 720), around(0, 90, 180), signed(log_uniform(1e-30, 1e15)))
_ON_UNIT = _either(uniform(0, 1), signed(log_uniform(1e-12, 0.01)), _NEAR_ONE, uniform(-2, 3))
_DEGREE = _either(steps(0, 12), steps(0, 48), steps(0, 200))


def _tabled(
    name: str,
    truth: _Truth,
    typical: tuple[Range, ...],
    draw: Draw,
    bound: float,
    counts: tuple[int, ...] = (),
    conditioned: bool = True,
) -> Entry:
    return Entry(name, truth, typical, (Region("all", draw, bound, conditioned),), counts, order=1)


def _inverse(name: str, tails: exact.Tails, level: int) -> _Truth:
    """The root that the argument at `level` sets, by the secant method from SciPy's.

    `tails` takes the root in that argument's place. The result is NaN if SciPy's is at an end.
    """

    def truth(*args: Ball) -> Ball:
        side = int(args[level] > 0.5)
        mass = 1 - args[level] if side else args[level]

        def excess(x: Ball) -> Ball:
            return (tails(*args[:level], x, *args[level + 1 :])[side] / mass).log()

        start = float(getattr(scipy.special, name)(*map(float, args)))
        if not 1e-30 < start < 1e30 or start == 1:
            return flint.arb.nan()
        last, x = flint.arb(start), flint.arb(start) * (1 - flint.arb(2) ** -60)
        before = excess(last)
        for _ in range(16):
            now = excess(x)
            step = now * (x - last) / (now - before)
            last, before, x = x, now, (x - step).mid()
            if not x > 0 or not abs(step) < start:
                break
            if abs(step) < x * exact.rounding() ** 0.65:
                return exact.approximate(x)
        return flint.arb.nan()

    return truth


def _root(
    name: str,
    tails: exact.Tails,
    typical: tuple[Range, ...],
    draws: tuple[Draw, ...],
    bound: float,
    counts: tuple[int, ...] = (),
) -> Entry:
    truth = _inverse(name, tails, draws.index(_LEVEL))
    return _tabled(name, truth, typical, independent(*draws), bound, counts)


def _pair(
    name: str,
    tails: exact.Tails,
    typical: tuple[Range, ...],
    draw: Draw,
    bound: float,
    counts: tuple[int, ...] = (),
) -> list[Entry]:
    names = enumerate((name, f"{name}c"))
    return [_tabled(each, exact.tail(tails, i), typical, draw, bound, counts) for i, each in names]


def _binomial(k: Ball, n: Ball, p: Ball) -> tuple[Ball, Ball]:
    if not (k < n and 0 < p < 1):
        return (flint.arb.nan(),) * 2
    return beta_tails(k + 1, n - k, p)[::-1]


def _negative_binomial(k: Ball, n: Ball, p: Ball) -> tuple[Ball, Ball]:
    return beta_tails(n, k + 1, p) if 0 < p < 1 else (flint.arb.nan(),) * 2


def _poisson(k: Ball, m: Ball) -> tuple[Ball, Ball]:
    return gamma_tails(k + 1, m)[::-1]


def _gamma(a: Ball, b: Ball, x: Ball) -> tuple[Ball, Ball]:
    return gamma_tails(b, a * x)


def _chi_square(v: Ball, x: Ball) -> tuple[Ball, Ball]:
    return gamma_tails(v / 2, x / 2)


def _variance_ratio(dfn: Ball, dfd: Ball, x: Ball) -> tuple[Ball, Ball]:
    return beta_tails(dfn / 2, dfd / 2, dfn * x / (dfn * x + dfd))


def _normal_quantile(p: Ball) -> Ball:
    return -flint.arb(2).sqrt() * (2 * p).erfcinv()


_TRIALS = mapped(independent(_WHOLE, uniform(0, 1)), lambda n, part: [np.floor(part * n), n])
_FREEDOM, _RATE = log_uniform(0.1, 1e4), log_uniform(1e-3, 1e3)
_SPREAD = _either(log_uniform(0.5, 2), log_uniform(1e-6, 1e3))
_ABOUT_SHAPE = mapped(independent(_SHAPE, _SPREAD), lambda a, ratio: [a, a * ratio])
_TINY_PRODUCT = independent(
    log_uniform(1e-30, 1e-20), uniform(0.01, 0.3), log_uniform(1e-30, 1e-20)
)
_TAILS = [
    *_pair("bdtr", _binomial, (_COUNT, (6, 30), _CHANCE), independent(_TRIALS, _SHARE), 32, (0, 1)),
    _tabled(
        "bdtri",
        _inverse("bdtri", _binomial, 2),
        (_COUNT, (6, 30), _CHANCE),
        independent(_TRIALS, _LEVEL),
        128,
        (0, 1),
    ),
    _root("bdtrik", _binomial, (_CHANCE, (20, 60), _CHANCE), (_LEVEL, _SHAPE, _SHARE), 128),
    _root("bdtrin", _binomial, (_POSITIVE, _CHANCE, _CHANCE), (_SHAPE, _LEVEL, _SHARE), 128),
    *_pair(
        "nbdtr",
        _negative_binomial,
        (_COUNT, (1, 9), _CHANCE),
        independent(_WHOLE, _WHOLE, _SHARE),
        32,
        (0, 1),
    ),
    _root(
        "nbdtri",
        _negative_binomial,
        (_COUNT, (1, 9), _CHANCE),
        (_WHOLE, _WHOLE, _LEVEL),
        128,
        (0, 1),
    ),
    _root(
        "nbdtrik", _negative_binomial, (_CHANCE, (5, 30), _CHANCE), (_LEVEL, _SHAPE, _SHARE), 128
    ),
    _root(
        "nbdtrin", _negative_binomial, (_POSITIVE, _CHANCE, _CHANCE), (_SHAPE, _LEVEL, _SHARE), 128
    ),
    *_pair(
        "pdtr",
        _poisson,
        (_COUNT, _POSITIVE),
        mapped(_ABOUT_SHAPE, lambda k, m: [np.floor(k), m]),
        32,
        (0,),
    ),
    _root("pdtri", _poisson, (_COUNT, _CHANCE), (_WHOLE, _LEVEL), 32, (0,)),
    _root("pdtrik", _poisson, (_CHANCE, (3, 30)), (_LEVEL, _SHAPE), 128),
    *_pair(
        "gdtr",
        _gamma,
        (_POSITIVE,) * 3,
        _either(
            *[mapped(independent(_RATE, _ABOUT_SHAPE), lambda a, b, z: [a, b, z / a])] * 4,
            _TINY_PRODUCT,
        ),
        32,
    ),
    _root("gdtrix", _gamma, (_POSITIVE, _POSITIVE, _CHANCE), (_RATE, _SHAPE, _LEVEL), 32),
    _root("gdtria", _gamma, (_CHANCE, _POSITIVE, _POSITIVE), (_LEVEL, _SHAPE, _RATE), 32),
    _root("gdtrib", _gamma, (_POSITIVE, _CHANCE, _POSITIVE), (_RATE, _LEVEL, _FAR), 128),
    *_pair("chdtr", _chi_square, (_POSITIVE,) * 2, _ABOUT_SHAPE, 32),
    _root("chdtri", lambda *a: _chi_square(*a)[::-1], (_POSITIVE, _CHANCE), (_SHAPE, _LEVEL), 32),
    _root("chdtriv", _chi_square, (_CHANCE, _POSITIVE), (_LEVEL, log_uniform(1e-6, 1e4)), 128),
    *_pair(
        "fdtr", _variance_ratio, (_POSITIVE,) * 3, independent(_FREEDOM, _FREEDOM, _SPREAD), 256
    ),
    _root(
        "fdtri", _variance_ratio, (_POSITIVE, _POSITIVE, _CHANCE), (_FREEDOM, _FREEDOM, _LEVEL), 256
    ),
    _root("btdtria", beta_tails, (_CHANCE, _POSITIVE, _CHANCE), (_LEVEL, _SHAPE, _SHARE), 128),
    _root("btdtrib", beta_tails, (_POSITIVE, _CHANCE, _CHANCE), (_SHAPE, _LEVEL, _SHARE), 128),
    _tabled(
        "stdtridf",
        _inverse("stdtridf", exact.t_tails, 0),
        ((0.625, 0.875), (2, 6)),
        mapped(
            independent(log_uniform(0.01, 1e3), signed(log_uniform(0.1, 1e3))),
            lambda df, t: [scipy.special.stdtr(df, t), t],
        ),
        128,
    ),
    _tabled(
        "nrdtrimn",
        lambda p, std, x: x - std * _normal_quantile(p),
        (_CHANCE, _POSITIVE, _LINE),
        independent(_LEVEL, _RATE, uniform(-9, 9)),
        4,
    ),
    _tabled(
        "nrdtrisd",
        lambda mn, p, x: (x - mn) / _normal_quantile(p),
        (_LINE, (0.625, 0.875), _LINE),
        independent(uniform(-9, 9), _LEVEL, uniform(-9, 9)),
        4,
    ),
]


def _falling(n: Ball, k: Ball) -> Ball:
    return ((n + 1).lgamma() - (n - k + 1).lgamma()).exp() if k < n else flint.arb.nan()


def _multifactorial(n: Ball, k: Ball | int) -> Ball:
    return flint.arb(math.prod(range(int(float(n)), 0, -int(float(k)))))


def _extended(n: Ball, k: Ball) -> Ball:
    return k ** ((n - 1) / k) * (n / k + 1).gamma() * (1 / k + 1).rgamma()


_FACTORIALS = [
    _tabled(
        "perm",
        _falling,
        ((6, 30), _COUNT),
        _either(
            independent(log_uniform(1, 1e15), log_uniform(1e-3, 30)),
            independent(uniform(0, 170), steps(1, 30)),
        ),
        4,
    ),
    _tabled(
        "factorial2", lambda n: _multifactorial(n, 2), ((0, 30),), steps(0, 300), 16, (0,), False
    ),
    _tabled(
        "factorialk",
        _multifactorial,
        ((0, 30), (1, 5)),
        independent(steps(0, 400), steps(1, 20)),
        16,
        (0, 1),
        False,
    ),
    Entry(
        "factorialk",
        _extended,
        ((0, 9), (1, 5)),
        (Region("all", independent(uniform(-30, 100), log_uniform(1, 100)), 8),),
        bind=lambda function: functools.partial(function, extend="complex"),
        variant="extended",
        order=1,
    ),
]


def _monic_jacobi(n: Ball, p: Ball, q: Ball, x: Ball) -> Ball:
    return (2 * x - 1).jacobi_p(n, p - q, q - 1) * (n + 1).gamma() / (n + p).rising(n)


_POLYNOMIALS = [
    *(
        _tabled(name, truth, ((0, 12), (0, 1)), independent(_DEGREE, points), bound, (0,))
        for name, truth, points, bound in [
            ("eval_sh_legendre", lambda n, x: (2 * x - 1).legendre_p(n), _ON_UNIT, 32),
            ("eval_sh_chebyt", lambda n, x: (2 * x - 1).chebyshev_t(n), _ON_UNIT, 32),
            ("eval_sh_chebyu", lambda n, x: (2 * x - 1).chebyshev_u(n), _ON_UNIT, 32),
            ("eval_chebyc", lambda n, x: 2 * (x / 2).chebyshev_t(n), uniform(-3, 3), 16),
            ("eval_chebys", lambda n, x: (x / 2).chebyshev_u(n), uniform(-3, 3), 16),
        ]
    ),
    _tabled(
        "eval_sh_jacobi",
        _monic_jacobi,
        ((0, 12), (3, 6), (0.5, 3), (0, 1)),
        mapped(
            independent(steps(0, 40), *[log_uniform(0.1, 10)] * 2, _ON_UNIT),
            lambda n, more, q, x: [n, q + more - 1, q, x],
        ),
        32,
        (0,),
    ),
    _tabled(
        "assoc_laguerre",
        lambda x, n, k: x.laguerre_l(n, k),
        (_POSITIVE, (0, 12), _POSITIVE),
        independent(uniform(-5, 60), steps(0, 60), uniform(-0.9, 12)),
        32,
        (1,),
    ),
]


def _huber(delta: Ball, r: Ball) -> Ball:
    return r * r / 2 if abs(r) <= delta else delta * (abs(r) - delta / 2)


def _pseudo_huber(delta: Ball, r: Ball) -> Ball:
    return r * r / (1 + (1 + (r / delta) ** 2).sqrt())


_LOSS = _either(independent(_RATE, uniform(-9, 9)), independent(log_uniform(1e-30, 1e30), _ANY))
_ELEMENTARY = [
    *(
        _tabled(name, truth, (typical,), draw, bound, conditioned=False)
        for name, truth, typical, draw, bound in [
            ("expm1", lambda x: x.expm1(), _LINE, _ANY, 3),
            ("log1p", lambda x: x.log1p(), _POSITIVE, _ANY, 2),
            ("exp2", lambda x: 2**x, _LINE, _ANY, 2),
            ("exp10", lambda x: 10**x, _LINE, _ANY, 2),
            ("cbrt", lambda x: x.sgn() * abs(x).root(3), _POSITIVE, _ANY, 2),
            ("sinc", lambda x: x.sinc_pi(), _LINE, _ANY, 4),
            ("softplus", lambda x: x.exp().log1p(), _LINE, _ANY, 3),
            ("sindg", lambda x: (x / 180).sin_pi(), (-360, 360), _ANGLE, 4),
            ("cosdg", lambda x: (x / 180).cos_pi(), (-360, 360), _ANGLE, 4),
            ("tandg", lambda x: (x / 180).tan_pi(), (-80, 80), _ANGLE, 6),
            ("cotdg", lambda x: (x / 180).cot_pi(), (10, 170), _ANGLE, 6),
        ]
    ),
    _tabled("round", lambda x: (x + 0.5).floor(), (_LINE,), uniform(-99, 99), 0, (0,), False),
    _tabled("huber", _huber, (_POSITIVE, _LINE), _LOSS, 4, conditioned=False),
    _tabled("pseudo_huber", _pseudo_huber, (_POSITIVE, _LINE), _LOSS, 4, conditioned=False),
    _tabled(
        "radian",
        lambda d, m, s: (d + m / 60 + s / 3600) * d.pi() / 180,
        ((0, 60),) * 3,
        independent(_ANGLE, uniform(0, 60), uniform(-60, 60)),
        3,
    ),
    _tabled(
        "diric",
        lambda x, n: (n * x / 2).sin() / (n * (x / 2).sin()),
        (_LINE, (1, 9)),
        independent(
            _either(uniform(-9, 9), around(0, 2 * math.pi), uniform(-1e3, 1e3)),
            _either(steps(1, 9), steps(1, 1000)),
        ),
        8,
        (1,),
    ),
]
TABLED = [*_TAILS, *_FACTORIALS, *_POLYNOMIALS, *_ELEMENTARY]


def _zetac_referee(x: float) -> Ball | None:
    """SciPy has no value at the most negative floats, which are even."""
    return -1 if -math.inf < x < -1e30 else None


_SIZE = log_uniform(1e-37, 1e37)
_ZETAC = Entry(
    "zetac",
    lambda x: x.zeta() - 1,
    ((1.5, 9),),
    (
        Region("1 to 9", uniform(1, 9), 8),
        Region("large", log_uniform(9, 1000), 8),
        Region("near 1", around(1), 8),
        Region("under 1", uniform(-30, 1), 8),
    ),
    referee=_zetac_referee,
)
_AGM = Entry(
    "agm",
    lambda a, b: a.agm(b) if a > 0 else -(-a).agm(-b),
    (_POSITIVE,) * 2,
    (
        Region("body", independent(uniform(0, 9), uniform(0, 9)), 4, conditioned=False),
        Region("negative", independent(*[log_uniform(-1e-5, -1e5)] * 2), 4, conditioned=False),
        Region("wide", independent(_SIZE, _SIZE), 4, conditioned=False, order=1),
    ),
)
_POWM1 = Entry(
    "powm1",
    lambda x, y: (y * x.log()).expm1(),
    (_POSITIVE, (-3, 3)),
    (
        Region("body", independent(uniform(0, 9), uniform(-9, 9)), 4, conditioned=False),
        Region("near 1", independent(around(1), signed(_FAR)), 4, conditioned=False),
        Region("wide", independent(_SIZE, signed(log_uniform(1e-20, 3))), 4, order=1),
    ),
)
ALL = [*TABLED, _ZETAC, _AGM, _POWM1]


def _names(entries: list[Entry]) -> list[str]:
    return list(dict.fromkeys(entry.name for entry in entries))


FAMILIES = [
    Family("Tails of common laws, and their inverses", others=_names(_TAILS)),
    Family("Variants of the gamma family", [_ZETAC], ["psi", *_names(_FACTORIALS)]),
    Family("Shifted and rescaled polynomials", others=_names(_POLYNOMIALS)),
    Family("Powers, means, angles and losses", [_POWM1, _AGM], _names(_ELEMENTARY)),
]
