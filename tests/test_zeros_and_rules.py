"""The zeros of Bessel and Airy functions and Gauss's rules, against Newton's method in Arb."""

import functools
import math

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import scipy.special

import jaxspecial as js
from catalogue.exact import flint, mp
from catalogue.stored import stored

ORDERS, PLACES = [0, 2.0**-10, 0.4375, 0.5, 1, 2.5, 21, 300.25], [0, 1, 2, 49]
KINDS = [("j", 0), ("j", 1), ("y", 0), ("y", 1)]
# The family, the number of nodes, and the parameters.
RULES = [
    ("jacobi", 40, (-0.75, -0.625), (-1 + 2.0**-10, 20), (500, 500), (2, 7), (0.5, -0.25)),
    ("genlaguerre", 40, (-0.71875,), (-0.6875,), (12,), (-1 + 2.0**-12,)),
]
STEP = 2.0**-80


def ulps(got, true, dtype):
    """Where the truth is in the normal range."""
    scored = (abs(true) > np.finfo(dtype).tiny) & (abs(true) < np.finfo(dtype).max)
    assert scored.any()
    return (abs(np.asarray(got, float) - true)[scored] / np.spacing(dtype(abs(true[scored])))).max()


@stored
def bessel_zeros(dtype):
    """By kind, order and place: the zero, and its slope in the order."""

    def zero(kind, times, v, k):
        # mpmath counts that of J₀′ at 0.
        k += 1 + (kind == "j" and times == 1 and v == 0)
        function = functools.partial(getattr(mp, f"bessel{kind}"), derivative=times)
        x = getattr(mp, f"bessel{kind}zero")(v, k, times)
        in_order = (function(v + mp.mpf(STEP), x) - function(v - mp.mpf(STEP), x)) / (2 * STEP)
        return float(x), float(-in_order / mp.diff(lambda x: function(v, x), x))

    with mp.workdps(50):
        return [[[zero(*kind, v, k) for k in PLACES] for v in ORDERS] for kind in KINDS]


@pytest.mark.parametrize(
    ("kind", "dtype"),
    [
        (1, np.float32),
        *(
            pytest.param(*case, marks=pytest.mark.thorough)
            for case in [(0, np.float64), (2, np.float32), (3, np.float64)]
        ),
    ],
)
def test_bessel_zeros_and_their_slopes_in_the_order(kind, dtype, slack):
    function = (js.jn_zeros, js.jnp_zeros, js.yn_zeros, js.ynp_zeros)[kind]
    orders = np.array([*ORDERS, -21, -1.5, np.nan, 2e6], dtype)
    with jax.enable_x64(dtype is np.float64):
        both = jax.jit(lambda v: jax.jvp(lambda v: function(v, 50), (v,), (jnp.ones_like(v),)))
        zeros, slopes = np.array(both(orders))
    true = bessel_zeros(np.float64)[kind].T
    assert ulps(zeros[PLACES, :-4], true[0], dtype) <= 4 * slack
    assert ulps(slopes[PLACES, :-4], true[1], dtype) <= 128 * slack
    assert (np.diff(zeros[:, :-3], axis=0) > 3).all()
    assert ulps(zeros[PLACES, -4], true[0][:, ORDERS.index(21)], dtype) <= 4 * slack
    assert np.isnan(zeros[:, -3:]).all()


AIRY_PLACES = [0, 1, 7, 300, 19_999]


@stored
def airy_zeros(dtype):
    def row(name, k):
        function = getattr(mp, f"airy{name}")
        zero, turn = (getattr(mp, f"airy{name}zero")(k + 1, times) for times in (0, 1))
        return [float(x) for x in (zero, turn, function(turn), function(zero, 1))]

    with mp.workdps(30):
        return [np.transpose([row(name, k) for k in AIRY_PLACES]) for name in ("ai", "bi")]


@pytest.mark.thorough
@pytest.mark.parametrize(("which", "dtype"), [(0, np.float32), (1, np.float64)])
def test_airy_zeros(which, dtype, slack):
    with jax.enable_x64(dtype is np.float64):
        got = np.array((js.ai_zeros, js.bi_zeros)[which](20_000))
    assert got.dtype == dtype
    assert ulps(got[:, AIRY_PLACES], airy_zeros(np.float64)[which], dtype) <= 4 * slack


def node_and_weight(n, start, alpha, beta=None):
    """DLMF 3.5.32, with Table 18.3.1."""

    def pair(x):
        if beta is None:
            return x.laguerre_l(n, alpha), -x.laguerre_l(n - 1, alpha + 1)
        below = x.jacobi_p(n - 1, alpha + 1, beta + 1)
        return x.jacobi_p(n, alpha, beta), (n + alpha + beta + 1) / 2 * below

    x = flint.arb(start)
    for _ in range(6):
        value, rate = pair(x)
        x = (x - value / rate).mid()
    factor = (n + alpha + 1).gamma() / flint.arb(n + 1).gamma() / rate**2
    assert abs(value / rate) < 2.0**-200
    if beta is None:
        return x, factor / x
    rest = (n + beta + 1).gamma() / (n + alpha + beta + 1).gamma() * 2 ** (alpha + beta + 1)
    return x, factor * rest / (1 - x * x)


def with_slopes(name, n, parameters):
    """The nodes and the weights, and their slopes in the first parameter."""
    starts = getattr(scipy.special, f"roots_{name}")(n, *parameters)[0]
    first, *rest = map(flint.arb, parameters)
    with flint.ctx.workprec(800):
        here, there = (
            np.array([node_and_weight(n, x, first + h, *rest) for x in starts]) for h in (0, STEP)
        )
        return np.concatenate([here, (there - here) / STEP], 1).T.astype(float)


@stored
def short_rules(dtype):
    return [with_slopes(name, n, each) for name, n, *sets in RULES for each in sets]


@pytest.mark.parametrize("family", [0, 1])
def test_rules_and_their_slopes(family, dtype, slack):
    name, n, *sets = RULES[family]
    true = np.split(short_rules(np.float64), [len(RULES[0]) - 2])[family].transpose(1, 2, 0)
    first, *rest = np.array([*sets, [-1] * len(sets[0])], dtype).T

    @jax.jit
    def both(first):
        rule = getattr(js, f"roots_{name}")
        return jax.jvp(lambda a: rule(n, a, *rest), (first,), (jnp.ones_like(first),))

    found = np.reshape(both(first), (4, n, -1))
    (x, w, x_slope, w_slope), eps = found[..., :-1], np.finfo(dtype).eps
    assert np.isnan(found[:2, :, -1]).all()
    # The slope in the first parameter stands for that in either.
    sizes = np.maximum(np.maximum(abs(true[0]), 0.01), abs(np.max(sets, 1) * true[2]))
    assert (abs(x - true[0]) <= 2 * slack * eps * sizes).all()
    allowed = 16 * slack * eps * np.maximum(true[1], abs(first[:-1] * true[3])) + 1e-37
    assert (abs(w - true[1]) <= allowed).all()
    np.testing.assert_allclose(x_slope, true[2], 256 * eps)
    assert (abs(w_slope - true[3]) <= 32 * allowed + 64 * eps * abs(true[3])).all()


LONG, LONG_PLACES = 10_000, [0, 1, 17, 1000, 4600, 4900, 4999]


@stored
def long_rules(dtype):
    with flint.ctx.workprec(100):
        legendre = [flint.arb.legendre_p_root(LONG, LONG - 1 - k, True) for k in LONG_PLACES]
    starts = scipy.special.roots_hermite(LONG)[0][LONG_PLACES]
    with flint.ctx.workprec(60_000):
        halves = (node_and_weight(LONG // 2, x * x, flint.arb(-0.5)) for x in starts)
        hermite = [(-t.sqrt(), w / 2) for t, w in halves]
    return np.array([legendre, hermite]).astype(float).transpose(0, 2, 1)


@pytest.mark.parametrize("family", [0, 1])
def test_ten_thousand_nodes(family, dtype, slack):
    rule = jax.jit(functools.partial((js.roots_legendre, js.roots_hermite)[family], LONG))
    compiled, true = rule.lower().compile(), long_rules(np.float64)[family]
    x, w = np.array(compiled())
    assert compiled.memory_analysis().temp_size_in_bytes < 8 * (x.nbytes + w.nbytes)
    assert (np.diff(x) > 0).all()
    np.testing.assert_array_equal([x, w], [-x[::-1], w[::-1]])
    assert ulps(x[LONG_PLACES[:-1]], true[0, :-1], dtype) <= 2 * slack
    assert ulps(w[LONG_PLACES], true[1], dtype) <= 16 * slack


@pytest.mark.parametrize(
    ("name", "args"),
    [
        *((kind, (n,)) for kind in ("chebyt", "chebyu", "sh_chebyt", "sh_chebyu") for n in (1, 6)),
        ("chebyc", (5,)),
        ("chebys", (5,)),
        ("hermite", (1,)),
        *(
            pytest.param(*case, marks=pytest.mark.thorough)
            for case in [
                ("gegenbauer", (5, 2.5)),
                ("jacobi", (1, -0.875, 3.0)),
                ("hermitenorm", (7,)),
                ("laguerre", (2,)),
                ("sh_legendre", (4,)),
                ("sh_jacobi", (4, 3.0, 1.5)),
            ]
        ),
    ],
)
def test_each_name_has_scipys_weight_function(name, args):
    got, true = (getattr(m, f"roots_{name}")(*args, mu=True) for m in (js, scipy.special))
    for ours, theirs in zip(got, true, strict=True):
        np.testing.assert_allclose(ours, theirs, 2e-6, 1e-15)


@pytest.mark.thorough
def test_a_rule_has_the_curvature_of_the_moment_that_it_integrates():
    def mean(alpha):
        x, w = js.roots_genlaguerre(3, alpha)
        return (w * x).sum()

    # Of Γ(α + 2) at α = 1
    true = 2 * ((1.5 - np.euler_gamma) ** 2 + math.pi**2 / 6 - 1.25)
    np.testing.assert_allclose(jax.jit(jax.hessian(mean))(1.0), true, 1e-5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: js.roots_legendre(0), "roots_legendre: `n` must be at least 1"),
        (lambda: js.roots_hermite(-3), "roots_hermite: `n` must not be negative"),
        (lambda: js.roots_jacobi(10_001, 0, 0), "roots_jacobi: `n` must be at most 10000"),
        (lambda: jax.jit(js.roots_chebyt)(3), "roots_chebyt: `n` must be concrete"),
        (lambda: js.jn_zeros(0, -1), "jn_zeros: `nt` must not be negative"),
        (lambda: js.ai_zeros(100_001), "ai_zeros: `nt` must be at most 100000"),
        (lambda: jax.jit(js.yn_zeros)(0, 3), "yn_zeros: `nt` must be concrete"),
    ],
)
def test_bad_sizes_are_refused_by_name(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
