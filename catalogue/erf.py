"""The error functions."""

import itertools
import math
from collections.abc import Callable
from typing import Any

from catalogue import exact, misses
from catalogue.draws import (
    PLANE,
    around,
    box,
    independent,
    log_uniform,
    mapped,
    ring,
    signed,
    uniform,
)
from catalogue.entry import ANY_NUMBER, Entry, Family, Holomorphic, Region, agrees, one_result
from catalogue.exact import Ball, flint
from catalogue.gamma import is_extreme, is_huge

_LINE, _TIMED = ((-3, 3),), ((-8, 8),)
_REAL = (
    Region("−6 to 6", uniform(-6, 6), 3, conditioned=False),
    Region("to the range's end", uniform(-27, 27), 3, conditioned=False),
    Region("tiny", signed(log_uniform(1e-30, 1)), 3, conditioned=False),
)
_UNDER_ONE = mapped(log_uniform(1e-16, 0.1), lambda tail: [1 - tail])
_FAR = Region("far", log_uniform(6, 1e12), 3, conditioned=False)


def _erfcx(z: Ball) -> Ball:
    return (z * z).exp() * z.erfc()


def _dawsn(z: Ball) -> Ball:
    return z.erfi() * (-z * z).exp() * flint.arb.pi().sqrt() / 2


def _voigt(x: Ball, sigma: Ball, gamma: Ball) -> Ball:
    s = flint.acb(gamma, -x) / (sigma * flint.arb(2).sqrt())
    return _erfcx(s).real / (sigma * (2 * x.pi()).sqrt())


def _normal_tails(z: Ball) -> tuple[Ball, Ball]:
    return tuple((sign * z / flint.arb(2).sqrt()).erfc() / 2 for sign in (-1, 1))


def _ndtri_exp(y: Ball) -> Ball:
    logged = exact.tail(_normal_tails, 0, log=True)

    def log_slope(z: Ball) -> Ball:
        return -z * z / 2 - (2 * z.pi()).log() / 2 - logged(z)

    return exact.quantile(lambda z: (logged(z),), log_slope, 0, "ndtri_exp")(y)


def _owens_t(h: Ball, a: Ball) -> Ball:
    """A series for |a| ≤ 1, and Owen's identity for a larger a."""
    if abs(a) > 1:
        near, far = (_normal_tails(abs(x))[1] for x in (h, a * h))
        return a.sgn() * ((near + far) / 2 - near * far) - _owens_t(a * h, 1 / a)
    # Euler's form of the arctangent's series, each term with an incomplete gamma function.
    share, half, tiny = (
        a * a / (1 + a * a),
        h * h * (1 + a * a) / 2,
        flint.arb(2) ** -flint.ctx.prec,
    )
    power = partial = term = total = flint.arb(1)
    for k in itertools.count(1):
        power *= half / k
        partial, term = partial + power, term * share * (2 * k) / (2 * k + 1)
        total += term * partial
        if k > half and not term * partial > tiny * total:
            return total * a / (1 + a * a) * (-half).exp() / (2 * a.pi())
    raise AssertionError("the terms ran out")


def _voigt_referee(x: float, sigma: float, gamma: float) -> Any:
    if min(sigma, gamma) < 0:
        return math.nan
    if math.inf in (abs(x), sigma, gamma):
        return 0
    return ANY_NUMBER if is_extreme(x, sigma, gamma) else None


_EXACT: dict[str, Callable[[Ball], Ball]] = {
    "erf": lambda z: z.erf(),
    "erfc": lambda z: z.erfc(),
    "erfcx": _erfcx,
    "erfi": lambda z: z.erfi(),
    "dawsn": _dawsn,
}
_ENTRIES = [
    *(
        Entry(
            name,
            truth,
            _LINE,
            _REAL + (_FAR,) * (name in ("erfcx", "dawsn")),
            timed=_TIMED,
            referee=agrees,
        )
        for name, truth in _EXACT.items()
    ),
    Entry(
        "erfcinv",
        lambda y: y.erfcinv(),
        ((0.1, 1.9),),
        (
            Region("0 to 2", uniform(0, 2), 3, conditioned=False),
            Region("tiny", log_uniform(1e-37, 0.1), 3, conditioned=False),
            Region("near 1 and 2", around(1, 2), 3, conditioned=False),
        ),
        referee=agrees,
    ),
    Entry(
        "erfinv",
        lambda e: e.erfinv(),
        ((-0.9, 0.9),),
        (
            Region("−1 to 1", uniform(-1, 1), 3, conditioned=False),
            Region("tiny", signed(log_uniform(1e-37, 0.1)), 3, conditioned=False),
            Region("near ±1", signed(_UNDER_ONE), 3, conditioned=False),
        ),
        timed=((-1, 1),),
        referee=agrees,
    ),
    Entry(
        "ndtri",
        lambda p: -flint.arb(2).sqrt() * (2 * p).erfcinv(),
        ((0.1, 0.9),),
        (
            Region("0 to 1", uniform(0, 1), 3, conditioned=False),
            Region("tiny", log_uniform(1e-37, 0.1), 3, conditioned=False),
            Region("far", log_uniform(1e-307, 1e-30), 3, conditioned=False),
            Region("near ½ and 1", around(0.5, 1), 3, conditioned=False),
        ),
        timed=((0, 1),),
        referee=agrees,
    ),
    *(
        Entry(
            name,
            exact.tail(_normal_tails, 0, log=log),
            _LINE,
            (
                Region("−6 to 6", uniform(-6, 6), 4, conditioned=False),
                Region("to the range's end", uniform(-38, 38), 4, conditioned=False),
                Region(
                    "wide", signed(log_uniform(1e-30, 1e19 if log else 1)), 4, conditioned=False
                ),
            ),
            timed=_TIMED,
            referee=agrees,
        )
        for name, log in (("ndtr", False), ("log_ndtr", True))
    ),
    *(
        Entry(
            "fresnel",
            truth,
            _LINE,
            (Region("−8 to 8", uniform(-8, 8), 4), Region("wide", log_uniform(1e-12, 1e9), 4)),
            bind=one_result(index),
            variant="SC"[index],
            timed=_TIMED * (index == 0),
            referee=lambda x: math.copysign(0.5, x) if is_huge(x) else None,
        )
        for index, truth in enumerate((lambda x: x.fresnel_s(), lambda x: x.fresnel_c()))
    ),
    Entry(
        "ndtri_exp",
        _ndtri_exp,
        ((-6, -0.1),),
        (Region("−4 to 0", uniform(-4, 0), 4), Region("wide", log_uniform(-1e12, -1e-30), 4)),
        referee=lambda y: -math.sqrt(2) * math.sqrt(-y) if is_huge(y) and y < 0 else None,
    ),
    Entry(
        "owens_t",
        _owens_t,
        ((-3, 3), (-3, 3)),
        (
            Region("body", independent(uniform(-4, 4), uniform(-3, 3)), 16),
            Region("wide", independent(log_uniform(1e-6, 30), signed(log_uniform(1e-6, 30))), 16),
        ),
        referee=agrees,
    ),
    Entry(
        "voigt_profile",
        _voigt,
        ((-4, 4), (0.5, 3), (0.5, 3)),
        (
            Region("core", independent(uniform(-6, 6), uniform(0.5, 2), log_uniform(1e-3, 5)), 16),
            Region(
                "wide",
                independent(signed(log_uniform(1e-6, 1e6)), *[log_uniform(1e-6, 1e6)] * 2),
                16,
                order=1,
            ),
            Region(
                "wings", independent(log_uniform(4, 1e4), uniform(0.5, 2), log_uniform(1e-6, 1)), 16
            ),
        ),
        timed=(*_TIMED, (0.1, 2), (0.01, 2)),
        referee=_voigt_referee,
        misses=(misses.VOIGT_AT_THE_FOOT,),
    ),
]


def _normal_cdf(z: Ball) -> Ball:
    return (-z / flint.arb(2).sqrt()).erfc() / 2


def _log_normal_cdf(z: Ball) -> Ball:
    return _normal_cdf(z).log() if z.real < 0 else (-_normal_cdf(-z)).log1p()


_BESIDE_IMAGINARY_AXIS = box(signed(log_uniform(1e-9, 1)), uniform(-9, 9))
_HOLOMORPHIC = [
    *(
        Holomorphic(name, truth, 16, (*PLANE, _BESIDE_IMAGINARY_AXIS))
        for name, truth in _EXACT.items()
    ),
    Holomorphic("wofz", lambda z: _erfcx(-1j * z), 16, (*PLANE, ring(100, 1e9))),
    Holomorphic("ndtr", _normal_cdf, 16, PLANE),
    Holomorphic("log_ndtr", _log_normal_cdf, 16, PLANE),
    Holomorphic("fresnel", lambda z: z.fresnel_s(), 16, (*PLANE[:2], ring(0.5, 5)), result=0),
]
FAMILIES = [
    Family(
        "Error functions",
        _ENTRIES,
        holomorphic=_HOLOMORPHIC,
    )
]
