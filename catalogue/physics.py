"""Zeros, Gauss rules, associated Legendre functions, and the integrals that SciPy lacks."""

from typing import Any

import numpy as np

from catalogue import exact
from catalogue.draws import Draw, around, independent, log_uniform, mapped, signed, steps, uniform
from catalogue.entry import Entry, Family, Region
from catalogue.exact import Ball, flint

_NEAR_ONE = log_uniform(0.4, 2)
_UNDER_ONE = mapped(log_uniform(1e-7, 0.1), lambda gap: [1 - gap])


def _polylog(s: Ball, x: Ball) -> Ball:
    return flint.acb(x).polylog(s).real


def _beta_lower(a: Ball, b: Ball, x: Ball) -> Ball:
    if b > 1:
        return exact.beta_tails(a, b, x)[0] * exact.betaln(a, b).exp()
    return x**a / a * x.hypgeom_2f1(a, 1 - b, a + 1)


_INTEGRALS = [
    Entry(
        "gamma_upper",
        lambda a, x: x.gamma_upper(a),
        ((-5, 5), (0.1, 10)),
        (
            Region("|a| < 25", independent(uniform(-25, 25), log_uniform(1e-3, 60)), 16),
            Region("a near n/2", independent(around(0.5, 0, -1, -1.5), log_uniform(1e-30, 4)), 16),
            Region("small a", independent(signed(log_uniform(1e-6, 25)), _NEAR_ONE), 16),
            Region("large a", independent(signed(log_uniform(25, 1e4)), _NEAR_ONE), 16),
        ),
        timed=((-5, 5), (0.1, 10)),
    ),
    Entry(
        "beta_lower",
        _beta_lower,
        ((0.5, 8), (-3, 3), (0.125, 0.875)),
        (
            Region(
                "b < 1", independent(log_uniform(0.01, 100), uniform(-20, 1), uniform(0, 1)), 64
            ),
            Region("x near 1", independent(log_uniform(0.1, 30), uniform(-2, 1), _UNDER_ONE), 64),
            Region(
                "small x",
                independent(log_uniform(0.01, 4), uniform(-9, 30), log_uniform(1e-9, 0.3)),
                64,
            ),
            Region("b > 0", independent(*[log_uniform(0.01, 300)] * 2, uniform(0, 1)), 64),
        ),
        order=1,
        timed=((0.5, 8), (-3, 3), (0, 1)),
    ),
    Entry(
        "ellippi",
        lambda n, m: flint.acb.elliptic_pi(flint.acb(n), flint.acb(m)).real,
        ((-3, 0.875), (-3, 0.875)),
        (
            Region("n < 1", independent(uniform(-20, 1), uniform(-3, 1)), 8),
            Region("near 1", independent(_UNDER_ONE, _UNDER_ONE), 8),
            Region("wide", independent(*[log_uniform(-1e-6, -1e6)] * 2), 8, order=1),
            Region("n > 1", independent(log_uniform(1, 1e6), uniform(-3, 1)), 8),
        ),
        timed=((-1, 1), (0, 1)),
    ),
    Entry(
        "polylog",
        _polylog,
        ((0.5, 6), (-5, 0.875)),
        (
            Region("s > ½", independent(log_uniform(0.5, 30), uniform(-3, 1)), 32),
            Region("small s", independent(uniform(-0.5, 0.5), uniform(-3, 1)), 32, once=(0,)),
            Region("s < 0", independent(uniform(-20, 0), uniform(-3, 1)), 32),
            Region("x near 1", independent(uniform(-2, 4), _UNDER_ONE), 32),
            Region("wide", independent(uniform(-3, 8), log_uniform(-1e-9, -1e18)), 32),
        ),
        timed=((1, 5), (-5, 1)),
    ),
    Entry(
        "fermi_dirac",
        lambda j, x: -_polylog(j + 1, -x.exp()),
        ((-0.5, 4), (-10, 30)),
        (
            Region("j > −1", independent(uniform(-1, 29), uniform(-40, 60)), 32),
            Region("j < −1", independent(uniform(-6, -0.8), uniform(-20, 50)), 32),
            Region("large x", independent(uniform(-2, 3), log_uniform(30, 1e4)), 32),
        ),
        order=1,
        timed=((-0.5, 4), (-10, 30)),
    ),
]
_RATIO = Entry(
    "jv_ratio",
    lambda v, x: x.bessel_j(v) / x.bessel_j(v - 1),
    ((1, 20), (0.5, 20)),
    (
        Region("v < 30", independent(uniform(-1, 30), uniform(0, 60)), 16),
        Region("wide", independent(log_uniform(1e-3, 1e3), log_uniform(1e-9, 1e3)), 16),
    ),
    timed=((1, 20), (0, 20)),
)


def _orders(highest: int, x: Draw) -> Draw:
    parts = independent(steps(0, highest), uniform(-1, 1), x)
    return mapped(parts, lambda n, share, x: [np.round(share * n), n, x])


def _ferrers(m: Ball, v: Ball, x: Ball) -> Ball:
    return x.legendre_p(v, m)


def _as_lpmv(function: Any) -> Any:
    return lambda m, n, x: function(n.astype(int), m.astype(int), x)[0]


_LEGENDRE = [
    Entry(
        "assoc_legendre_p",
        _ferrers,
        ((-4, 4), (4, 12), (-0.875, 0.875)),
        (
            Region("n ≤ 20", _orders(20, uniform(-1, 1)), 16),
            Region("n ≤ 100", _orders(100, uniform(-1, 1)), 16),
            Region("near ±1", _orders(12, signed(_UNDER_ONE)), 16),
        ),
        (0, 1),
        bind=_as_lpmv,
        timed=((0, 10), (10, 30), (-1, 1)),
        elementwise=False,
    ),
    Entry(
        "lpmv",
        _ferrers,
        ((0, 4), (4, 12), (-0.875, 0.875)),
        (Region("v < 30", independent(steps(-8, 8), uniform(-30, 30), uniform(-1, 1)), 64),),
        (0,),
        order=1,
        timed=((0, 3), (0, 10), (-1, 1)),
    ),
]
_RULES = "legendre gegenbauer jacobi laguerre genlaguerre hermite hermitenorm chebyt chebyu chebyc"
_RULES += " chebys sh_legendre sh_jacobi sh_chebyt sh_chebyu"
FAMILIES = [
    Family(
        "Associated Legendre functions",
        _LEGENDRE,
        others=["assoc_legendre_p_all", "sph_legendre_p", "sph_legendre_p_all"],
    ),
    Family("Integrals that SciPy lacks", _INTEGRALS),
    Family(
        "Bessel functions for scattering",
        [_RATIO],
        others=["jn_all", "yn_all", "riccati_jn", "riccati_yn", "h1vp", "h2vp"],
    ),
    Family(
        "Zeros", others=[f"{name}_zeros" for name in ("jn", "jnp", "yn", "ynp", "jnyn", "ai", "bi")]
    ),
    Family("Gauss rules", others=[f"roots_{name}" for name in _RULES.split()]),
]
