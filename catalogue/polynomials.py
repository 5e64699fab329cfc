"""The orthogonal polynomials and the spherical harmonics."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from catalogue.draws import Draw, independent, log_uniform, mapped, signed, steps, uniform
from catalogue.entry import Entry, Family, Region
from catalogue.exact import Ball, flint

_SEGMENT, _SHAPE, _DEGREES = (-1, 1), (-0.9, 12), (0, 12)
_NEAR_ENDS = signed(mapped(log_uniform(1e-7, 0.1), lambda gap: [1 - gap]))
_NEAR_ZERO, _BEYOND = signed(log_uniform(1e-9, 0.1)), signed(log_uniform(1, 1e3))


def _on_segment(
    bound: float, highest: int, *shapes: Draw, near_zero: bool = True
) -> tuple[Region, ...]:
    places = {
        "n ≤ 60": (60, uniform(-1, 1)),
        "high n": (highest, uniform(-1, 1)),
        "near ±1": (highest, _NEAR_ENDS),
        "beyond ±1": (20, _BEYOND),
        **({"near 0": (200, _NEAR_ZERO)} if near_zero else {}),
    }
    return tuple(
        Region(label, independent(steps(0, n), *shapes, x), bound)
        for label, (n, x) in places.items()
    )


def _method(name: str) -> Callable[..., Ball]:
    return lambda *args: getattr(args[-1], name)(*args[:-1])


def _hermite_norm(n: Ball, x: Ball) -> Ball:
    return (x / flint.arb(2).sqrt()).hermite_h(n) / flint.arb(2).sqrt() ** n


def _at_degree(entry: Entry, n: int, timed: tuple[tuple[float, float], ...]) -> Entry:
    draw = independent(*(uniform(*ends) for ends in entry.typical[1:]))
    return Entry(
        entry.name,
        functools.partial(entry.exact, n),
        entry.typical[1:],
        (Region("typical", draw, entry.regions[0].bound),),
        bind=lambda function: functools.partial(function, n),
        variant=f"n={n}",
        order=1,
        timed=timed,
    )


_LINE = (
    Region("n ≤ 60", independent(steps(0, 60), uniform(-12, 12)), 16),
    Region("wide", independent(steps(0, 12), signed(log_uniform(1e-9, 1e9))), 16),
    Region("n ≤ 250", independent(steps(0, 250), uniform(-25, 25)), 64),
)


def _on_half_line(*shapes: Draw) -> tuple[Region, ...]:
    return (
        Region("n ≤ 60", independent(steps(0, 60), *shapes, log_uniform(1e-4, 200)), 32),
        Region("high n", independent(steps(0, 2000), *shapes, log_uniform(1e-6, 100)), 32),
        Region("x < 0", independent(steps(0, 60), *shapes, log_uniform(-1e-3, -100)), 32),
    )


_LEGENDRE, *_CHEBYSHEV = (
    Entry(f"eval_{name}", _method(arb), (_DEGREES, _SEGMENT), _on_segment(16, 10_000), (0,))
    for name, arb in (
        ("legendre", "legendre_p"),
        ("chebyt", "chebyshev_t"),
        ("chebyu", "chebyshev_u"),
    )
)
_JACOBI = Entry(
    "eval_jacobi",
    _method("jacobi_p"),
    (_DEGREES, _SHAPE, _SHAPE, _SEGMENT),
    _on_segment(32, 500, uniform(*_SHAPE), uniform(*_SHAPE), near_zero=False),
    (0,),
)
_POLYNOMIALS = [
    _LEGENDRE,
    _at_degree(_LEGENDRE, 30, (_SEGMENT,)),
    *_CHEBYSHEV,
    Entry(
        "eval_gegenbauer",
        _method("gegenbauer_c"),
        (_DEGREES, (0.1, 12), _SEGMENT),
        _on_segment(32, 1000, log_uniform(1e-3, 12)),
        (0,),
    ),
    _JACOBI,
    _at_degree(_JACOBI, 30, ((0, 5), (0, 5), _SEGMENT)),
    Entry("eval_hermite", _method("hermite_h"), (_DEGREES, (-4, 4)), _LINE, (0,)),
    Entry("eval_hermitenorm", _hermite_norm, (_DEGREES, (-4, 4)), _LINE, (0,)),
    Entry(
        "eval_laguerre", lambda n, x: x.laguerre_l(n, 0), (_DEGREES, (0, 20)), _on_half_line(), (0,)
    ),
    Entry(
        "eval_genlaguerre",
        _method("laguerre_l"),
        (_DEGREES, _SHAPE, (0, 20)),
        _on_half_line(uniform(*_SHAPE)),
        (0,),
    ),
]


def _harmonics(highest: int, polar: Draw) -> Draw:
    parts = independent(steps(0, highest), uniform(-1, 1), polar)
    return mapped(parts, lambda n, share, theta: [n, np.round(share * n), theta])


def _on_meridian(function: Any) -> Any:
    return lambda n, m, theta: function(n, m, theta, 0.0).real


_HARMONIC = Entry(
    "sph_harm_y",
    lambda n, m, theta: flint.acb.spherical_y(int(float(n)), int(float(m)), theta, 0).real,
    ((4, 12), (-4, 4), (0.1, 3)),
    (
        Region("n ≤ 10", _harmonics(10, uniform(0, np.pi)), 32),
        Region("n ≤ 500", _harmonics(500, uniform(0, np.pi)), 32),
        Region("near a pole", _harmonics(20, log_uniform(1e-7, 0.1)), 32),
    ),
    (0, 1),
    bind=_on_meridian,
    variant="phi=0",
    elementwise=False,
)
FAMILIES = [
    Family("Orthogonal polynomials", _POLYNOMIALS, others=["legendre_p", "legendre_p_all"]),
    Family("Spherical harmonics", [_HARMONIC], others=["sph_harm_y_all", "real_sph_harm_all"]),
]
