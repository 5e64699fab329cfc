"""The full grid of special values beside SciPy.

Each function has a referee. Where SciPy is wrong or gives up, it returns the limit or mpmath's
value; elsewhere it returns None, and SciPy's float64 result stands. The manual lists the kinds.
"""

import functools
import itertools
import math
import operator
import warnings
from math import inf, nan

import mpmath as mp
import numpy as np
import pytest
import scipy.special
import scipy.stats

import jaxspecial as js
from tests import exact

ANY_NUMBER = object()


def huge(x):
    return abs(x) > 1e30


def extreme(*point):
    return any(0 < abs(x) < 1e-30 or 1e30 < abs(x) < inf for x in point)


def is_pole(x):
    return x <= 0 and x == mp.floor(x)


def agrees(*point):
    return None


def polygamma(n, x):
    return nan if huge(n) or n % 1 else None


def zeta(s, q):
    if huge(s) and s > 0 and q > 1:
        return 0
    return nan if s == inf and q < 0 and not is_pole(q) else None


@mp.workprec(2200)
def poch(x, m):
    if m == 0:
        return 1
    if math.isinf(x) or math.isinf(m):
        return (inf if m > 0 else 0) if x == inf and m > -inf else ANY_NUMBER
    if huge(x) and m == 1:  # The largest float, so an error of one ulp overflows.
        return ANY_NUMBER
    end = mp.mpf(x) + m
    return inf if is_pole(end) and not is_pole(x) else mp.gammaprod([end], [x])


@mp.workprec(2200)
def beta(a, b):
    if inf in (a, b) and min(a, b) > 0:
        return 0
    if math.isinf(a) or math.isinf(b):
        return None
    poles = is_pole(a) + is_pole(b) - is_pole(mp.mpf(a) + b)
    return inf if poles > 0 else mp.gammaprod([a, b], [mp.mpf(a) + b])


def betaln(a, b):
    value = beta(a, b)
    return None if value is None else mp.log(abs(value))


def first_kind(v, z, scaled):
    if v == -inf or (math.isinf(v) and math.isinf(z)) or (z < 0 and v % 1 != 0):
        return nan
    sign = -1 if z < 0 and v % 2 == 1 else 1
    if huge(v):
        grows = abs(z) >= abs(v) and not scaled
        return inf if grows else 0
    if huge(z):
        return sign * (1 / mp.sqrt(2 * mp.pi * abs(z)) if scaled else inf)
    if z == 0:
        return inf * mp.sign(mp.rgamma(mp.fadd(v, 1, exact=True))) if v < 0 and v % 1 else v == 0
    return sign * mp.besseli(v if v % 1 else abs(v), abs(z)) * mp.exp(-abs(z) * scaled)


def second_kind(v, z, scaled):
    if z < 0 or (math.isinf(v) and z == inf):
        return nan
    if z == 0 or huge(v):
        return 0 if z > abs(v) or (0 < z == abs(v) and not scaled) else inf
    if huge(z):
        return mp.sqrt(mp.pi / 2 / z) * scaled
    return mp.besselk(0 if extreme(v) else v, z) * mp.exp(z * scaled)


def gammainc(a, x, upper):
    return upper if huge(a) and a > 0 and 0 <= x <= 3 else None


def betainc(a, b, x, upper):
    if not (0 < a < inf and 0 < b < inf and 0 < x < 1 and extreme(a, b)):
        return None
    if a == b and (x == 0.5 or a < 1):
        return 0.5
    if huge(a) or huge(b):
        return upper if huge(a) else ANY_NUMBER if extreme(x) else not upper
    return None


def inverse(*point, ends):
    *shapes, p = point
    if min(shapes) <= 0 or not 0 <= p <= 1 or shapes == [inf, inf]:
        return nan
    if p in (0, 1):
        return ends[int(p)]
    if inf in shapes and ends[0] != -inf:
        return max(ends) if shapes[0] == inf else 0
    return ANY_NUMBER if extreme(*point) else None


def stdtr(df, t):
    if 0.5 <= df < 1 and -inf < t < -1e30:
        return exact.t_tails(mp.mpf(df), mp.mpf(t))[0]
    return 0.5 if 0 < df < 1e-30 and abs(t) < inf else None


REFEREES = {
    **dict.fromkeys(["gammaln", "gamma", "rgamma", "gammasgn", "digamma"], (1, agrees)),
    **dict.fromkeys(["i0e", "i1e", "k0", "k1", "k0e", "k1e"], (1, agrees)),
    "i0": (1, lambda x: inf if math.isinf(x) else None),
    "i1": (1, lambda x: x if math.isinf(x) else None),
    "polygamma": (2, polygamma),
    "zeta": (2, zeta),
    "poch": (2, poch),
    "beta": (2, beta),
    "betaln": (2, betaln),
    "iv": (2, functools.partial(first_kind, scaled=False)),
    "ive": (2, functools.partial(first_kind, scaled=True)),
    "kv": (2, functools.partial(second_kind, scaled=False)),
    "kve": (2, functools.partial(second_kind, scaled=True)),
    "gammainc": (2, functools.partial(gammainc, upper=False)),
    "gammaincc": (2, functools.partial(gammainc, upper=True)),
    "betainc": (3, functools.partial(betainc, upper=False)),
    "betaincc": (3, functools.partial(betainc, upper=True)),
    "gammaincinv": (2, functools.partial(inverse, ends=(0, inf))),
    "gammainccinv": (2, functools.partial(inverse, ends=(inf, 0))),
    "betaincinv": (3, functools.partial(inverse, ends=(0, 1))),
    "betainccinv": (3, functools.partial(inverse, ends=(1, 0))),
    "stdtr": (2, stdtr),
    "stdtrit": (2, functools.partial(inverse, ends=(-inf, inf))),
}


def grid(dtype, arity):
    sizes = [0.0, np.finfo(dtype).tiny, 0.5, 1.0, 1.5, 2.0, 3.0, np.finfo(dtype).max, inf]
    return np.array(
        list(itertools.product([*sizes, *(-s for s in sizes), nan], repeat=arity)), dtype
    )


def differences(ours, theirs, points, referee):
    """A referee that has no value to offer may ask only for one that is not NaN."""
    got, info = np.asarray(ours(*points.T)), np.finfo(points.dtype)
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        for point, value, expected in zip(
            points.tolist(), got, theirs(*points.T.astype(float)), strict=True
        ):
            ruling = nan if any(map(math.isnan, point)) else referee(*point)
            expected = points.dtype.type(
                float(expected if ruling in (None, ANY_NUMBER) else ruling)
            )
            # Loose, as this is about kinds of result; subnormals are flushed.
            same = np.isclose(value, expected, info.eps**0.5, 4 * info.tiny, equal_nan=True)
            if not (same or (ruling is ANY_NUMBER and not np.isnan(value))):
                yield f"{point}: {value}, not {expected}"


@pytest.mark.parametrize("name", REFEREES)
def test_functions(name, dtype, thorough):
    arity, referee = REFEREES[name]
    if "cc" in name and not thorough:
        pytest.skip("a complement shares its kernel; needs --thorough")
    ours, theirs = getattr(js, name), getattr(scipy.special, name)
    assert not list(differences(ours, theirs, grid(dtype, arity), referee))


def test_riemann_zeta(dtype):
    assert not list(differences(js.zeta, scipy.special.zeta, grid(dtype, 1), agrees))


STATS = {
    "poisson": 2,
    "binom": 3,
    "nbinom": 3,
    "betabinom": 4,
    "gamma": 2,
    "chi2": 2,
    "beta": 3,
    "t": 2,
}


@pytest.mark.parametrize(
    "name",
    [f"{n}.{m}" for n in STATS for m in dir(getattr(js.stats, n)) if not m.startswith("_")],
)
@pytest.mark.usefixtures("uncompiled")
def test_distributions_at_ordinary_shapes(name):
    """Extreme and infinite shapes are left to the functions underneath."""
    arity = STATS[name.split(".")[0]]
    points = np.array(
        list(
            itertools.product(
                [-inf, -1, 0, 0.5, 1, 2, 3, inf, nan], *[[-1, 0, 0.5, 1, 3, nan]] * (arity - 1)
            )
        ),
        np.float32,
    )
    find = operator.attrgetter(name)
    family, method = name.split(".")

    def referee(x, *shapes):
        if math.isnan(getattr(scipy.stats, family).support(*shapes)[0]):
            return nan
        return {"logp": -inf, "pmf": 0, "pdf": 0}.get(method[:4]) if x == inf else None

    # One shape for all, so that each primitive is compiled once.
    points = np.resize(points, (1944, arity))
    assert not list(
        differences(find(js.stats), find(scipy.stats), points, functools.cache(referee))
    )
