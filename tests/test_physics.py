"""Tables of Bessel and Legendre functions, and the edges of the integrals that SciPy lacks."""

from math import inf, nan, pi

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import scipy.special

import jaxspecial as js
from catalogue import BY_LABEL
from catalogue.exact import flint, mp
from catalogue.measure import evaluate
from catalogue.stored import stored

LAST, ORDERS = 60, np.array([0, 1, 7, 30, 60])
POINTS = np.complex64(
    [1e-3, 0.9, 2.4048, 17.5, 59, 900, 3 + 4j, -8 + 0.1j, -5 - 70j, 0.01j, 250 - 9j]
)
ON_AXIS = 6


def both(function, x):
    return jax.jit(lambda x: jax.jvp(function, (x,), (jnp.ones_like(x),)))(x)


@stored
def whole_orders(dtype):
    """Of J and Y: the values, and their first two derivatives."""
    with mp.workdps(40):
        return [
            [
                [[complex(f(int(n), complex(z), derivative=k)) for z in POINTS] for n in ORDERS]
                for k in range(3)
            ]
            for f in (mp.besselj, mp.bessely)
        ]


@pytest.mark.parametrize(
    ("kind", "dtype", "is_complex"),
    [
        (0, np.float32, False),
        (1, np.float64, False),
        pytest.param(0, np.float64, True, marks=pytest.mark.thorough),
        pytest.param(1, np.float32, True, marks=pytest.mark.thorough),
    ],
)
def test_all_whole_orders_and_their_slopes(kind, dtype, is_complex, slack):
    z = (
        POINTS.astype(np.result_type(dtype, 1j))
        if is_complex
        else POINTS[:ON_AXIS].real.astype(dtype)
    )
    true, info = whole_orders(np.float64)[kind, :, :, : len(z)], np.finfo(dtype)
    with jax.enable_x64(dtype is np.float64):
        got = np.array(both(lambda z: (js.jn_all, js.yn_all)[kind](LAST, z), z))[:, ORDERS]
    scored = (abs(true[:2]) > info.tiny / info.eps) & (abs(true[:2]) < info.max / 4)
    allowed = slack * (64 if is_complex else 16) * info.eps * (abs(true[:2]) + abs(z * true[1:]))
    assert (abs(got - true[:2]) <= allowed)[scored].all()


def test_whole_orders_at_the_ends():
    x = np.float32([0, inf, -2, nan])
    value, slope = both(lambda x: js.jn_all(2, x), x)
    np.testing.assert_array_equal([value[:, 0], slope[:, 0]], [[1, 0, 0], [0, 0.5, 0]])
    np.testing.assert_allclose(
        value[:, 1:], scipy.special.jv([[0], [1], [2]], [1e300, -2, nan]), 1e-6, 1e-40
    )
    np.testing.assert_array_equal(js.yn_all(2, x), [[-inf, 0, nan, nan]] * 3)


@pytest.mark.thorough
def test_riccatis_functions_and_hankels_derivatives():
    for name, *args in (
        ("riccati_jn", 5, 2.5),
        ("riccati_yn", 5, 2.5),
        ("h1vp", 2.5, 3 + 1j),
        ("h2vp", 1, 2.0, 2),
    ):
        got, true = (getattr(module, name)(*args) for module in (js, scipy.special))
        np.testing.assert_allclose(got, true, 2e-5)


RATIOS = np.complex64(
    [
        (3, 1e-20j),
        (200, 1 + 1j),
        (1.5, 900j),
        (40, 300 - 250j),
        (0, -7 + 0.01j),
        (20.5, 15_000 + 3j),
        (1.25, 297.5 + 16j),
        (1.75, -164 - 9j),
        (0.25, 90 - 7j),
        (200.25, -9000 + 9j),
    ]
)


@stored
def complex_ratios(dtype):
    """With the first two derivatives in z, by Riccati's equation."""

    def row(v, z):
        r = z.bessel_j(v) / z.bessel_j(v - 1)
        rate = 1 + r * r - (2 * v - 1) * r / z
        return [complex(x) for x in (r, rate, 2 * r * rate - (2 * v - 1) * (rate - r / z) / z)]

    with flint.ctx.workprec(2000):
        return np.transpose([row(*map(flint.acb, point)) for point in RATIOS.tolist()])


def test_the_ratio_where_both_functions_are_out_of_range(dtype, slack):
    (v, z), true = RATIOS.T.astype(np.result_type(dtype, 1j)), complex_ratios(np.float64)
    got = np.array(both(lambda z: js.jv_ratio(v.real, z), z))
    allowed = slack * np.finfo(dtype).eps * (abs(true[:2]) + abs(z * true[1:]))
    assert (abs(got - true[:2]) <= np.array([[16], [32]]) * allowed).all()


@pytest.mark.parametrize(
    ("label", "cases"),
    [
        (
            "gamma_upper",
            [(3, 0, 2), (0, 0, inf), (-2.5, 0, inf), (-1, inf, 0), (1, -1, nan), (-30, 1e-9, inf)],
        ),
        (
            "beta_lower",
            [(2, -1, 0, 0), (2, 0, 1, inf), (1, 0.125, 1, 8), (0, 1, 0.5, nan), (1, 1, 2, nan)],
        ),
        (
            "ellippi",
            [(0, 0, pi / 2), (1, 0, inf), (0, 1, inf), (2, 0, 0), (-inf, 0, 0), (0, 2, nan)],
        ),
        (
            "polylog",
            [
                (2, 1, pi**2 / 6),
                (1, 1, inf),
                (-3, 0, 0),
                (2, 1.5, nan),
                (2, -inf, -inf),
                (-1, -1e6, -1e6 / 1000001**2),
                (1e9, 0.5, 0.5),
                (31, -9, nan),
            ],
        ),
        (
            "fermi_dirac",
            [
                (0, 1e30, 1e30),
                (0.5, -inf, 0),
                (0.5, inf, inf),
                (-1, inf, 1),
                (-2, 50, np.exp(-50)),
                (1, 1e30, inf),
            ],
        ),
        ("jv_ratio", [(2, 0, 0), (1e6, 2, 1e-6), (-1, 1, nan), (1, 1e6, nan)]),
        (
            "lpmv",
            [
                (1, 2, 1, 0),
                (3, 2, 0.5, 0),
                (-3, 2, 0.5, nan),
                (0.5, 2, 0, nan),
                (0, -3, 2, 5.5),
                (2, 2, 2, nan),
                (0, 0.5, -1, -inf),
            ],
        ),
    ],
)
def test_limits_and_the_edges_of_the_domain(label, cases):
    cases = np.float32(cases)
    np.testing.assert_allclose(evaluate(BY_LABEL[label], cases[:, :-1])[()], cases[:, -1], 1e-5)


@pytest.mark.parametrize(
    "options",
    [
        {"diff_n": 1},
        pytest.param({"diff_n": 2, "norm": True}, marks=pytest.mark.thorough),
        pytest.param({"diff_n": 1, "branch_cut": 3}, marks=pytest.mark.thorough),
    ],
    ids=str,
)
def test_tables_of_associated_functions_are_laid_out_as_scipys(options):
    x = np.float32([1.25, 3] if "branch_cut" in options else [-0.9375, 0.3, 0.8])
    got = js.assoc_legendre_p_all(5, 6, x, **options)
    true = scipy.special.assoc_legendre_p_all(5, 6, x.astype(float), **options)
    np.testing.assert_allclose(got, true, 3e-5, strict=False)
    assert got.shape == true.shape


@pytest.mark.thorough
def test_associated_functions_have_their_slopes_at_the_ends():
    """P₃ is (5x³ − 3x)/2, P₃² is 15x·(1 − x²), and the odd orders have a root of 1 − x²."""
    got = js.assoc_legendre_p(3, np.arange(4)[:, None], np.float32([-1, 1]), diff_n=1)
    np.testing.assert_allclose(got[0], [[-1, 1], [0, 0], [0, 0], [0, 0]], 1e-6)
    np.testing.assert_allclose(got[1], [[6, 6], [-inf, inf], [-30, -30], [0, 0]], 1e-6)


@pytest.mark.thorough
def test_the_other_legendre_names():
    x = np.float32([0.3, 0.95])
    for name, *sizes in ("legendre_p", 5), ("sph_legendre_p", 4, -3), ("sph_legendre_p_all", 3, 2):
        true = getattr(scipy.special, name)(*sizes, x.astype(float), diff_n=2)
        np.testing.assert_allclose(getattr(js, name)(*sizes, x, diff_n=2), true, 2e-5)
    np.testing.assert_allclose(js.lpmv(2, -5, x), scipy.special.lpmv(2, 4, x), 2e-6)
    with pytest.raises(ValueError, match="assoc_legendre_p: `branch_cut` must be 2 or 3"):
        js.assoc_legendre_p(1, 1, 0.5, branch_cut=1)
    with pytest.raises(ValueError, match="lpmv: `v` must be at most 5000"):
        js.lpmv(1, 5001, 0.5)


def test_a_gravity_models_program_does_not_grow_with_its_degree():
    def length(n):
        program = jax.jit(jax.grad(lambda r: js.real_sph_harm_all(n, r).sum())).lower(np.ones(3))
        return program.as_text().count("\n")

    assert max(length(360), length(2200)) < 1.1 * length(40)


@pytest.mark.thorough
def test_harmonics_of_high_degree_have_their_derivatives_everywhere():
    """The products of a low degree are found another way."""
    vectors = np.float32([[0, 0, 2], [0, 0, -1], [1, 0, 0], [-1, 2, 0.5], [1e-4, -1e-4, 1]])

    def derivatives(n):
        slopes = jax.jacfwd(lambda r: js.real_sph_harm_all(n, r)[:36])
        return jax.jit(jax.vmap(lambda r: (slopes(r), jax.jacfwd(slopes)(r))))(vectors)

    for high, low in zip(derivatives(25), derivatives(5), strict=True):
        np.testing.assert_allclose(high, low, 2e-5, 2e-5)
