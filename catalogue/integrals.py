"""The exponential integrals and their kin, and Lambert's W."""

import functools
import math
from collections.abc import Callable
from typing import Any

from catalogue.draws import (
    PLANE,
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
from catalogue.entry import Entry, Family, Holomorphic, Region, agrees, one_result
from catalogue.exact import Ball, flint
from catalogue.gamma import TIMED, X, is_huge

_BRANCH_POINT = -1 / math.e
_NEAR_BRANCH_POINT = Region(
    "near −1/e", mapped(log_uniform(1e-7, 0.1), lambda gap: [_BRANCH_POINT + gap]), 3
)


def _positive(conditioned: bool, largest: float) -> tuple[Region, ...]:
    return (
        Region("0 to 6", uniform(0, 6), 4, conditioned),
        Region("6 to 60", uniform(6, 60), 4, conditioned),
        Region("wide", log_uniform(1e-30, largest), 4, conditioned),
    )


def _pair(name: str, largest: float, **truths: Callable[[Ball], Ball]) -> list[Entry]:
    regions = *_positive(True, largest), Region("x < 0", uniform(-20, 0), 4)
    return [
        Entry(
            name,
            truth,
            (X,),
            regions,
            bind=one_result(i),
            variant=variant,
            referee=lambda x, variant=variant: 0 if variant == "Ci" and math.isinf(x) else None,
        )
        for i, (variant, truth) in enumerate(truths.items())
    ]


def _expn_referee(n: float, x: float) -> Any:
    if n % 1 > 0 or min(n, x) < 0:
        return math.nan
    return (1 / (n - 1) if x == 0 else 0) if is_huge(n) else None


_ENTRIES = [
    Entry(
        "exp1", lambda x: x.expint(1), (X,), _positive(False, 700), timed=(TIMED,), referee=agrees
    ),
    Entry(
        "expi",
        lambda x: x.ei(),
        (X,),
        (
            *_positive(True, 715),
            Region("x < 0", uniform(-30, 0), 4, conditioned=False),
            Region("near the root", around(0.3725074), 4, conditioned=False),
        ),
        timed=(TIMED,),
        referee=lambda x: max(0, x * math.inf) if is_huge(x) else None,
    ),
    Entry(
        "expn",
        lambda n, x: x.expint(n),
        ((0, 5), X),
        (
            Region("small", independent(steps(0, 25), uniform(0, 4)), 16),
            Region(
                "wide",
                independent(
                    mapped(log_uniform(1, 1e4), lambda n: [n // 1]), log_uniform(1e-9, 600)
                ),
                16,
            ),
        ),
        counts=(0,),
        timed=((0, 10), TIMED),
        referee=_expn_referee,
    ),
    *_pair("sici", 1e9, Si=lambda x: x.si(), Ci=lambda x: abs(x).ci()),
    *_pair("shichi", 715, Shi=lambda x: x.shi(), Chi=lambda x: abs(x).chi()),
    Entry(
        "spence",
        lambda x: flint.acb(1 - x).polylog(2).real,
        (X,),
        (*_positive(False, 1e30), Region("near 1", around(1), 4, conditioned=False)),
        timed=(TIMED,),
        referee=lambda x: -x if x == math.inf else None,
    ),
    Entry(
        "lambertw",
        lambda x: x.lambertw(),
        (X,),
        (
            Region("to 3", uniform(_BRANCH_POINT, 3), 3),
            Region("wide", log_uniform(1e-30, 1e38), 3),
            _NEAR_BRANCH_POINT,
        ),
        timed=(TIMED,),
    ),
    Entry(
        "lambertw",
        lambda x: x.lambertw(-1),
        ((-0.36, -0.01),),
        (
            Region("body", uniform(_BRANCH_POINT, 0), 3),
            Region("tiny", log_uniform(-0.1, -1e-37), 3),
            _NEAR_BRANCH_POINT,
        ),
        bind=lambda function: functools.partial(function, k=-1),
        variant="k=-1",
    ),
    Entry(
        "wrightomega",
        lambda x: x.exp().lambertw(),
        ((-5, 9),),
        (
            Region("−20 to 20", uniform(-20, 20), 3),
            Region("wide", signed(log_uniform(1e-9, 1e12)), 3),
        ),
        referee=agrees,
    ),
]
_ALONG_CUT = box(uniform(-60, 60), uniform(-15, 15))
_HOLOMORPHIC = [
    Holomorphic("exp1", lambda z: z.expint(1), 16, (*PLANE, _ALONG_CUT)),
    Holomorphic("expi", lambda z: z.ei(), 16, (*PLANE, _ALONG_CUT)),
    Holomorphic("sici", lambda z: z.ci(), 16, PLANE, result=1),
    Holomorphic("shichi", lambda z: z.shi(), 16, PLANE, result=0),
    Holomorphic("spence", lambda z: (1 - z).polylog(2), 16, (*PLANE, ring(1e-6, 2, 1))),
    *(
        Holomorphic(
            "lambertw",
            lambda z, k=k: z.lambertw(k),
            16,
            (*PLANE, ring(1e-3, 1, _BRANCH_POINT), ring(100, 1e12)),
            (("k", k),),
        )
        for k in (0, -1, 3)
    ),
]
FAMILIES = [Family("Integrals and Lambert's W", _ENTRIES, holomorphic=_HOLOMORPHIC)]
