"""Truncated laws, and the divergences of two laws."""

from collections.abc import Callable
from typing import Any

import numpy as np

from catalogue import exact
from catalogue.draws import Draw, independent, log_uniform, mapped, signed, uniform
from catalogue.entry import Entry, Family, Range, Region
from catalogue.exact import Ball, flint
from catalogue.incomplete import LEVEL, SHAPE
from jaxspecial import stats


def _gamma_mass(a: Ball, low: Ball, high: Ball) -> Ball:
    (below, above), (under, over) = (exact.gamma_tails(a, end) for end in (low, high))
    return (above - over if low > a else under - below) if low < high else low.nan()


def _gamma_quantile(q: Ball, a: Ball, low: Ball, high: Ball) -> Ball:
    """By bisection, and then Newton's method, which is exact to its last step."""
    wanted, ends = q * _gamma_mass(a, low, high), [low, high]
    for _ in range(12):
        x = ((ends[0] + ends[1]) / 2).mid()
        ends[int(_gamma_mass(a, low, x) > wanted)] = x
    for _ in range(8):
        step = (wanted - _gamma_mass(a, low, x.mid())) / exact.gamma_logpdf(a, x.mid()).exp()
        x = x.mid() + step
    return x + flint.arb(0, abs(step).upper())


def _gamma_intervals(is_point: bool) -> tuple[Region, ...]:
    def placed(share: Any, a: Any, deviations: Any, width: Any) -> list[np.ndarray]:
        low = a * np.exp(np.arcsinh(deviations / np.sqrt(a)))
        width = width * np.minimum(low, np.sqrt(a))
        return [low + share * width if is_point else share, a, low, low + width]

    ends = {
        "body": (uniform(-3, 3), log_uniform(0.1, 10)),
        "narrow": (uniform(-5, 5), log_uniform(1e-4, 0.1)),
        "30 deviations out": (signed(uniform(20, 40)), log_uniform(0.01, 3)),
    }
    first = uniform(0.05, 0.95), log_uniform(0.3, 100)
    # Far out, a quantile's slopes are differences of the tails' large ones.
    return tuple(
        Region(
            k, mapped(independent(*first, *d), placed), 64, order=int(is_point or "out" not in k)
        )
        for k, d in ends.items()
    )


def _truncation(law: str, method: str, truth: Callable, *rest: Any) -> Entry:
    def bind(truncate: Any) -> Any:
        def function(x: Any, shape: Any, low: Any, high: Any) -> Any:
            return getattr(truncate(getattr(stats, law)(shape), low, high), method)(x)

        return function

    fixed = {"bind": bind, "variant": f"{law} {method}", "order": 1, "elementwise": False}
    return Entry("stats.truncate", truth, *rest, **fixed)


_ENDS = (0.5, 1.5), (6.5, 12)
_TRUNCATIONS = [
    _truncation(
        "gamma",
        "logpdf",
        lambda x, a, low, high: (
            exact.gamma_logpdf(a, x) - _gamma_mass(a, low, high).log()
            if low < x < high
            else x.nan()
        ),
        ((2, 6), SHAPE, *_ENDS),
        _gamma_intervals(True),
    ),
    _truncation(
        "gamma",
        "sf",
        lambda x, a, low, high: (
            _gamma_mass(a, x, high) / _gamma_mass(a, low, high) if low < x else x.nan()
        ),
        ((2, 6), SHAPE, *_ENDS),
        _gamma_intervals(True),
    ),
    _truncation("gamma", "ppf", _gamma_quantile, (LEVEL, SHAPE, *_ENDS), _gamma_intervals(False)),
]


def _divergence(
    law: str, names: str, truth: Callable, typical: tuple[Range, ...], draw: Draw
) -> Entry:
    """`draw` gives p's parameters. Those of q are near them, or drawn again."""

    def bind(divergence: Any) -> Any:
        def function(*args: Any) -> Any:
            halves = args[: len(args) // 2], args[len(args) // 2 :]
            given = (dict(zip(names.split(), half, strict=True)) for half in halves)
            return divergence(*(getattr(stats, law)(**each) for each in given))

        return function

    def nudged(rng: np.random.Generator, n: int) -> list[np.ndarray]:
        own = draw(rng, n)
        return [*own, *(x * (1 - signed(log_uniform(1e-5, 0.5))(rng, n)[0]) for x in own)]

    regions = Region("apart", independent(draw, draw), 64), Region("near", nudged, 64)
    fixed = {"bind": bind, "variant": law, "order": 1, "elementwise": False}
    return Entry("stats.kl_divergence", truth, 2 * typical, regions, **fixed)


def _of_log_gamma(x: Ball, y: Ball) -> Ball:
    return y.lgamma() - x.lgamma() - (y - x) * x.digamma()


def _of_gammas(a: Ball, scale: Ball, other: Ball, other_scale: Ball) -> Ball:
    ratio = scale / other_scale
    return _of_log_gamma(a, other) - other * ratio.log() + a * (ratio - 1)


def _of_weibulls(c: Ball, scale: Ball, other: Ball, other_scale: Ball) -> Ball:
    ratio, power = other / c, (scale / other_scale) ** other
    return (ratio - 1) * c.const_euler() - (ratio * power).log() + power * (1 + ratio).gamma() - 1


def _of_bernoullis(p: Ball, q: Ball) -> Ball:
    return p * (p / q).log() + (1 - p) * ((-p).log1p() - (-q).log1p())


_ANY_SHAPE, _SCALE, _POSITIVE = log_uniform(0.1, 1e15), log_uniform(1e-3, 1e3), (0.5, 3)
_PLACED = (((-2, 2), _POSITIVE), independent(uniform(-10, 10), _SCALE))
_DIVERGENCES = [
    _divergence(
        "gamma", "a scale", _of_gammas, (SHAPE, _POSITIVE), independent(_ANY_SHAPE, _SCALE)
    ),
    _divergence(
        "beta",
        "a b",
        lambda a, b, c, d: _of_log_gamma(a, c) + _of_log_gamma(b, d) - _of_log_gamma(a + b, c + d),
        (SHAPE, SHAPE),
        independent(_ANY_SHAPE, _ANY_SHAPE),
    ),
    _divergence(
        "norm",
        "loc scale",
        lambda m, s, n, t: (t / s).log() + (s * s + (m - n) ** 2) / (2 * t * t) - 0.5,
        *_PLACED,
    ),
    _divergence(
        "laplace",
        "loc scale",
        lambda m, s, n, t: (t / s).log() + (abs(m - n) + s * (-abs(m - n) / s).exp()) / t - 1,
        *_PLACED,
    ),
    _divergence(
        "weibull_min",
        "c scale",
        _of_weibulls,
        (_POSITIVE, _POSITIVE),
        independent(log_uniform(0.1, 100), log_uniform(0.1, 10)),
    ),
    _divergence("bernoulli", "p", _of_bernoullis, (LEVEL,), log_uniform(1e-9, 1)),
    _divergence(
        "poisson_log",
        "log_mu",
        lambda first, second: first.exp() * (first - second - 1) + second.exp(),
        ((-2, 2),),
        uniform(-30, 30),
    ),
]
FAMILIES = [Family("Truncation", _TRUNCATIONS), Family("Divergence", _DIVERGENCES)]
