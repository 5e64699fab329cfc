"""The hypergeometric functions of a complex argument, with parameters that vary, against Arb."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import jaxspecial as js
from catalogue.draws import box, independent, log_uniform, ring, signed, steps, uniform
from catalogue.exact import flint, mp
from catalogue.stored import stored

SHAPE, WHOLE, NEGATIVE = uniform(0.05, 12), steps(-8, 8), uniform(-9, 0)
BESIDE_AXIS = box(uniform(-8, 8), signed(log_uniform(1e-9, 0.1)))
# In the last region of each, the result may be NaN.
REGIONS = {
    "hyp0f1": [(SHAPE, ring(1e-3, 1e3)), (uniform(0, 50), ring(100, 5e4)), (NEGATIVE, ring(1, 99))],
    "hyp1f1": [
        (SHAPE, SHAPE, ring(1e-3, 10)),
        (SHAPE, SHAPE, box(uniform(-150, 40), uniform(-150, 150))),
        (WHOLE, steps(1, 9), box(uniform(-60, 30), uniform(-60, 60))),
        (uniform(-9, 9), SHAPE, ring(100, 1e4)),
        (uniform(-40, 40), uniform(-9, 40), ring(1, 300)),
    ],
    "hyp2f1": [
        (SHAPE, SHAPE, SHAPE, ring(1e-2, 1e3)),
        (SHAPE, SHAPE, SHAPE, ring(1e-3, 1, 1)),
        (SHAPE, SHAPE, SHAPE, BESIDE_AXIS),
        (WHOLE, steps(1, 9), steps(1, 9), ring(0.1, 30)),
        (uniform(-9, 40), uniform(0, 40), uniform(-9, 40), ring(0.1, 30)),
    ],
}
COUNT, BOUND = 40, 64


def table(name):
    """Rows of the arguments, the value, its slope in each argument, and the condition of each."""
    rng, step = np.random.default_rng(0), flint.arb(2) ** -100
    points = np.concatenate([np.transpose(independent(*r)(rng, COUNT)) for r in REGIONS[name]])

    def exact(*args):
        return getattr(args[-1], f"hypgeom_{name[3:]}")(*args[:-1])

    def slope(f, i):
        return lambda *a: (f(*a[:i], a[i] + step, *a[i + 1 :]) - f(*a)) / step

    def row(point):
        args, each = [flint.acb(complex(x)) for x in point], range(len(point))
        functions = [exact, *(slope(exact, i) for i in each)]
        values = np.array([complex(f(*args)) for f in functions])
        moves = [sum(abs(complex(args[i] * slope(f, i)(*args))) for i in each) for f in functions]
        with np.errstate(all="ignore"):
            return [*point, *values, *np.fmax(1, moves / abs(values))]

    with flint.ctx.workprec(1500):
        return np.array([row(point) for point in points.astype(np.complex64)])


@stored
def hyp0f1(dtype):
    return table("hyp0f1")


@stored
def hyp1f1(dtype):
    return table("hyp1f1")


@stored
def hyp2f1(dtype):
    return table("hyp2f1")


TRUTH = {"hyp0f1": hyp0f1, "hyp1f1": hyp1f1, "hyp2f1": hyp2f1}


def check(name, dtype, moving, slack):
    arity = len(REGIONS[name][0])
    points, true, condition = np.split(TRUTH[name](np.float64).T, [arity, 2 * arity + 1])
    args = [*points[:-1].real.astype(dtype), points[-1].astype(np.result_type(dtype, 1j))]

    @jax.jit
    def results(*args):
        def along(i):
            def moved(x):
                return getattr(js, name)(*args[:i], x, *args[i + 1 :])

            return jax.jvp(moved, (args[i],), (jnp.ones_like(args[i]),))[1]

        return [getattr(js, name)(*args), *map(along, moving)]

    with jax.enable_x64(dtype is np.float64):
        found, info = results(*args), np.finfo(dtype)
    may_refuse = np.arange(len(args[0])) >= len(args[0]) - COUNT
    for column, got in zip([0, *(i + 1 for i in moving)], np.array(found), strict=True):
        sizes = abs(true[[0, column]])
        scored = ((sizes > info.tiny / info.eps) & (sizes < info.max * info.eps)).all(0)
        scored &= ~(may_refuse & np.isnan(got))
        allowed = info.eps * sizes[1, scored] * condition[column, scored].real
        error = abs(got[scored] - true[column, scored]) / allowed
        assert scored.sum() > 2 * COUNT
        assert not points.T[scored][~(error <= BOUND * slack * (1 + bool(column)))].tolist(), column


@pytest.mark.parametrize("name", REGIONS)
def test_values_and_slopes_in_the_argument(name, slack):
    check(name, np.float32, [len(REGIONS[name][0]) - 1], slack)


@pytest.mark.thorough
@pytest.mark.parametrize("name", REGIONS)
def test_slopes_in_the_parameters_in_float64(name, slack):
    check(name, np.float64, range(len(REGIONS[name][0]) - 1), slack)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("hyp1f1", [(0.5, 1, 1j), (0.5, 2, 1 + 1j), (1.5, 2, -1 + 1j)]),
        ("hyp2f1", [(1, 1, 2, 1 + 1j), (3, 3, 4, 3 + 1j), (1, 2, 1, 2 + 2j), (0.5, 1, 4, 2 - 2j)]),
    ],
)
def test_at_and_beside_a_turning_point(name, points, slack):
    *parameters, z = np.complex64(points).T
    true = [complex(getattr(mp, name)(*point)) for point in points]
    got = getattr(js, name)(*np.real(parameters), z)
    np.testing.assert_allclose(got, true, BOUND * slack * np.finfo(np.float32).eps)


@pytest.mark.thorough
def test_both_sides_of_the_cut_and_the_singular_points():
    """₂F₁(1, 1; 2; z) is −log(1 − z)/z."""
    z = np.complex64([3, complex(3, -0.0), 1 + 1e-20j, 1e28j, -5, 0, 1, np.nan, np.inf + 1j])
    wide = z[:5].astype(complex)
    got = js.hyp2f1(1.0, 1.0, 2.0, z)
    # Loose, as this is about the right sheet.
    np.testing.assert_allclose(got[:5], -np.log(-(wide - 1)) / wide, 1e-4)
    np.testing.assert_array_equal(got[5:].real, [1, np.inf, np.nan, np.nan])
