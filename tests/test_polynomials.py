"""Polynomials and harmonics beyond their catalogue entries: degrees, ends, poles and tables."""

from math import inf, nan

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import scipy.special

import jaxspecial as js
from catalogue import BY_LABEL
from catalogue.exact import mp
from catalogue.measure import evaluate
from catalogue.stored import stored

SHAPES = {
    **dict.fromkeys(["legendre", "chebyt", "chebyu", "hermite", "hermitenorm", "laguerre"], ()),
    **{"genlaguerre": (1.5,), "gegenbauer": (0.75,), "jacobi": (1.5, -0.25)},
}
ANGLES = np.float32([0, 1e-3, 0.7, np.pi / 2, 2.6, -0.4]), np.float32([0.5, 2, -1, 3, 6, 0.1])
VECTORS = np.float32([[0, 0, 2], [0, 0, -1e-30], [3e30, -4e30, 1e29], [0.3, 0.5, -0.7], [0, 1, 0]])


def traced(name, degrees, x, shapes=None, order=0):
    points = np.float32([[n, *(shapes or SHAPES[name]), y] for n, y in np.broadcast(degrees, x)])
    return evaluate(BY_LABEL[f"eval_{name}"], points, order)


@pytest.mark.parametrize("entry", [BY_LABEL[f"eval_{name}"] for name in SHAPES], ids=str)
class TestEachPolynomial:
    def test_low_negative_and_fractional_degrees(self, entry):
        name, degrees = entry.name.removeprefix("eval_"), np.arange(-3, 6)[:, None]
        x = np.array([-1, 0, 0.5, 1, 3])
        true = getattr(scipy.special, entry.name)(degrees, *SHAPES[name], x).ravel()
        np.testing.assert_allclose(traced(name, degrees, x)[()], true, 2e-6, 1e-6)
        assert np.isnan(traced(name, [0.5, 10_001, inf], 0.25)[()]).all()

    def test_overflow_keeps_its_sign(self, entry):
        name = entry.name.removeprefix("eval_")
        sign = -1 if "laguerre" in name else 1
        got = traced(name, [0, 1, 7, 7, 60, 61], [inf, inf, 1e30, -inf, 1e6, -1e6])[()]
        np.testing.assert_array_equal(
            got, [1, sign * inf, sign * inf, -sign * inf, inf, -sign * inf]
        )

    def test_a_static_degree_agrees_in_value_and_slope(self, entry):
        name, x = entry.name.removeprefix("eval_"), np.float32([-1, -0.3, 0, 0.9, 1])
        for n in (0, 5):
            both = jax.value_and_grad(lambda x, n=n: entry.function(n, *SHAPES[name], x))
            slopes = traced(name, n, x, order=1)[len(SHAPES[name]) + 1,]
            true = traced(name, n, x)[()], slopes
            np.testing.assert_allclose(jax.jit(jax.vmap(both))(x), true, 1e-5, 1e-6)


def test_slopes_at_the_ends():
    n = np.array([1, 4, 2000])
    np.testing.assert_allclose(traced("legendre", n, 1, order=1)[1,], n * (n + 1) / 2, 1e-6)
    np.testing.assert_allclose(traced("chebyt", n, -1, order=1)[1,], -((-1) ** n) * n * n, 1e-6)
    np.testing.assert_allclose(js.eval_legendre(2000, -1.0), 1, 1e-6)


def test_a_parameter_under_minus_one_is_right_or_refused():

    np.testing.assert_allclose(traced("genlaguerre", 3, 2, (-2,))[()], 4 * (3 - 2) / 6, 1e-6)
    np.testing.assert_allclose(traced("gegenbauer", [2, 5], 0.5, (-1,))[()], [1, 0], 1e-6)
    np.testing.assert_array_equal(traced("genlaguerre", 300, -90, (-200,))[()], [nan])
    assert np.isnan(traced("genlaguerre", 3, 2, (-2,), order=1)[1,])


def test_all_legendre_polynomials_and_their_derivatives(dtype):
    z = dtype([-1, -0.8, 0, 0.3, 1, 1.5])
    true = scipy.special.legendre_p_all(20, z.astype(float), diff_n=2)
    got, slope = jax.jvp(lambda z: js.legendre_p_all(20, z, diff_n=1), (z,), (np.ones_like(z),))
    size = (
        np.finfo(dtype).eps
        * 32
        * np.maximum(abs(true), np.arange(21)[:, None] ** [[[0]], [[1]], [[2]]])
    )
    assert (abs(got - true[:2]) <= size[:2]).all()
    assert (abs(slope - true[1:]) <= size[1:]).all()


def test_harmonics_one_by_one_and_all_at_once_with_their_slopes():
    true, true_slopes = scipy.special.sph_harm_y_all(6, 7, *np.float64(ANGLES), diff_n=1)
    n, m = np.arange(7)[:, None, None], np.r_[:8, -7:0][None, :, None]
    for function in (
        lambda *angles: js.sph_harm_y_all(6, 7, *angles),
        lambda *angles: js.sph_harm_y(n, m, *angles, n_max=6),
    ):
        for i, tangents in enumerate(np.eye(2, dtype=np.float32)[..., None].repeat(6, -1)):
            got, slope = jax.jvp(function, ANGLES, tuple(tangents))
            np.testing.assert_allclose(slope, true_slopes[..., i], atol=2e-5)
        np.testing.assert_allclose(got, true, atol=3e-6)
    np.testing.assert_allclose(js.sph_harm_y(6, -2, *ANGLES), true[6, -2], atol=3e-6)


def test_harmonics_of_high_degree_stay_in_range():
    theta = np.float32([0.9, 1.5])
    true = scipy.special.sph_harm_y_all(500, 500, theta.astype(float), 0)[-1]
    in_range = abs(true) > 1e-36
    assert abs(true[in_range]).min() < 1e-35
    got = np.asarray(js.sph_harm_y_all(500, 500, theta, 0.0)[-1])
    assert (abs(got - true) < 5e-5 * np.maximum(abs(true), np.roll(abs(true), -1, 0)))[
        in_range
    ].all()


def real_harmonics(n, vectors):
    x, y, z = np.float64(vectors).T
    table = scipy.special.sph_harm_y_all(n, n, np.arctan2(np.hypot(x, y), z), np.arctan2(y, x))
    return np.transpose(
        [
            (-1) ** m * np.sqrt(1 + (m != 0)) * (np.imag if m < 0 else np.real)(table[k, abs(m)])
            for k in range(n + 1)
            for m in range(-k, k + 1)
        ]
    )


@pytest.mark.parametrize(
    "n",
    [
        0,
        8,
        pytest.param(24, marks=pytest.mark.thorough),
        pytest.param(360, marks=pytest.mark.thorough),
    ],
)
def test_real_harmonics(n, dtype, slack):
    degree = np.sqrt(np.arange((n + 1) ** 2)).astype(int)
    bound = 4 * (degree + 1) * np.sqrt((2 * degree + 1) / (4 * np.pi)) * np.finfo(dtype).eps
    got = js.real_sph_harm_all(n, VECTORS.astype(dtype))
    assert (abs(got - real_harmonics(n, VECTORS)) <= slack * bound[None]).all()
    assert np.isnan(js.real_sph_harm_all(n, 0 * VECTORS.astype(dtype))).all()


def test_real_harmonics_have_their_derivatives_on_the_axis():
    pole, h, steps = np.array([0, 0, 2.0]), 1e-4, np.eye(3)

    def slopes(point):
        return (real_harmonics(4, point + h * steps) - real_harmonics(4, point - h * steps)) / (
            2 * h
        )

    def function(xyz):
        return js.real_sph_harm_all(4, xyz)

    curvatures = [(slopes(pole + h * e) - slopes(pole - h * e)) / (2 * h) for e in steps]
    np.testing.assert_allclose(jax.jacrev(function)(jnp.array(pole)).T, slopes(pole), atol=3e-6)
    np.testing.assert_allclose(jax.hessian(function)(jnp.array(pole)).T, curvatures, atol=1e-5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: js.eval_legendre(10_001, 0.5), "eval_legendre: `n` must be at most 10000"),
        (lambda: js.sph_harm_y(1, 0, 0.5, 0.5, diff_n=1), "sph_harm_y: `diff_n` must be at most 0"),
        (lambda: js.real_sph_harm_all(2201, jnp.ones(3)), "real_sph_harm_all: `n` must be at most"),
        (lambda: js.real_sph_harm_all(2, jnp.ones(4)), "real_sph_harm_all: `xyz` must end in 3"),
        (lambda: jax.jit(js.legendre_p_all)(3, 0.5), "legendre_p_all: `n` must be concrete"),
    ],
)
def test_bad_arguments_are_refused_by_name(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


@stored
def small_slope(dtype):
    with mp.workdps(40):
        return [float(mp.diff(lambda t: mp.spherharm(395, -382, t, 0).real, 861 / 1024))]


def test_a_slope_outlasts_its_neighbouring_orders():
    got = evaluate(BY_LABEL["sph_harm_y(phi=0)"], np.float32([[395, -382, 861 / 1024]]), 1)
    np.testing.assert_allclose(got[(2,)], small_slope(np.float64), 1e-3)


def test_a_harmonic_has_the_inner_slope_at_the_south_pole(dtype):
    slope = jax.grad(lambda theta: js.sph_harm_y(1, 1, theta, 0.0).real)(dtype(np.pi))
    np.testing.assert_allclose(slope, np.sqrt(3 / (8 * np.pi)), 1e-6)
