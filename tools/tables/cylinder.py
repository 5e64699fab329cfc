"""Tables for the Bessel functions J and Y, and for Airy's."""

import functools
from collections.abc import Callable

import mpmath as mp

from tools.table import Computed, Dtype, Expansion, Minimax, Piecewise, by_precision
from tools.tables.real_order import debye_rows

# Of t = 4/(x + 2) − ½, for x ≥ 2.
_FROM_TWO = -0.5, 0.5
# Of log(v/x), wherever Debye's expansion leaves an order over 20.
_TURNING = -1.05, 1.7
_ORDER_NODES, _ORDER_STEP = 12, mp.ldexp(1, -24)
_ROOT_EDGES, _ROOT_SPLITS = (0, 0.75, 1.5, 2.25, 3.4), (2.75,)


def _x(t: mp.mpf) -> mp.mpf:
    return 4 / (t + 0.5) - 2


@functools.cache
def _amplitude(v: mp.mpf, x: mp.mpf) -> mp.mpc:
    """P + iQ of DLMF 10.17.3–4."""
    return mp.hankel1(v, x) * mp.sqrt(mp.pi * x / 2) * mp.expj(mp.pi * (v / 2 + 0.25) - x)


def _modulus(order: int, t: mp.mpf) -> mp.mpf:
    return 2 / mp.pi * abs(_amplitude(order, _x(t))) ** 2


def _phase(order: int, t: mp.mpf) -> mp.mpf:
    return mp.arg(_amplitude(order, _x(t))) / mp.pi


@functools.cache
def _in_order(t: mp.mpf) -> mp.matrix:
    """P, Q and S side by side. Row k is their coefficient of (μ² − ¼)ᵏ."""
    x, nodes, values = _x(t), range(_ORDER_NODES), []
    for node in nodes:
        mu = mp.sqrt(0.25 + node * _ORDER_STEP)
        here, above = _amplitude(mu, x), _amplitude(mu + 1, x)
        values.append([here.real, here.imag, above.imag - mu / x * here.real])
    powers = mp.matrix([[node**k for k in nodes] for node in nodes])
    return mp.diag([_ORDER_STEP**-k for k in nodes]) * powers**-1 * mp.matrix(values)


def _airy_series(count: int) -> tuple[list[mp.mpf], list[mp.mpf]]:
    """uₖ and vₖ of DLMF 9.7.2."""
    u = [mp.rf(k + 0.5, 2 * k) / (54**k * mp.factorial(k)) for k in range(count)]
    return u, [term * (1 + 6 * k) / (1 - 6 * k) for k, term in enumerate(u)]


def _airy_rule(dtype: Dtype) -> list[tuple[mp.mpf, mp.mpf]]:
    """Gauss's rule whose moments are uₖ, without the nodes whose weights are negligible."""
    count = by_precision(dtype, 10, 40)
    moments = _airy_series(2 * count + 1)[0]
    # Golub and Welsch (1969): the recurrence follows from Cholesky's factor of the moments.
    scale = [mp.sqrt(moments[2 * i]) for i in range(count)]
    gram, shifted = (
        mp.matrix(
            [[moments[i + j + k] / scale[i] / scale[j] for j in range(count)] for i in range(count)]
        )
        for k in (0, 1)
    )
    inverse = mp.cholesky(gram) ** -1
    nodes, vectors = mp.eigsy(inverse * shifted * inverse.T)
    rule = [(nodes[i], vectors[0, i] ** 2) for i in range(count)]
    return [
        (node, weight) for node, weight in rule[::-1] if weight > by_precision(dtype, 1e-9, 1e-18)
    ]


def _turning(log_ratio: mp.mpf) -> tuple[mp.mpc, mp.mpc]:
    """√(1 − z²) and √ζ of DLMF 10.20.2–3. Both are imaginary past the turning point."""
    root = mp.sqrt(1 - mp.exp(-2 * log_ratio))
    return root, root * mp.cbrt(mp.re(1.5 * (mp.atanh(root) - root) / root**3))


@functools.cache
def _olver(odd: int, k: int, log_ratio: mp.mpf) -> mp.mpf:
    """Aₖ, or Bₖ if `odd` (DLMF 10.20.10–11)."""
    (root, root_zeta), last = _turning(log_ratio), 2 * k + odd
    total = sum(
        term * (1.5 / root_zeta**3) ** j * _debye(last - j, 1 / root)
        for j, term in enumerate(_airy_series(last + 1)[1 - odd])
    )
    return mp.re(-total / root_zeta if odd else total)


def _debye(k: int, p: mp.mpc) -> mp.mpc:
    row = debye_rows(k)[k]
    return sum(c.numerator * p ** (k + 2 * j) / c.denominator for j, c in enumerate(row))


def _knots(dtype: Dtype) -> list[list[mp.mpf]]:
    functions = [(f, n) for f in (mp.airyai, mp.airybi) for n in (0, 1)]
    return [[f(mp.mpf(k) / 2, n) for k in range(-23, 24)] for f, n in functions]


@functools.cache
def _scaled_airy(function: Callable, root: mp.mpf) -> tuple[mp.mpf, ...]:
    """The scaled function, its slope, and its second derivative times √x."""
    x, sign = root * root, 1 if function is mp.airyai else -1
    value, slope = (function(x, n) * mp.exp(sign * 2 * root**3 / 3) for n in (0, 1))
    slope += sign * root * value
    return value, slope, sign * (2 * x * slope + value / 2)


def _scaled_airy_table(name: str, function: Callable, n: int) -> Piecewise:
    formula = f"scaled {name.title()}" + ("", "′", "″·√x")[n]
    return Piecewise(
        f"SCALED_{name}_{n}",
        f"{formula} in √x",
        lambda root: _scaled_airy(function, root)[n],
        _ROOT_EDGES,
        _ROOT_SPLITS,
        # Those of Bi have roots.
        scale=lambda root: _scaled_airy(mp.airyai, root)[n],
        tolerance=0.25,
    )


FAMILY = "bessel"
TABLES = [
    *(
        Minimax(
            f"{name}_{order}",
            f"{formula} of order {order} in t = 4/(x + 2) − ½",
            functools.partial(function, order),
            _FROM_TWO,
            scale=lambda t: 0.4,
            tolerance=0.3,
        )
        for name, formula, function in (
            ("MODULUS", "x·(J² + Y²)", _modulus),
            ("PHASE", "arg(P + iQ)/π", _phase),
        )
        for order in (0, 1)
    ),
    *(
        Expansion(
            f"HANKEL_{name}",
            f"{name} of DLMF 10.17.3–4 and 10.17.9–10: its terms in (μ² − ¼)ᵏ⁺¹, each in t",
            lambda k, t, column=column: _in_order(t)[k + 1, column],
            _FROM_TWO,
            weight=lambda k: 0.25 ** (k + 1),
            tolerance=0.25,
        )
        for column, name in enumerate("PQS")
    ),
    Minimax(
        "OLVER_ZETA",
        "ζ/ℓ in ℓ = log(v/x)",
        lambda log_ratio: mp.re(_turning(log_ratio)[1] ** 2) / log_ratio,
        _TURNING,
    ),
    Minimax(
        "OLVER_FACTOR",
        "(4ζ/(1 − z²))^¼ in ℓ",
        lambda log_ratio: mp.sqrt(2 * mp.re(_turning(log_ratio)[1] / _turning(log_ratio)[0])),
        _TURNING,
    ),
    Expansion(
        "OLVER_A",
        "Aₖ₊₁ in ℓ",
        lambda k, ratio: _olver(0, k + 1, ratio),
        _TURNING,
        weight=lambda k: 400.0 ** -(k + 1),
    ),
    Expansion(
        "OLVER_B",
        "Bₖ in ℓ",
        functools.partial(_olver, 1),
        _TURNING,
        weight=lambda k: 400.0**-k / 16,
    ),
    Computed("AIRY_KNOTS", "Ai, Ai′, Bi and Bi′ at the multiples of ½ within ±11½", _knots),
    Computed(
        "AIRY_SERIES",
        "uₖ and vₖ of DLMF 9.7.2",
        lambda dtype: _airy_series(by_precision(dtype, 7, 22)),
    ),
    Computed("AIRY_RULE", "Nodes t and weights w for which Σ w·tᵏ is uₖ", _airy_rule),
    *(
        _scaled_airy_table(name, function, n)
        for name, function in (("AI", mp.airyai), ("BI", mp.airybi))
        for n in range(3)
    ),
]
