"""Single inputs of the kinds that have gone wrong, here or in other libraries."""

import functools
import itertools
import math
import operator
from math import inf, nan

import jax
import numpy as np
import pytest
import scipy.special

import jaxspecial as js
from catalogue import ENTRIES
from catalogue.differences import Truth
from catalogue.measure import evaluate
from catalogue.stored import stored

SINGLE, DOUBLE = np.float32, np.float64
NORMAL_AT_TWO = math.exp(-2) / math.sqrt(math.tau)
# The function, its dtype, its arguments, and those to differentiate in; then any closed form.
CASES = [
    ("gammaln", SINGLE, [2.00001], ()),
    ("gammaln", SINGLE, [1], (), 0),
    ("erfcx", DOUBLE, [26.6], ()),
    ("voigt_profile", DOUBLE, [1, 0, 0.5], (), 0.4 / math.pi),
    ("voigt_profile", DOUBLE, [1, 0, 0.5], (1,), 0),
    ("voigt_profile", DOUBLE, [1, 0, 0.5], (2,), 0.48 / math.pi),
    ("voigt_profile", SINGLE, [1, 1, 0], (0,), -math.exp(-0.5) / math.sqrt(2 * math.pi)),
    ("owens_t", SINGLE, [0, inf], (), 0.25),
    ("boxcox", DOUBLE, [3, 0], (1,), math.log(3) ** 2 / 2),
    ("boxcox", SINGLE, [0, 2], (), -0.5),
    ("boxcox", SINGLE, [0, 2], (1,), 0.25),
    ("boxcox", SINGLE, [0, 1], (0,), 1),
    ("boxcox", SINGLE, [0, 0], (), -inf),
    ("boxcox", SINGLE, [-1, 2], (), nan),
    ("boxcox", SINGLE, [inf, -2], (), 0.5),
    ("boxcox1p", SINGLE, [-1, -1], (), -inf),
    ("inv_boxcox", SINGLE, [-0.5, 2], (), 0),
    ("inv_boxcox", SINGLE, [-1, 2], (), nan),
    ("inv_boxcox", SINGLE, [inf, 0], (), inf),
    ("inv_boxcox", SINGLE, [2.0**127, 16], (), 2 ** (131 / 16)),
    ("inv_boxcox1p", SINGLE, [-inf, 0], (), -1),
    ("lambertw", SINGLE, [-1 / math.e], (), -1),
    ("lambertw", SINGLE, [-0.4], (), nan),
    ("lambertw", SINGLE, [0], (0,), 1),
    ("lambertw", SINGLE, [inf], (), inf),
    ("binom", DOUBLE, [2, 5], (0,), 1 / 30),
    ("binom", DOUBLE, [-3, 2], (), nan),
    ("binom", DOUBLE, [2.5, -1], (), 0),
    ("log_betainc", SINGLE, [5, 1e-27, 1], (), 0),
    ("log_betaincc", SINGLE, [1e-27, 5, 0], (), 0),
    ("log_gammaincc", SINGLE, [1e-27, 0], (), 0),
    ("log_betainc", DOUBLE, [1e308, 1e308, 0.4], (2,), 1e308 * (1 / 0.4 - 1 / 0.6)),
    ("kv", SINGLE, [inf, inf], (0,), nan),
    ("stats.nbinom2.logpmf", SINGLE, [1, 1.25e21, 6.8e-20], (), nan),
    ("stats.betabinom.logpmf", SINGLE, [2, 2.5e38, 2.7, 1.5e11], (), nan),
    ("stats.beta.logpdf", SINGLE, [0.25, 1.5, 5e37, 0, 8e35], (), nan),
    ("digamma", SINGLE, [-16.5], (0,)),
    ("digamma", SINGLE, [0], (), -inf),
    ("polygamma", DOUBLE, [1, inf], (), 0),
    ("zeta", DOUBLE, [2, -9.5], (), math.pi**2 - scipy.special.polygamma(1, 10.5)),
    ("zeta", DOUBLE, [2, 1], ()),
    ("zeta", SINGLE, [2, 2], (0,)),
    ("betaln", SINGLE, [1, 1], (0, 0)),
    ("betaln", DOUBLE, [-3, 2], (), -math.log(6)),
    ("betaln", SINGLE, [inf, 2], (), -inf),
    ("poch", SINGLE, [1e-10, -1], (), -1),
    ("i0", DOUBLE, [0], (0, 0), 0.5),
    ("i0", DOUBLE, [1e-300], (0,), 5e-301),
    ("i0", SINGLE, [90], ()),
    ("i1", DOUBLE, [2.0006896803493106], (0, 0)),
    ("i0e", SINGLE, [0], (0,), 0),
    ("k0e", SINGLE, [7e-20], (0, 0)),
    ("kve", SINGLE, [1, 2], ()),
    ("kv", SINGLE, [1.3, 0.7], (0,)),
    ("kv", SINGLE, [0, 0.7], (0,), 0),
    ("iv", SINGLE, [1.5, 10], ()),
    ("iv", SINGLE, [1, 0], (1,), 0.5),
    ("iv", SINGLE, [2, 1e-25], (1,)),
    ("iv", SINGLE, [-3, 1e-9], (1,)),
    ("iv", SINGLE, [-3, 0.5], (1, 0)),
    ("gammainc", SINGLE, [2.5, 3], (0, 0)),
    ("gammainc", SINGLE, [1, 0], (1,), 1),
    ("gammainc", SINGLE, [0.5, 0], (0,), 0),
    ("gammaincc", SINGLE, [1000001, 1e6], ()),
    ("gammaincc", SINGLE, [inf, 1], (), 1),
    ("betainc", SINGLE, [2, 3, 0.5], (0,)),
    ("betainc", SINGLE, [2, 1, 1], (2,), 2),
    ("betainc", SINGLE, [1e-30, 1, 0.25], ()),
    ("stdtr", SINGLE, [4, 1.5], (0,)),
    ("stdtr", SINGLE, [inf, -1], (1,), math.exp(-0.5) / math.sqrt(2 * math.pi)),
    ("stdtrit", SINGLE, [2, 0.5], (0, 1), (2 * math.log(2) - 1.5) * math.sqrt(2)),
    ("betaincinv", SINGLE, [2, 5, 0.3], ()),
    ("betainccinv", SINGLE, [1.0317953, 0.45785448, 4.4225451e-18], (), 1),
    ("stats.betabinom.logpmf", SINGLE, [1, 4474083, 0.046627507, 0.81160557], ()),
    ("betaincinv", SINGLE, [3e29, 2e29, 0.25], (), 0.6),
    ("gammaincinv", SINGLE, [2.5, 0.3], (0,)),
    ("gammaincinv", SINGLE, [1, 0], (1,), 1),
    ("stats.t.logcdf", DOUBLE, [-1e9, 5], ()),
    ("stats.poisson.logpmf", SINGLE, [1e7, 1e7], ()),
    ("stats.nbinom.logpmf", SINGLE, [39, 1e6, 0.9999454], ()),
    ("stats.beta.logpdf", SINGLE, [1e-37, 1e-3, 1e-3], ()),
    ("stats.beta.logpdf", SINGLE, [1e-37, 1e-3, 1e-3], (1,)),
    # Derivatives that are far smaller than their terms, or in range where the value is not.
    ("stdtr", SINGLE, [6.5, 1e-3], (0,)),
    ("log_kv", SINGLE, [9, 1e-3], (0, 0)),
    ("gammaincinv", SINGLE, [1e4, 0.4], (0, 0)),
    ("gammaincc", SINGLE, [1e-30, 25], (0,)),
    ("betainc", SINGLE, [2, 1e-37, 0.01], (1,)),
    # At roots, at the ends of a support, and at shapes of 0.
    ("beta", SINGLE, [-1.5, 0.5], (0, 0)),
    ("poch", SINGLE, [-2, 0.5], (0, 0)),
    ("gammaincc", SINGLE, [0, 2], (0,), scipy.special.exp1(2)),
    ("betainc", SINGLE, [0, 1, 0.25], (0,), math.log(0.25)),
    ("stats.poisson.pmf", SINGLE, [1, 1e-6], (1, 1), (1e-6 - 2) * math.exp(-1e-6)),
    ("stats.binom.pmf", SINGLE, [3, 5, 1], (2, 2), 20),
    ("stats.nbinom.pmf", SINGLE, [1, 3, 1], (2, 2), -18),
    ("stats.gamma.pdf", SINGLE, [0, 2], (0, 0), -2),
    ("stats.gamma.pdf", SINGLE, [0, 2.5], (0, 0), inf),
    ("stats.beta.pdf", SINGLE, [0, 3, 2], (0, 0), 24),
    ("stats.poisson.logcdf", SINGLE, [0, 0], (1, 1), 0),
    ("gammainc", SINGLE, [0.5, 0], (1, 1), -inf),
    ("stats.t.logpdf", SINGLE, [1e25, 3], (1, 0), -1e-25),
    ("stats.betabinom.logpmf", SINGLE, [0, 1, 6e5, 0.25], (2, 3), (6e5 + 0.25) ** -2),
    ("stats.betabinom.logpmf", SINGLE, [0, 1, 0.25, 6e5], (2, 2), (6e5 + 0.25) ** -2),
    ("stats.nbinom2.logpmf", SINGLE, [1, 1e-4, 0], (2,), 1e-8 / 2 - 1e-4),
    ("stats.gamma.logpdf", SINGLE, [1e-5, 3e-5, 0, 1], (3,), -2e-5),
    ("stats.beta.logpdf", SINGLE, [2**-20, 2**-16, 1, 0, 1], (4,), -(2**-16)),
    ("stats.t.logpdf", SINGLE, [1e30, 1e-5, 0, 1], (3,), 1e-5),
    ("poch", SINGLE, [1e-8, 2], (0, 0), 2),
    ("iv", SINGLE, [1, 1e-6], (1, 1), 3.75e-7),
    ("log_kv", SINGLE, [1.5, 1e-12], (0, 0)),
    ("gammaincc", SINGLE, [0, 2], (1, 0), -math.exp(-2) / 2),
    ("log_betaincc", SINGLE, [1, 200, 0], (2, 2), -200),
    ("betainc", SINGLE, [2, 1, 1], (0, 2), 1),
    ("gammaincinv", SINGLE, [0.5, 0], (1, 1), math.pi / 2),
    ("gammaincinv", SINGLE, [3, 0], (1, 1), -inf),
    ("betaincinv", SINGLE, [0.5, 1, 0], (2, 2), 2),
    ("betaincinv", SINGLE, [1, 2, 0], (1, 2), -0.25),
    # Where poles cancel, and at whole orders.
    ("poch", SINGLE, [-3, 3], (0,), 11),
    ("poch", SINGLE, [-3, 3], (0, 0), -12),
    ("poch", SINGLE, [-3, 3], (1,), nan),
    ("poch", SINGLE, [0, -2], (0,), 0.75),
    ("poch", SINGLE, [-1, 1], (0,), 1),
    ("poch", SINGLE, [-40, 0.5], (0,), math.pi * math.exp(math.lgamma(41) - math.lgamma(40.5))),
    ("log_poch", SINGLE, [-1, 1], (0,), -1),
    ("log_poch", SINGLE, [-3, 3], (0,), -11 / 6),
    ("betaln", SINGLE, [-3, 3], (0,), 11 / 6),
    ("betaln", SINGLE, [3, -3], (1,), 11 / 6),
    ("beta", SINGLE, [-3, 3], (0,), -11 / 18),
    ("beta", SINGLE, [-0.5, 0.5], (0,), -2 * math.pi),
    ("poch", SINGLE, [-1, 3], (0,), -1),
    ("iv", SINGLE, [-20, 15], (0,)),
    ("iv", DOUBLE, [0, 388], (0,), -scipy.special.k0(388)),
    ("ive", DOUBLE, [0, 22], (0,), -scipy.special.k0(22) * math.exp(-22)),
    ("polygamma", SINGLE, [60, 1], (), -inf),
    ("polygamma", SINGLE, [61, 0.5], (), inf),
    ("stdtrit", SINGLE, [5, 0.504], ()),
    ("stdtrit", DOUBLE, [1.5, 0.5 - 2**-50], ()),
    ("stdtrit", SINGLE, [inf, 0.5 + 2**-24], (), 2**-24 * math.sqrt(2 * math.pi)),
    # A factor, or x/scale, is out of range and the result is not.
    ("betaln", DOUBLE, [1e60, 6], (0,)),
    ("betaln", SINGLE, [2.63e-36, -2.64e-36], ()),
    ("poch", DOUBLE, [1e160, 0.5], (0,)),
    ("log_kv", SINGLE, [1.5, 1.75e-37], (0,)),
    ("iv_ratio", SINGLE, [1e19, 1.5e19], (0,), -1.5e-19 / (3.25**0.5 * (1 + 3.25**0.5))),
    ("log_gammaincc", SINGLE, [1e-30, 1e10], ()),
    ("log_gammaincc", SINGLE, [1e-37, 4.5], ()),
    ("log_gammaincc", SINGLE, [2e-38, 1.4], ()),
    ("log_gammainc", SINGLE, [1.5e35, 7e34], (0,)),
    ("log_betainc", SINGLE, [1e31, 1e31, 0.25], ()),
    ("log_betainc", SINGLE, [3e38, 3e38, 0.25], (), 3e38 * math.log(0.75)),
    ("log_betainc", SINGLE, [33, 3.3e-37, 0.5], ()),
    ("log_betaincc", SINGLE, [2e-38, 3, 0.1], ()),
    ("gammaincinv", SINGLE, [1e12, 0.75], (1,)),
    ("betaincinv", SINGLE, [1e15, 1e15, 0.75], (2,)),
    ("stats.nbinom.logpmf", SINGLE, [1e7, 1e-32, 0.5], ()),
    ("stats.nbinom2.logpmf", SINGLE, [13, 6e36, 106], (), nan),
    ("stats.betabinom.logpmf", SINGLE, [0, 353, 5.5, 3.5e-36], ()),
    ("stats.betabinom.logpmf", SINGLE, [10, 10, 1e-20, 1e-20], (3,)),
    ("stats.betabinom.logpmf", SINGLE, [1.5e22, 1.5e22, 1e22, 13], ()),
    ("stats.gamma.logpdf", SINGLE, [0.5, inf], (), -inf),
    ("stats.gamma.logpdf", SINGLE, [2**-126, 0.01, 0, 2], ()),
    ("stats.gamma.logpdf", SINGLE, [1e-30, 0.01, 0, 1e20], (0,)),
    ("stats.gamma.cdf", SINGLE, [1e-30, 0.01, 0, 1e10], ()),
    ("stats.gamma.cdf", SINGLE, [1e-30, 0.01, 0, 1e10], (1,)),
    ("stats.gamma.cdf", SINGLE, [1e-30, 0.01, 0, 1e10], (3,)),
    ("stats.chi2.logsf", SINGLE, [1e-30, 0.01, 0, 1e20], ()),
    ("stats.t.logpdf", SINGLE, [1e30, 3, 0, 1e-10], ()),
    ("stats.t.logpdf", DOUBLE, [1, 1e30], (1,)),
    ("log_iv", SINGLE, [2e38, 2e38], (), 2e38 * (2**0.5 - math.asinh(1))),
    ("log_kv", SINGLE, [2e38, 2e38], (0,), math.asinh(1)),
    ("poch", SINGLE, [2.0**127, 0.5], (0,), 2.0**-64.5),
    ("binom", SINGLE, [2.0**127, 1], (0,), 1),
    ("elliprj", SINGLE, [2.0**82] * 4, (), 2.0**-123),
    ("elliprj", SINGLE, [2.0**40] * 4, (3,), -0.6 * 2.0**-100),
    ("elliprc", SINGLE, [1, -(2.0**-125)], (), 63.5 * math.log(2)),
    ("inv_boxcox", SINGLE, [2, 2e38], (), 1),
    ("log_hyp0f1", SINGLE, [2.0**-63, 35], (0,), -(2.0**63)),
    ("betaincc", SINGLE, [1, 2.0**124, 1.3 * 2.0**-124], (), math.exp(-1.3)),
    ("matern", SINGLE, [0.5, 1e-30], (1,), -1),
    ("matern", SINGLE, [0.75, 1e-30], (1,)),
    ("eval_gegenbauer", SINGLE, [3, 2.0**70, 2.0**-100], (), nan),
    ("stats.invgamma.logpdf", SINGLE, [1e25, 2], (0,), -3e-25),
    ("stats.nbinom2.logcdf", SINGLE, [0, 1e25, 1], (1,), -1e-25),
    ("stats.betabinom.logpmf", SINGLE, [0, 2, 3e-37, 1], (2,), -1.5),
    ("stats.truncnorm.ppf", SINGLE, [0.25, 4e19, 1e30], (), 4e19),
    ("stats.poisson_log.pmf", SINGLE, [3, 100], (1,), 0),
    # Beyond what a method holds, a result is NaN.
    ("stats.chi2.logpdf", SINGLE, [6, 2, 0, 3e38], (), nan),
    ("stats.ncx2.logpdf", SINGLE, [6, 1e20, 3], (), nan),
    ("stats.nbinom2.logcdf", SINGLE, [0, 8e37, 1.5], (), nan),
    ("log_gammainc", SINGLE, [1e38, 6e37], (0,), nan),
    ("hyp1f1", SINGLE, [1e-6, -2.5, -3], (1,), nan),
    ("hyp1f1", SINGLE, [2e-6, 1e-6, -30], (2,), nan),
    ("log_gammaincc", SINGLE, [1e-7, 2], (0, 1), nan),
    ("stats.gamma.pdf", SINGLE, [1, 1e-7], (1, 1), nan),
    ("beta", SINGLE, [1e-7, 1e-7], (0, 1), nan),
    # A weight of 0, and the ends of the entropies' domains.
    ("xlogy", SINGLE, [0, 0], (), 0),
    ("xlogy", SINGLE, [0, nan], (), 0),
    ("xlogy", SINGLE, [0, 0], (1,), 0),
    ("xlogy", SINGLE, [0, 2], (0,), math.log(2)),
    ("xlogy", SINGLE, [0, 2], (1, 0), 0.5),
    ("xlogy", SINGLE, [2, -1], (), nan),
    ("xlog1py", SINGLE, [0, -1], (1,), 0),
    ("xlog1py", SINGLE, [2, -1], (), -inf),
    ("entr", SINGLE, [0], (0,), inf),
    ("rel_entr", SINGLE, [0, 0], (1,), 0),
    ("kl_div", SINGLE, [0, 2], (1,), 1),
    ("kl_div", SINGLE, [-1, 2], (1,), 0),
    ("ndtri", SINGLE, [0.5], (0, 0), 0),
    ("erfcinv", SINGLE, [1.5083359e-20], (0, 0)),
    ("log_ndtr", SINGLE, [-1e19], (0, 0), -1),
    # An argument of 0 spoils no slope in another, and a series may end.
    ("elliprj", SINGLE, [0, 1, 1, 1], (3,), -9 * math.pi / 16),
    ("elliprj", SINGLE, [0, 1, 1, 64], (3,), -1.5 * math.pi * 17 / 16 / 72**2),
    ("elliprc", SINGLE, [0, 4], (1,), -math.pi / 32),
    (
        "log_hyp1f1",
        SINGLE,
        [0, 1, 30],
        (0,),
        scipy.special.expi(30) - np.euler_gamma - math.log(30),
    ),
    ("log_hyp1f1", SINGLE, [2, 2, -200], (2,), 1),
    ("log_hyp1f1", DOUBLE, [4, 3, 6], (2,), 1 + 1 / 9),
    ("log_hyp1f1", SINGLE, [4, 3, -2], (1,)),
    ("log_hyp1f1", SINGLE, [-1, 32, -(2.0**-20)], (), math.log1p(2.0**-25)),
    ("log_hyp1f1", SINGLE, [-1, 2, -60], (2, 2), -(62.0**-2)),
    ("log_hyperu", SINGLE, [-1, 2, 5], (0,)),
    ("hyp1f1", SINGLE, [2.0**-10, -2.5, -(2.0**-10)], (1,)),
    ("hyp2f1", SINGLE, [-2, 5, 5, 1], (2,), 1 / 30),
    ("stats.truncnorm.cdf", SINGLE, [2, 0, 2], (0,), 2 * NORMAL_AT_TWO / math.erf(2**0.5)),
    ("stats.truncnorm.logsf", SINGLE, [-2, -2, 0], (0,), -2 * NORMAL_AT_TWO / math.erf(2**0.5)),
    ("stats.truncnorm.ppf", SINGLE, [1e-14, 0, 10], (), 1e-14 * math.sqrt(math.pi / 2)),
    ("stats.truncnorm.isf", DOUBLE, [1e-40, -10, 0], (), -1e-40 * math.sqrt(math.pi / 2)),
    # Beside a pole that a sum's rounding would move, and slopes whose chain rule cancels.
    ("poch", DOUBLE, [1.3e-15, -10], (), 1 / math.factorial(10)),
    ("poch", SINGLE, [1e-6, -2], (0,), 0.75 + 1.75e-6),
    ("binom", SINGLE, [0.3, 1e4], ()),
    ("stats.nbinom2.logsf", SINGLE, [9, 5, 2.0**-10], (2,)),
    ("stats.nbinom2.logsf", SINGLE, [0, 2.0**-10, 2], (2,)),
    ("stats.nbinom2.logcdf", DOUBLE, [0, 1.5, 0.125], (2,), 64 * math.log1p(3 / 16) - 192 / 19),
    ("stats.ncx2.logpdf", SINGLE, [1e5, 50, 1e-4], (2,)),
    ("stats.ncx2.logpdf", SINGLE, [1e-4, 100, 5], (0, 2)),
    ("stdtr", SINGLE, [1e-6, -1e-2], (0,)),
    ("stats.t.logpdf", SINGLE, [1e4, 3, 0, 1], (0, 3), 24e4 / (3 + 1e8) ** 2),
    # A stage may leave the range where the result does not.
    ("matern", SINGLE, [1e-20, 1e20], (), 0),
    ("inv_boxcox", SINGLE, [2.0**126, 2], (0,), 2**-63.5),
    ("inv_boxcox", SINGLE, [2.0**99, 0.5], (0,), 2.0**98),
    ("voigt_profile", SINGLE, [0, 2.0**-50, 0], (1,), -(2.0**100) / math.sqrt(math.tau)),
    ("eval_gegenbauer", SINGLE, [2, 1e-9, 1e20], (), nan),
    ("stdtr", SINGLE, [1e-25, 1e-25], (0,), nan),
    ("stats.gamma.pdf", SINGLE, [1, 0.5, 0, 2.0**90], (0,), -(2.0**-46) / math.sqrt(math.pi)),
    ("stats.t.pdf", SINGLE, [1, 1, 0, 2.0**-70], (3,), 1 / math.pi),
    ("stats.beta.pdf", SINGLE, [1, 4, 2.0**90, 0, 2.0**92], (), math.exp(-0.25) / 1536),
    (
        "stats.invgamma.cdf",
        SINGLE,
        [1e20, 2.0**-30, 0, 1e-20],
        (),
        2.0**-30 * (40 * math.log(10) - np.euler_gamma),
    ),
    ("stats.invgamma.ppf", SINGLE, [0.5, 2.0**-6], (0,)),
    ("stats.ncx2.logpdf", SINGLE, [1e12, 3, 2], (1,)),
    ("stats.nbinom2.pmf", SINGLE, [2, 6, 2.0**20], (1,)),
    ("stats.nbinom2.logsf", SINGLE, [3, 1e-30, 1e-30], (), nan),
    ("stats.vonmises.logpdf", SINGLE, [2.0**-63, 2.0**126], (), 63 * math.log(2) - 1.4189385332),
    # At an end, a higher derivative is its limit or NaN.
    ("matern", SINGLE, [3.5, 0], (1, 1, 1, 1), 0.2),
    ("matern", SINGLE, [1, 0], (1, 1), nan),
    ("stats.gennorm.logpdf", SINGLE, [0, 4], (0, 0, 0, 0), -24),
    ("stats.gennorm.logpdf", SINGLE, [0, 1.5], (0, 0), nan),
    ("iv", SINGLE, [1, 0], (1, 1, 1), 3 / 8),
    ("kv", SINGLE, [1, 0], (1, 1), nan),
    ("stats.ncx2.pdf", SINGLE, [0, 4, 1], (0,), nan),
    ("stats.ncx2.pdf", SINGLE, [0, 5, 1], (0,), 0),
    ("stats.invgamma.ppf", SINGLE, [1, 0.5], (0,), nan),
    ("stats.poisson.pmf", SINGLE, [3, 0], (1, 1, 1), nan),
    ("stats.gamma.pdf", SINGLE, [0, 1], (1,), -inf),
    ("stats.gamma.pdf", SINGLE, [0, 2], (0, 1), -inf),
    ("gammainc", SINGLE, [0.5, 0], (1, 0), -inf),
    ("gammainc", SINGLE, [1, 0], (0, 1), nan),
    ("boxcox", SINGLE, [0, 1], (0, 1), -inf),
]


def entry_of(name, args):
    return next((e for e in ENTRIES if e.name == name and len(e.typical) == len(args)), None)


@stored
def truths(wanted):
    """Of the cases with no closed form."""
    return [
        float(Truth(entry_of(name, args).exact, np.array(args, dtype), dtype).derivative(arguments))
        if dtype is wanted and not closed_form
        else nan
        for name, dtype, args, arguments, *closed_form in CASES
    ]


def parameters(index):
    name, _, args, arguments, *_ = CASES[index]
    marks = [pytest.mark.thorough] * (len(arguments) > 1)
    return pytest.param(entry_of(name, args), index, id=f"{name}{args}{arguments}", marks=marks)


@pytest.mark.parametrize(("entry", "index"), [parameters(i) for i in range(len(CASES))])
def test_case(entry, index, slack):
    name, dtype, args, arguments, *closed_form = CASES[index]
    expected, args = closed_form[0] if closed_form else truths(dtype)[index], np.array(args, dtype)
    assert closed_form or np.isfinite(expected)
    if entry and len(arguments) < 2:
        got = evaluate(entry, args[None], len(arguments))[arguments]
    else:
        with jax.enable_x64(dtype is DOUBLE):
            function = functools.reduce(jax.grad, arguments, operator.attrgetter(name)(js))
            got = jax.jit(function)(*args)
    np.testing.assert_allclose(got, expected, rtol=32 * slack * np.finfo(dtype).eps)


def test_owens_curvature_near_underflow(slack):
    got, condition = jax.jit(jax.hessian(js.owens_t, 1))(*SINGLE([9, 1])), 2 * 81
    rtol = condition * slack * np.finfo(SINGLE).eps
    np.testing.assert_allclose(got, -82 * math.exp(-81) / (4 * math.pi), rtol=rtol)


# These take each mixed derivative once, which only shows where all the arguments move together.
WHOLE_HESSIANS = {
    "betainc": (2.5, 4, 0.25),
    "kv": (1.25, 3),
    "stdtr": (4.5, -2),
    "stdtrit": (4.5, 0.875),
}


@stored
def whole_hessians(dtype):
    """Each Hessian by rows, one after another."""
    return [
        float(Truth(entry_of(name, args).exact, np.array(args, dtype), dtype).derivative(pair))
        for name, args in WHOLE_HESSIANS.items()
        for pair in itertools.product(range(len(args)), repeat=2)
    ]


@pytest.mark.thorough
def test_whole_hessians(slack):
    got = [
        np.ravel(jax.jit(jax.hessian(getattr(js, name), range(len(args))))(*SINGLE(args)))
        for name, args in WHOLE_HESSIANS.items()
    ]
    rtol = 128 * slack * np.finfo(SINGLE).eps
    np.testing.assert_allclose(np.hstack(got), whole_hessians(SINGLE), rtol=rtol)
