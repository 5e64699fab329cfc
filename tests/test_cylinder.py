"""Bessel functions beyond their catalogue entries: other forms, every sheet, and z = 0."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import scipy.special

import jaxspecial as js
from catalogue.exact import mp
from catalogue.stored import stored

ORDERS = np.array([-60.25, -8, -2.5, -0.125, 0, 0.5, 1, 3.75, 25, 90.5])[:, None]
SIZES = np.array([0.4, 1.9, 2.1, 13, 49, 52, 140, 900])
PLANE = np.r_[
    np.outer(SIZES[:6], np.exp(1j * np.array([-3, -1.6, -0.7, 0.02, 1.5, 2.4]))).flat, SIZES - 2j
]
LINE = np.array([-30, -0.5, 1e-4, 0.9, np.pi, 17, 39.5, 41, 3000])
LAST = 40


def close(got, true, ulps, size=0):
    """Where the truth is well in range. An error is beside the truth, or `size` if that is more."""
    info, got = np.finfo(got.dtype), np.asarray(got)
    in_range = (abs(true) > info.tiny / info.eps) & (abs(true) < info.max / 1e3)
    assert in_range.mean() > 0.4
    with np.errstate(all="ignore"):
        error = abs(got - true) / np.maximum(abs(true), size)
    assert np.max((error / ulps)[in_range]) < info.eps


@pytest.mark.parametrize(
    "name",
    [
        *("jv", "kve", "hankel2e"),
        *(
            pytest.param(name, marks=pytest.mark.thorough)
            for name in ("jve", "yve", "ive", "hankel2", "hankel1e")
        ),
    ],
)
def test_every_sheet_and_order_beside_scipy(name):
    z = np.r_[PLANE, -SIZES + 0j].astype(np.complex64)[None]
    with np.errstate(all="ignore"):
        true = getattr(scipy.special, name)(ORDERS, z.astype(complex))
        if name == "yve":  # SciPy's own is wrong at the highest of these orders.
            true = scipy.special.yv(ORDERS, z.astype(complex)) * np.exp(-abs(z.imag))
    close(getattr(js, name)(np.float32(ORDERS), z), true, 64 * (abs(z) + abs(ORDERS) + 1))


@pytest.mark.parametrize("name", ["hankel1", "hankel2e"])
def test_hankel_functions_of_a_real_argument(name):
    x = np.float32(LINE)[None]
    true = getattr(scipy.special, name)(ORDERS, x.astype(float))
    close(getattr(js, name)(np.float32(ORDERS), x), true, 32 * (abs(ORDERS) + 1))


@stored
def order_slopes(dtype):
    with mp.workprec(200):
        slopes = [
            mp.diff(lambda v, z=z: mp.bessely(v, z), -2) for z in np.complex64(PLANE).tolist()
        ]
    return np.array(list(map(complex, slopes)))


@pytest.mark.thorough
def test_a_complex_argument_has_a_slope_in_the_order(dtype):
    z = jnp.asarray(np.complex64(PLANE), np.result_type(dtype, 1j))
    close(jax.jacfwd(js.yv)(dtype(-2), z), order_slopes(dtype), 128)


def test_a_scaled_form_has_its_true_slopes_though_it_is_not_holomorphic():
    z = np.complex64(3 - 2j)
    value, slope = scipy.special.jve(1.5, 3 - 2j), scipy.special.jvp(1.5, 3 - 2j) * np.exp(-2)
    along = [jax.jvp(lambda z: js.jve(1.5, z), (z,), (np.complex64(t),))[1] for t in (1, 1j)]
    np.testing.assert_allclose(along, [slope, 1j * slope + value], 1e-5)


FAR = np.complex64(np.outer([13, 30, 1e3, 1e6], np.exp(1j * np.array([-3.135, -2, 0, 1.6, 3.135]))))


@stored
def far_slopes(dtype):
    """Hankel's function comes from K, in which nothing cancels (DLMF 10.27.8)."""

    def slope(v, w):
        return mp.exp(w) * ((1 + v / w) * mp.besselk(v, w) - mp.besselk(v + 1, w))

    def of_hankel(v, z):
        factor = -2 / mp.pi * mp.expjpi(-v / 2)
        if z.real > 0 or z.imag > 0:
            return factor * slope(v, -1j * z)
        # Past the cut of K (DLMF 10.34.2)
        w, k = 1j * z, lambda w: mp.besselk(v, w) * mp.expjpi(v) + 1j * mp.pi * mp.besseli(v, w)
        return -factor * mp.diff(lambda w: mp.exp(-w) * k(w), w)

    with mp.workprec(200):
        rows = [
            [f(mp.mpf(2.75), mp.mpc(z)) for z in FAR.ravel().tolist()] for f in (slope, of_hankel)
        ]
    return np.array(rows, complex)


@pytest.mark.thorough
@pytest.mark.parametrize(("name", "row"), [("kve", 0), ("hankel1e", 1)])
def test_the_slope_of_a_scaled_form_keeps_its_digits_far_out(name, row, dtype):
    z = FAR.ravel().astype(np.result_type(dtype, 1j))
    got = jax.jit(lambda z: jax.jvp(lambda z: getattr(js, name)(2.75, z), (z,), (z**0,))[1])(z)
    close(got, far_slopes(dtype)[row], 128)


def points(kind, dtype):
    return (np.r_[LINE, PLANE].astype(np.complex64) if kind else np.float32(LINE)).astype(
        np.result_type(dtype, 1j) if kind else dtype
    )


@stored
def spherical_orders(dtype):
    """jₙ and yₙ to one order past the last, and so their slopes."""
    with mp.workprec(200):
        rows = [
            [
                [
                    complex(f(n + 0.5, z) * mp.sqrt(mp.pi / 2) / mp.sqrt(z))
                    for z in points(True, float)
                ]
                for n in range(LAST + 2)
            ]
            for f in (mp.besselj, mp.bessely)
        ]
    return np.array(rows)[:, np.r_[0:4, 20:22, LAST : LAST + 2]]


@pytest.mark.parametrize("is_complex", [False, True], ids=["real", "complex"])
@pytest.mark.parametrize("kind", "jy")
def test_all_spherical_orders_and_their_slopes(kind, is_complex, dtype, slack):
    z, n = points(is_complex, dtype), np.array([0, 2, 20, LAST])
    true = spherical_orders(dtype)["jy".index(kind), :, : len(z)]
    value, above = true[::2], true[1::2]
    function = getattr(js, f"spherical_{kind}n_all")
    got, slope = jax.jvp(lambda z: function(LAST, z), (z,), (np.ones_like(z),))
    assert got.shape == (LAST + 1, len(z))
    assert got.dtype == z.dtype
    true_slope, ulps = n[:, None] / z * value - above, slack * (64 if is_complex else 16)
    close(got[n], value, ulps, abs(z * true_slope))
    close(slope[n], true_slope, 2 * ulps * (1 + n[:, None]), abs(value) * (abs(z) > 1))


def taylor_series(function, count):
    slopes = [function]
    while len(slopes) < count:
        slopes.append(jax.grad(slopes[-1]))
    return [float(slope(0.0)) for slope in slopes]


@pytest.mark.parametrize(
    ("function", "derivatives"),
    [
        (js.j0, [1, 0, -1 / 2, 0, 3 / 8]),
        (js.j1, [0, 1 / 2, 0, -3 / 8]),
        (lambda x: js.jn(-2, x), [0, 0, 1 / 4]),
        (lambda x: js.spherical_jn(0, x), [1, 0, -1 / 3]),
        (lambda x: js.spherical_jn(1, x, derivative=True), [1 / 3, 0, -1 / 5]),
        (lambda x: js.spherical_jn_all(2, x)[2], [0, 0, 2 / 15]),
        (lambda x: js.spherical_yn(1, x), [-np.inf, np.inf]),
        (lambda x: js.spherical_yn_all(0, x)[0], [-np.inf, np.inf]),
        *(
            pytest.param(*case, marks=pytest.mark.thorough)
            for case in [
                (lambda x: js.jv(1.0, x), [0, 1 / 2, 0]),
                (lambda x: js.spherical_in(1, x), [0, 1 / 3]),
                (lambda x: js.jv(1.0, x + 0j).real, [0, 1 / 2]),
            ]
        ),
    ],
)
def test_derivatives_at_zero(function, derivatives):
    np.testing.assert_allclose(taylor_series(function, len(derivatives)), derivatives, 1e-6)


def test_the_phase_is_that_of_the_exact_argument():
    x = np.float32([511.9, 512.1, 1e6, 1e12, 3e38])
    wide = x.astype(float)
    # The first two terms of DLMF 10.17.3 for J₀.
    cosine, sine = np.cos(wide) + np.sin(wide), np.sin(wide) - np.cos(wide)
    true = (cosine * (1 - 9 / 128 / wide**2) + sine / 8 / wide) / np.sqrt(np.pi * wide)
    for got in (js.j0(x), js.jv(np.float32(0), x)):
        close(got, true, 4, np.sqrt(2 / np.pi / wide))


def test_the_other_names():
    v, x = np.float32([0, 1, 4]), np.float32([0.5, 3, 11])
    for name in ("yn", "kn", "jve", "yve"):
        np.testing.assert_allclose(
            jax.jit(lambda x, name=name: getattr(js, name)(4, x))(x),
            getattr(scipy.special, name)(4, x),
            1e-5,
        )
    for name, times in (("jvp", 2), ("yvp", 1), ("ivp", 1), ("kvp", 0)):
        true = getattr(scipy.special, name)(v, x.astype(float), times)
        np.testing.assert_allclose(getattr(js, name)(v, x, times), true, 1e-5, 1e-7)


def test_negative_arguments_and_bad_orders():
    n, x = np.float32([[0], [1], [4]]), np.float32([[-2.5, -0.3]])
    for kind in "jyik":
        function, true = (getattr(m, f"spherical_{kind}n") for m in (js, scipy.special))
        np.testing.assert_allclose(function(n, x), true(n.astype(int), x + 0j).real, 1e-5)
        assert np.isnan(function(np.float32([[-1], [0.5], [np.inf]]), x)).all()
    assert np.isnan(js.jv(1001.0, 1j))
    assert np.isnan(js.airy(-1e5)).all()
    np.testing.assert_allclose(js.airye(-3.0), scipy.special.airye(-3.0), 1e-5)
    np.testing.assert_array_equal(js.airy(np.inf), [0, 0, np.inf, np.inf])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: js.jv(1j, 1j), "jv: `v` must be real"),
        (lambda: js.jn_zeros(1j, 2), "jn_zeros: `n` must be real"),
        (lambda: js.jvp(0, 1.0, -1), "jvp: `n` must not be negative"),
        (lambda: js.spherical_jn_all(jnp.arange(2), 1.0), "spherical_jn_all: `n` must be a whole"),
        (
            lambda: jax.jit(js.spherical_yn)(1, 1.0, True),
            "spherical_yn: `derivative` must be concrete",
        ),
    ],
)
def test_bad_arguments_are_refused_by_name(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


@stored
def small_slope(dtype):
    with mp.workdps(40):
        return [float(mp.diff(lambda z: mp.sqrt(mp.pi / 2 / z) * mp.besselk(271.5, z), 227.25))]


def test_a_slope_outlasts_its_neighbouring_orders():
    got = jax.grad(js.spherical_kn, 1)(np.float32(271), np.float32(227.25))
    np.testing.assert_allclose(got, small_slope(np.float64)[0], 1e-4)


# Whole orders near 0, where the differential equation cancels, and each region of each function.
HIGHER = [(v, x) for v in (0, 1, 2, 3) for x in (2.0**-70, 2.0**-9, 1.5, 9)]
HIGHER += [(v, x) for v in (-2.5, 0.25, 7.75, 19.5, 33) for x in (0.125, 2.5, 18, 34, 300)]
HIGHER_NAMES = "jv", "yv", "kv"
HIGHER_IN_PLANE = [(v, x * (0.75 + 0.5j)) for v, x in HIGHER if x < 100]


def exact_derivatives(name, points, last):
    """By DLMF 10.6.7 and 10.29.5, at a precision that outlasts their cancellation."""
    function, sign = getattr(mp, f"bessel{name[0]}"), 1 if name[0] in "ik" else -1

    def derivative(v, z, n):
        terms = (sign**k * mp.binomial(n, k) * function(v - n + 2 * k, z) for k in range(n + 1))
        return complex(mp.fsum(terms) / (-2 if name == "kv" else 2) ** n)

    with mp.workprec(200):
        return np.array([[derivative(*point, n) for point in points] for n in range(last + 1)])


@stored
def higher_derivatives(dtype):
    return np.array([exact_derivatives(name, HIGHER, 6).real for name in HIGHER_NAMES])


@stored
def complex_derivatives(dtype):
    return np.array([exact_derivatives(name, HIGHER_IN_PLANE, 4) for name in ("jv", "kv")])


@pytest.mark.parametrize("name", HIGHER_NAMES)
@pytest.mark.parametrize("n", [3, *(pytest.param(n, marks=pytest.mark.thorough) for n in (4, 5))])
def test_higher_derivatives_keep_their_digits(name, n, dtype):
    (v, x), true = np.array(HIGHER, dtype).T, higher_derivatives(dtype)[HIGHER_NAMES.index(name)]
    with np.errstate(all="ignore"):
        size = np.nan_to_num(abs(x * true[n + 1]), posinf=0)
    close(getattr(js, f"{name}p")(v, x, n), true[n], 32 * (1 + abs(v) / 4), size)


@pytest.mark.parametrize("name", ["jv", "kv"])
@pytest.mark.parametrize("n", [2, pytest.param(3, marks=pytest.mark.thorough)])
def test_higher_derivatives_in_the_plane(name, n):
    (v, z), true = (
        np.complex64(HIGHER_IN_PLANE).T,
        complex_derivatives(np.float32)[int(name == "kv")],
    )
    with np.errstate(all="ignore"):
        size = np.nan_to_num(abs(z * true[n + 1]), posinf=0)
    close(getattr(js, f"{name}p")(v.real, z, n), true[n], 64 * (1 + abs(v) / 4), size)


@pytest.mark.thorough
def test_a_high_derivative_underflows_with_a_tiny_argument(dtype):
    assert js.jvp(dtype(20.1), dtype(1e-30), 6) == 0


def test_python_orders_0_and_1_of_k_are_the_fixed_functions():
    x = np.float32([-1, 0, 0.5, 30, np.inf])
    for name, *fixed in (("kv", js.k0, js.k1), ("kn", js.k0, js.k1), ("kve", js.k0e, js.k1e)):
        for order, function in enumerate(fixed):
            np.testing.assert_array_equal(getattr(js, name)(order, x), function(x))
            np.testing.assert_allclose(getattr(js, name)(float(order), x), function(x), 2e-6)


@stored
def peaks_of_slopes(dtype):
    """At zeros of the functions of order 196, where a slope is well conditioned."""
    v, rows, grid = mp.mpf(196.5), [], np.arange(225, 275, 2.0**-12)
    for near, f in (scipy.special.jv, mp.besselj), (scipy.special.yv, mp.bessely):
        x = grid[np.flatnonzero(np.diff(near(196.5, grid) > 0))].tolist()
        slopes = [mp.sqrt(mp.pi / 2 / t) * (f(v, t, 1) - f(v, t) / (2 * t)) for t in x[:8]]
        rows.append([x[:8], list(map(float, slopes))])
    return np.array(rows, dtype)


@pytest.mark.parametrize(("index", "function"), [(0, js.spherical_jn), (1, js.spherical_yn)])
def test_a_spherical_slope_of_high_order_keeps_its_digits_at_its_peak(index, function, dtype):
    x, true = peaks_of_slopes(dtype)[index]
    close(function(196, x, derivative=True), true, 8)
