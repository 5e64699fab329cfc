import functools

import mpmath as mp
import numpy as np

from tests.entry import Entry, Region, around, independent, log_uniform, uniform


def _iv(v, z):
    return mp.besseli(v, z, maxterms=10**6).real


def _ive(v, z):
    return _iv(v, z) * mp.exp(-abs(z))


def _kv(v, z):
    return mp.besselk(v, z, maxprec=10**5).real


def _kve(v, z):
    return _kv(v, z) * mp.exp(z)


def _fixed(name, truth, bound, low):
    regions = (
        Region(f"{low} to 20", uniform(low, 20), bound, conditioned=False),
        Region("to the range's end", uniform(20, 714), bound, conditioned=False),
        Region("x > 0", log_uniform(1e-30, 1e12), bound, conditioned=False),
    )
    return Entry(name, truth, ((0.1, 10),), regions)


def _near_order(rng, n):
    v = np.exp(rng.uniform(0, 6, n))
    return [v, v * np.exp(rng.normal(0, 0.5, n))]


_ORDERS = (
    Region("v < 25, z < 30", independent(uniform(0, 25), uniform(0, 30)), 16),
    Region("wide", independent(log_uniform(1e-3, 1e5), log_uniform(1e-20, 1e3)), 16),
    Region("z near v", _near_order, 16),
    Region("v near a half-integer", independent(around(0.5, 1, 1.5, 7), log_uniform(0.01, 30)), 16),
)
_NEGATIVE = (
    Region("v < 0", independent(uniform(-40, 0), log_uniform(0.01, 60)), 16),
    Region("v near −n", independent(around(0, -1, -6, -30), log_uniform(0.01, 60)), 16),
)
_RATIOS = (
    Region("wide", independent(log_uniform(0.5, 1e5), log_uniform(1e-20, 1e4)), 16, False),
    Region("slowest", independent(uniform(0.5, 3), uniform(1, 40)), 16, False),
)
_TYPICAL = (0.1, 4), (2, 10)


def _real_order(name, truth, regions, leading=False):
    return Entry(name, truth, _TYPICAL, regions, heavy=True, leading=leading)


ENTRIES = [
    _fixed("i0", functools.partial(_iv, 0), 3, -20),
    _fixed("i1", functools.partial(_iv, 1), 3, -20),
    _fixed("i0e", functools.partial(_ive, 0), 3, -20),
    _fixed("i1e", functools.partial(_ive, 1), 3, -20),
    _fixed("log_i0", lambda x: mp.log(mp.extraprec(250)(_iv)(0, x)), 3, -20),
    _fixed("k0", functools.partial(_kv, 0), 4, 0),
    _fixed("k1", functools.partial(_kv, 1), 4, 0),
    _fixed("k0e", functools.partial(_kve, 0), 4, 0),
    _fixed("k1e", functools.partial(_kve, 1), 4, 0),
    _real_order("iv", _iv, _ORDERS + _NEGATIVE),
    _real_order("ive", _ive, _ORDERS + _NEGATIVE, leading=True),
    _real_order("log_iv", lambda v, z: mp.log(_iv(v, z)), _ORDERS),
    _real_order("kv", _kv, _ORDERS + _NEGATIVE),
    _real_order("kve", _kve, _ORDERS),
    _real_order("log_kv", lambda v, z: mp.log(_kv(v, z)), _ORDERS, leading=True),
    Entry("iv_ratio", lambda v, z: _iv(v, z) / _iv(v - 1, z), ((0.5, 20), (0.1, 30)), _RATIOS),
]
