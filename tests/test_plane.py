"""Branches, cuts and axes of the functions of a complex argument, beside SciPy."""

import jax
import numpy as np
import pytest
import scipy.special

import jaxspecial as js
from catalogue import HOLOMORPHIC

SIZES = np.array(
    [0, 1e-20, 1e-3, *np.arange(0.07, 1.5, 0.11), *np.arange(1.6, 9, 0.45), 21.3, 47.7]
)
AXIS = np.r_[-SIZES, SIZES]
# SciPy's own take no complex argument.
FORMULAS = {
    "expit": lambda z: 1 / (1 + np.exp(-z)),
    "logit": lambda z: np.log(z) - np.log(-(z - 1)),
    "factorial": lambda z: scipy.special.gamma(z + 1),
    "boxcox": lambda z: np.expm1(0.375 * np.log(z)) / 0.375,
    "boxcox1p": lambda z: z * (2 + z) / (2 * (1 + z) ** 2),
    # SciPy's is wrong beside 0.
    "zeta": lambda z: np.where(abs(z) < 1e-10, -0.5, scipy.special.zeta(z)),
}


@pytest.mark.parametrize("entry", HOLOMORPHIC, ids=str)
def test_a_grid_with_both_sides_of_each_cut(entry):
    z = np.empty((len(AXIS), len(AXIS)), np.complex64)
    z.real, z.imag = np.meshgrid(AXIS, AXIS)
    z, wide = z[z != 0], z[z != 0].astype(complex)
    # These of SciPy's overlook the sign of a zero.
    if entry.name in ("lambertw", "airy", "airye", "sici") or entry.leading:
        wide.imag = np.where(z.imag == 0, np.copysign(1e-60, wide.imag), z.imag)
    with np.errstate(all="ignore"):
        true = (FORMULAS.get(entry.name) or entry.of(scipy.special))(wide)
    got = np.asarray(entry.function(z))
    in_range = abs(true) < 1e37
    # Loose, as this is about the right sheet.
    np.testing.assert_allclose(got[in_range], true[in_range], 1e-3, 1e-36)
    assert np.isinf(got[abs(true) > 1e39]).all()


def test_the_axes_go_to_themselves():
    x = np.float32(AXIS[abs(AXIS) < 9])
    for function in (js.erf, js.erfi, js.dawsn):
        assert not function(x + 0j).imag.any()
        assert not function(1j * x).real.any()
    for function in (js.gamma, js.digamma, js.exp1, js.expi, js.lambertw, js.erfcx):
        assert not function(x[x > 0] + 0j).imag.any()


def test_poles_and_infinities():
    poles = np.complex64([0, -1, -4])
    assert not js.rgamma(poles).any()
    slopes = jax.vmap(jax.grad(js.rgamma, holomorphic=True))(poles)
    np.testing.assert_allclose(slopes, [1, -1, 24], 1e-5)
    for function in (js.gamma, js.loggamma, js.digamma):
        assert np.isnan(function(poles)).all()
    assert not js.wofz(np.complex64([np.inf, -np.inf, complex(0, np.inf), 3e38j])).any()
    assert js.lambertw(0j) == 0
    assert js.lambertw(0j, 1).real == -np.inf


def test_faddeevas_real_part_keeps_its_digits_in_the_wings():
    x = np.float32([3, 5, 9, 100, 1e6])
    z = (x + np.float32([[0], [1e-12], [1e-6]]) * 1j).astype(np.complex64)
    np.testing.assert_allclose(
        js.wofz(z).real, scipy.special.wofz(z.astype(complex)).real, 2e-5, 1e-37
    )
