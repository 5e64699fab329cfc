"""The Bessel functions J and Y, the spherical ones and Airy's, and all of complex argument."""

import functools
import math
from collections.abc import Callable
from math import inf, nan
from typing import Any

from catalogue.draws import (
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
from catalogue.entry import Entry, Family, Holomorphic, Region, one_result
from catalogue.exact import Ball, flint, mp
from catalogue.gamma import TIMED, X, is_huge


def _j(v: Any, z: Ball) -> Ball:
    return z.bessel_j(v)


def _y(v: Any, z: Ball) -> Ball:
    return z.bessel_y(v)


def spherical(kind: str, n: Any, z: Ball) -> Ball:
    return (flint.arb.pi() / 2).sqrt() * z.rsqrt() * getattr(z, f"bessel_{kind}")(n + 0.5)


def _scaled_airy(index: int, x: Ball) -> Ball:
    return x.airy()[index] * (x * x.sqrt() * (2 if index < 2 else -2) / 3).exp()


def _referee(kind: str, v: float, x: float) -> Any:
    """A huge order is a whole and even one."""
    if v == -inf or (x < 0 and (kind == "y" or v % 1 != 0)) or (v == inf and math.isinf(x)):
        return nan
    if math.isinf(x):
        return 0
    if is_huge(v) and abs(x) == abs(v):
        # DLMF 10.19.8
        return mp.cbrt(2 / mp.mpf(abs(v))) * (mp.airyai(0) if kind == "j" else -mp.airybi(0))
    if is_huge(v):
        return 0 if kind == "j" else -inf
    if x == 0 and kind == "j" and v > 0:
        return 0
    value = getattr(mp, f"bessel{kind}")(v, x or mp.ldexp(1, -9999)).real
    return value if x or (v == 0 and kind == "j") else 0 if abs(value) < 1 else inf * mp.sign(value)


def _fixed(name: str, truth: Callable[..., Ball], order: int) -> Entry:
    regions = (
        Region("to 4", uniform(-4 * (truth is _j), 4), 3),
        Region("to 40", uniform(4, 40), 3),
        Region("wide", log_uniform(1e-30, 1e12), 3),
    )
    referee = functools.partial(_referee, name[0], order)
    return Entry(
        name, functools.partial(truth, order), (X,), regions, timed=(TIMED,), referee=referee
    )


def _turning(order: Any) -> Any:
    return mapped(
        independent(order, uniform(-12, 12)), lambda v, t: [v, abs(v + t * (v / 2) ** (1 / 3))]
    )


_ORDERS = (
    Region("|v| < 25, x < 60", independent(uniform(-25, 25), uniform(0, 60)), 32),
    Region("small x", independent(uniform(-6, 6), log_uniform(1e-12, 3)), 32),
    Region("v near n/2", independent(around(0, 0.5, 1, -1, -7.5, 20), log_uniform(0.01, 50)), 32),
    Region("whole v", independent(steps(-60, 60), uniform(0, 100)), 32),
    Region("x near v", _turning(log_uniform(5, 1e3)), 32),
    Region("wide", independent(log_uniform(1e-3, 1e3), log_uniform(1e-2, 1e7)), 32),
)
_REAL_ORDER = [
    Entry(
        f"{kind}v",
        truth,
        ((0, 4), (2, 10)),
        _ORDERS,
        timed=((0, 20), TIMED),
        referee=functools.partial(_referee, kind),
    )
    for kind, truth in (("j", _j), ("y", _y))
]
_STATIC = Entry(
    "jn",
    functools.partial(_j, -5),
    (X,),
    (Region("to 30", uniform(-30, 30), 32), Region("wide", log_uniform(1e-7, 1e7), 32)),
    bind=lambda function: functools.partial(function, -5),
    variant="n=-5",
)
_SPHERE = (
    Region("n ≤ 8", independent(steps(0, 8), log_uniform(1e-12, 1e3)), 16),
    Region("n ≤ 30", independent(steps(0, 30), uniform(0, 40)), 16),
    Region("n ≤ 300", independent(steps(0, 300), log_uniform(1, 2e3)), 16),
)
_SPHERICAL = [
    *(
        Entry(f"spherical_{kind}n", functools.partial(spherical, kind), ((0, 8), X), _SPHERE, (0,))
        for kind in "jyik"
    ),
    Entry(
        "spherical_jn",
        functools.partial(spherical, "j", 8),
        (X,),
        (Region("to 30", uniform(0, 30), 16), Region("wide", log_uniform(1e-3, 1e9), 16)),
        bind=lambda function: functools.partial(function, 8),
        variant="n=8",
        timed=(TIMED,),
    ),
]
_AIRY = [
    entry
    for i, variant in enumerate(("Ai", "Aip", "Bi", "Bip"))
    for entry in (
        Entry(
            "airy",
            lambda x, i=i: x.airy()[i],
            ((-8, 8),),
            (
                Region("within ±15", uniform(-15, 15), 4),
                Region("wide", signed(log_uniform(1e-6, 1e4)), 4),
            ),
            bind=one_result(i),
            variant=variant,
            timed=((-8, 8),) * (i == 0),
        ),
        Entry(
            "airye",
            functools.partial(_scaled_airy, i),
            (X,),
            (
                Region("to 15", uniform(0, 15), 4, conditioned=False),
                Region("wide", log_uniform(1e-9, 1e12), 4, conditioned=False),
            ),
            bind=one_result(i),
            variant=variant,
        ),
    )
]
_PLANE = (
    ring(1e-3, 3),
    ring(1.5, 70),
    box(uniform(-300, 300), signed(log_uniform(1e-6, 30))),
    box(signed(log_uniform(1e-6, 30)), uniform(-80, 80)),
)


def _of_order(name: str, truth: Callable[..., Ball], order: float) -> Holomorphic:
    return Holomorphic(name, functools.partial(truth, order), 64, _PLANE, leading=(order,))


_COMPLEX = [
    _of_order("yv", _y, -7.25),
    _of_order("hankel1", lambda v, z: _j(v, z) + 1j * _y(v, z), 0.375),
]
_AIRY_PLANE = ring(1e-3, 3), ring(1.5, 15), ring(10, 1e3), box(uniform(-20, 20), uniform(-1, 1))
MODIFIED_COMPLEX = [
    _of_order("iv", lambda v, z: z.bessel_i(v), -1.75),
    _of_order("kv", lambda v, z: z.bessel_k(v), 3.0),
]
FAMILIES = [
    Family(
        "Bessel functions J and Y",
        [
            *(_fixed(f"{k}{n}", truth, n) for k, truth in (("j", _j), ("y", _y)) for n in (0, 1)),
            *_REAL_ORDER,
            _STATIC,
        ],
        others=["yn", "jve", "yve", "hankel2", "hankel1e", "hankel2e", "jvp", "yvp"],
        holomorphic=_COMPLEX,
    ),
    Family(
        "Spherical Bessel functions",
        _SPHERICAL,
        others=["spherical_jn_all", "spherical_yn_all"],
        holomorphic=[_of_order("spherical_jn", functools.partial(spherical, "j"), 12)],
    ),
    Family(
        "Airy functions",
        _AIRY,
        holomorphic=[
            Holomorphic("airy", lambda z: z.airy()[3], 16, _AIRY_PLANE, result=3),
            Holomorphic("airye", functools.partial(_scaled_airy, 0), 64, _AIRY_PLANE, result=0),
        ],
    ),
]
