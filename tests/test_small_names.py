"""SciPy's small functions: stored truth, masks, and the conventions at their edges.

One program for each function and precision serves all the tests.
"""

import functools
import itertools
import math
import warnings
import zlib
from math import inf, nan

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import scipy.special

import catalogue
import jaxspecial as js
from catalogue.differences import Truth
from catalogue.measure import evaluate
from catalogue.small_names import TABLED
from catalogue.stored import stored
from tests.test_batches import SIZE, check

POINTS = 48
BY_LABEL = {str(entry): entry for entry in TABLED}
# They differ from another by a flag or a line, and so are not compiled in float64.
REPEATS = {"bdtr", "bdtri", "bdtrin", "nbdtrc", "nbdtri", "nbdtrik", "nbdtrin", "btdtria", "pdtrc"}
REPEATS |= {"pdtri", "pdtrik", "gdtrc", "gdtria", "gdtrib", "chdtr", "chdtri", "fdtr", "fdtri"}
SLOW = REPEATS - {"bdtr", "pdtrc", "chdtr"} | {"bdtrik", "stdtridf"}

_OF_TRIALS = [
    (-1, 5, 0.3),
    (2.7, 5.7, 0.3),
    (5, 5, 1),
    (6, 5, 0.3),
    (2, 5, 0),
    (2, 5, 1),
    (2, 5, 2),
]
_OF_COUNTS = [(-0.5, 2), (2.7, 2), (2, 0), (2, -1), (inf, 2), (2, inf)]
_OF_RATES = [(2, 3, -1), (0, 3, 1), (-1, 3, 1), (2, 0, 1), (2, 3, 0), (2, 3, inf), (-1, 3, -1)]
_OF_DEGREES = [(-3, 0.25), (-2, 0.25), (0, 0.25), (5, 0), (5, 1)]
# Edges at which the result is SciPy's.
AS_SCIPY = {
    **dict.fromkeys(["bdtr", "bdtrc", "bdtri", "nbdtr", "nbdtrc", "nbdtri"], _OF_TRIALS),
    **dict.fromkeys(["pdtr", "pdtrc", "chdtr", "chdtrc"], _OF_COUNTS),
    **dict.fromkeys(["gdtr", "gdtrc", "fdtr", "fdtrc"], _OF_RATES),
    **dict.fromkeys(["eval_sh_legendre", "eval_sh_chebyt", "eval_sh_chebyu"], _OF_DEGREES),
    **dict.fromkeys(["eval_chebyc", "eval_chebys"], _OF_DEGREES),
    **dict.fromkeys(["huber", "pseudo_huber"], ((-1, 2), (0, 2), (2, inf), (2, -2), (0, 0))),
    **dict.fromkeys(["tandg", "cotdg"], ((0,), (90,), (-90,), (180,))),
    **dict.fromkeys(["expm1", "log1p", "exp2", "exp10", "cbrt"], ((-inf,), (-1,), (0,), (inf,))),
    **dict.fromkeys(["gdtrix", "fdtri"], ((2, 3, 0), (2, 3, 1), (0, 3, 0.5), (2, 0, 0.5))),
    "bdtrik": [(0, 5, 0.4), (1, 5, 0.4), (1e-3, 5, 0.4), (0.3, 5, 0), (0.3, 5, 1), (0.3, 0, 0.4)],
    "bdtrin": [(2, 0, 0.4), (2, 1, 0.4), (2, 0.3, 0), (2, 0.3, 1), (-0.5, 0.3, 0.4)],
    "nbdtrik": [(0, 5, 0.4), (1, 5, 0.4), (1e-3, 5, 0.4), (0.3, 5, 0), (0.3, 5, 1), (0.3, 0, 0.4)],
    "nbdtrin": [(0, 0.3, 0.4), (2, 0.3, 0), (2, 0.3, 1), (-0.5, 0.3, 0.4)],
    "pdtri": [(2.7, 0.3), (-1, 0.3), (2, 0)],
    "pdtrik": [(1e-3, 5), (0, 5), (0.3, 0), (0.3, inf), (2, 5)],
    "gdtria": [(0, 3, 2), (1, 3, 2), (0.5, 3, inf)],
    "gdtrib": [(2, 0, 3), (2, 1, 3), (0, 0.5, 3), (-2, 0.5, -3)],
    "chdtri": [(2, 0), (2, 1), (0, 0.5)],
    "chdtriv": [(0, 2), (1, 2), (0.3, 0), (0.3, inf), (0.3, -1), (1.5, 2)],
    "btdtria": [(0, 2, 0.3), (0.4, 2, 0), (0.4, 2, 1), (0.4, 0, 0.3)],
    "btdtrib": [(2, 1, 0.3), (2, 0.4, 0), (2, 0.4, 1), (0, 0.4, 0.3)],
    "nrdtrimn": [(0.3, 0, 1), (0.3, -1, 1), (2, 1, 1)],
    "nrdtrisd": [(0, 0.3, 1), (0, 0.5, 1), (0, 0.5, 0)],
    "perm": [(5, 6), (-1, 0), (5, -1), (0, 0), (inf, 2), (inf, 0), (5.5, 5.5)],
    "factorial2": [(-3,), (-1,), (0,), (1000,)],
    "factorialk": [(-1, 3), (0, 3), (2, 7)],
    "diric": [(0, 3), (2 * math.pi, 4), (1, 0), (1, 2.5), (inf, 3), (1, 1)],
    "round": [(2.5,), (3.5,), (-0.5,), (inf,)],
    "softplus": [(-inf,), (inf,)],
}
# Where SciPy raises, gives up at a limit, or returns the end of its search.
OUR_OWN = {
    "bdtrc": {(2, inf, 0.3): 1},
    "nbdtrin": {(2, 0, 0.4): inf, (2, 1, 0.4): 0},
    "pdtri": {(2, 1): 0},
    "pdtrik": {(1, 5): inf},
    "gdtrix": {
        (-1, 3, 0.5): nan,
        (2.0**-100, 2.0**-7, 0.5): 2.0**-28 * math.gamma(1 + 2.0**-7) ** 128,
    },
    "gdtrib": {(2, 0.5, 0): nan},
    "btdtria": {(1, 2, 0.3): 0},
    "btdtrib": {(2, 0, 0.3): 0, (2, 0.5, 1e-35): nan},
    "stdtridf": {(0.99, 2): nan, (0.4, 2): nan, (0.5, 0): nan},
    "nrdtrimn": {(0, 2, 1): inf, (1, 2, 1): -inf},
    "perm": {(inf, 2.5): inf},
    "factorial2": {(5.5,): nan, (inf,): inf},
    "factorialk": {(5, 0): nan, (5, 2.5): nan},
    "factorialk(extended)": {(-1, 2): 1, (-3, 2): -1, (-2, 2): nan, (-6, 3): nan},
    "eval_sh_jacobi": {(-1, 2, 1, 0.3): 0, (0, 0, 1, 0.3): 1, (1, 2, 1e-9, 0): nan},
    "eval_sh_legendre": {(2.5, 0.3): nan},
    "pseudo_huber": {(inf, 2): 2},
    "sinc": {(inf,): 0},
    "sindg": {(inf,): nan},
}


def rows_of(case, dtype, count=POINTS):
    """Each holds a point, its value and first derivatives, and their condition numbers."""
    rng = np.random.default_rng(zlib.crc32(str(case).encode()))
    points = np.array(case.regions[0].draw(rng, 40 * count)).astype(dtype).T
    derivatives = case.derivatives(1)
    rows = (
        [
            *point,
            *(float(truth.derivative(each)) for each in derivatives),
            *(truth.condition(each, case.continuous) for each in derivatives),
        ]
        for point in points
        if (truth := Truth(case.exact, point, dtype)).derivative().is_finite()
    )
    return np.array(list(itertools.islice(rows, count)), float)


@stored
def tables(dtype):
    rows = {label: rows_of(case, dtype) for label, case in BY_LABEL.items()}
    return np.array(tuple(rows.values()), [(label, float, r.shape) for label, r in rows.items()])


@functools.cache
def compiled(case, with_slopes):
    @jax.jit
    def results(kept, *args):
        if not with_slopes:
            return [case.function(*args)], []
        value, pull = jax.vjp(case.function, *args)
        slopes = pull(jnp.where(kept, jnp.ones_like(value), 0))
        return [value], [slopes[i] for i in case.continuous]

    return results


def evaluated(case, points, with_slopes=True):
    """A column for the value, and one for each slope."""
    padded = np.resize(points, (SIZE, points.shape[1]))
    values, slopes = compiled(case, with_slopes)(np.ones(SIZE, bool), *padded.T)
    assert values[0].dtype == points.dtype
    return np.transpose(values + slopes)[: len(points)]


def errors(case, rows, dtype, with_slopes=True):
    """In ulps, as the bounds are stated; 0 where the truth is out of range."""
    points, rest = np.split(rows, [len(case.typical)], 1)
    got = evaluated(case, points.astype(dtype), with_slopes)
    true, condition = (part[:, : got.shape[1]].copy() for part in np.split(rest, 2, 1))
    if not case.regions[0].conditioned:
        condition[:, 0] = 1
    error = abs(got - true) / np.spacing(abs(true).astype(dtype)) / condition
    return np.where(np.isnan(true), 0, error)


def hold(case, dtype, slack, with_slopes=True):
    rows = tables(dtype)[str(case)]
    error = errors(case, rows, dtype, with_slopes)
    bound = slack * case.regions[0].bound * np.array([1, 2, 2, 2])[: error.shape[1]]
    assert len(rows) == POINTS
    assert not [
        f"column {j}: {error[i, j]:.3g} > {bound[j]} at {rows[i, : len(case.typical)].tolist()}"
        for i, j in np.argwhere(~(error <= bound))
    ]


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=str(case), marks=[pytest.mark.thorough] * (case.name in SLOW))
        for case in TABLED
    ],
)
def test_values_slopes_masks_and_edges(case, slack):
    hold(case, np.float32, slack)
    (values,) = check(compiled(case, True), case.sample(SIZE), bool(case.continuous))
    assert np.isnan(values[0])

    with warnings.catch_warnings(action="ignore"):
        edges = {p: getattr(scipy.special, case.name)(*p) for p in AS_SCIPY.get(str(case), ())}
    edges |= OUR_OWN.get(str(case), {})
    if edges:
        got = evaluated(case, np.array(list(edges), np.float32))[:, 0]
        np.testing.assert_allclose(got, np.array(list(edges.values()), float), 1e-5)


@pytest.mark.thorough
@pytest.mark.parametrize("case", [case for case in TABLED if case.name not in REPEATS], ids=str)
def test_values_in_float64(case, slack):
    with jax.enable_x64(True):
        hold(case, np.float64, slack, with_slopes=case.name == "chdtriv")


def test_psi_is_digamma():
    assert js.psi is js.digamma


def exactly(name, points, expected):
    got = evaluated(BY_LABEL[name], np.array(points, np.float32).reshape(len(expected), -1))
    np.testing.assert_array_equal(got[:, 0], np.array(expected, np.float32))


def test_whole_results_are_exact():
    pairs = [(n, k) for n in range(20) for k in range(n + 1) if math.perm(n, k) < 2**24]
    exactly("perm", pairs, [math.perm(*pair) for pair in pairs])
    exactly("factorial2", range(17), [math.prod(range(n, 0, -2)) for n in range(17)])
    exactly("exp2", range(-126, 128), [2.0**k for k in range(-126, 128)])
    exactly("exp10", range(11), [10**k for k in range(11)])
    exactly("cbrt", [k**3 for k in range(-120, 120)], range(-120, 120))
    exactly("sinc", range(-3, 4), [0, 0, 0, 1, 0, 0, 0])
    exactly("sindg", range(0, 450, 90), [0, 1, 0, -1, 0])
    exactly("tandg", range(0, 225, 45), [0, 1, inf, -1, 0])


def test_a_huge_angle_is_reduced_exactly():
    angles = np.geomspace(1e4, 1e38, 50, dtype=np.float32)[:, None]
    reduced = np.float32([[int(angle) % 360] for angle in np.floor(angles[:, 0])])
    got, expected = (evaluated(BY_LABEL["cosdg"], x) for x in (np.floor(angles), reduced))
    np.testing.assert_array_equal(got, expected)


def test_a_power_of_a_negative_base_or_of_zero():
    entry = catalogue.BY_LABEL["powm1"]
    edges = [(0, 0), (0, 1), (0, -1), (-2, 2), (-2, 3), (-2, 0.5), (inf, 0), (inf, -1), (1, inf)]
    points = np.float32([*edges, (-1, inf), (0.5, inf), (-inf, 3), (3, 1e30)])
    np.testing.assert_allclose(evaluate(entry, points)[()], scipy.special.powm1(*points.T), 1e-6)
    in_x, in_y = evaluate(entry, np.float32([(0, 1), (0, 2), (-2, 3)]), 1).values()
    np.testing.assert_allclose([in_x, in_y], [[1, 0, 12], [0, 0, nan]], 1e-6)


def test_the_mean_at_zero_at_infinity_and_for_opposite_signs():
    points = np.float32(list(itertools.product([-inf, -2, 0, 1, inf, nan], repeat=2)))
    got = evaluate(catalogue.BY_LABEL["agm"], points)[()]
    np.testing.assert_allclose(got, scipy.special.agm(*points.T), 1e-6)


@pytest.mark.parametrize("name", ["eval_sh_legendre", "eval_sh_chebyt", "eval_sh_chebyu"])
def test_a_static_degree_may_be_negative(name):
    x = np.float32([0, 0.125, 0.875, 2])
    np.testing.assert_allclose(getattr(js, name)(-4, x), getattr(scipy.special, name)(-4, x), 1e-5)


@pytest.mark.parametrize(
    ("error", "name", "args"),
    [
        (NotImplementedError, "perm", (5, 2, True)),
        (NotImplementedError, "factorial2", (5, True)),
        (ValueError, "factorialk", (5, 3, False, "real")),
        (TypeError, "factorial2", (1j,)),
        (ValueError, "eval_chebyc", (10_001, 0.5)),
        (ValueError, "assoc_laguerre", (0.5, 10_001)),
    ],
)
def test_a_refusal_names_the_function(error, name, args):
    with pytest.raises(error, match=f"^{name}: `"):
        getattr(js, name)(*args)
