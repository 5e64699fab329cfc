"""Special functions for JAX: right in float32, differentiable in every argument, and fast."""

# JAX does these operations on whole arrays well, so they are its own.
from jax.scipy.special import log_softmax, softmax

from jaxspecial import random, stats
from jaxspecial._bessel.airy import airy, airye
from jaxspecial._bessel.all_orders import (
    jn_all,
    riccati_jn,
    riccati_yn,
    spherical_jn_all,
    spherical_yn_all,
    yn_all,
)
from jaxspecial._bessel.derivatives import h1vp, h2vp, ivp, jvp, kvp, yvp
from jaxspecial._bessel.hankel import hankel1, hankel1e, hankel2, hankel2e
from jaxspecial._bessel.i0 import i0, i0e, i1, i1e, log_i0
from jaxspecial._bessel.iv import iv, ive, log_iv
from jaxspecial._bessel.iv_ratio import iv_ratio
from jaxspecial._bessel.j0 import j0, j1, y0, y1
from jaxspecial._bessel.jv import jn, jv, jve, yn, yv, yve
from jaxspecial._bessel.jv_ratio import jv_ratio
from jaxspecial._bessel.k0 import k0, k0e, k1, k1e
from jaxspecial._bessel.kv import kn, kv, kve, log_kv
from jaxspecial._bessel.matern import matern
from jaxspecial._bessel.spherical import spherical_in, spherical_jn, spherical_kn, spherical_yn
from jaxspecial._bessel.zeros import (
    ai_zeros,
    bi_zeros,
    jn_zeros,
    jnp_zeros,
    jnyn_zeros,
    yn_zeros,
    ynp_zeros,
)
from jaxspecial._complex import complex_abs, complex_divide
from jaxspecial._elementary.boxcox import boxcox, boxcox1p, inv_boxcox, inv_boxcox1p
from jaxspecial._elementary.cbrt import cbrt
from jaxspecial._elementary.cosm1 import cosm1
from jaxspecial._elementary.degrees import cosdg, cotdg, radian, sindg, tandg
from jaxspecial._elementary.entr import entr, kl_div, rel_entr
from jaxspecial._elementary.exp2 import exp2, exp10
from jaxspecial._elementary.expit import expit, log_expit
from jaxspecial._elementary.exprel import exprel
from jaxspecial._elementary.huber import huber, pseudo_huber
from jaxspecial._elementary.log1mexp import log1mexp, logdiffexp
from jaxspecial._elementary.log1p import expm1, log1p
from jaxspecial._elementary.logit import logit
from jaxspecial._elementary.logsumexp import logsumexp
from jaxspecial._elementary.powm1 import powm1
from jaxspecial._elementary.round import round
from jaxspecial._elementary.sinc import diric, sinc
from jaxspecial._elementary.softplus import softplus
from jaxspecial._elementary.xlogy import xlog1py, xlogy
from jaxspecial._elliptic.agm import agm
from jaxspecial._elliptic.ellipj import ellipj
from jaxspecial._elliptic.ellipk import ellipe, ellipk, ellipkm1
from jaxspecial._elliptic.ellipkinc import ellipeinc, ellipkinc
from jaxspecial._elliptic.ellippi import ellippi
from jaxspecial._elliptic.elliprf import elliprd, elliprf, elliprg
from jaxspecial._elliptic.elliprj import elliprc, elliprj
from jaxspecial._erf.bivariate_ndtr import bivariate_ndtr, log_bivariate_ndtr
from jaxspecial._erf.dawsn import dawsn
from jaxspecial._erf.erf import erf, erfc, erfi
from jaxspecial._erf.erfcx import erfcx, wofz
from jaxspecial._erf.erfinv import erfcinv, erfinv, ndtri
from jaxspecial._erf.fresnel import fresnel
from jaxspecial._erf.ndtr import log_ndtr, ndtr
from jaxspecial._erf.ndtri_exp import ndtri_exp
from jaxspecial._erf.owens_t import owens_t
from jaxspecial._erf.voigt_profile import voigt_profile
from jaxspecial._gamma.bernoulli import bernoulli
from jaxspecial._gamma.betaln import beta, betaln
from jaxspecial._gamma.binom import binom, comb
from jaxspecial._gamma.digamma import digamma
from jaxspecial._gamma.factorial import factorial
from jaxspecial._gamma.factorialk import factorial2, factorialk
from jaxspecial._gamma.gamma import gamma, gammasgn, rgamma
from jaxspecial._gamma.gammaln import gammaln, loggamma
from jaxspecial._gamma.multigammaln import multigammaln
from jaxspecial._gamma.perm import perm
from jaxspecial._gamma.poch import log_poch, poch
from jaxspecial._gamma.polygamma import polygamma
from jaxspecial._gamma.zeta import zeta
from jaxspecial._gamma.zetac import zetac
from jaxspecial._hypergeometric.beta_lower import beta_lower
from jaxspecial._hypergeometric.hyp0f1 import hyp0f1
from jaxspecial._hypergeometric.hyp1f1 import hyp1f1, log_hyp1f1
from jaxspecial._hypergeometric.hyp2f1 import hyp2f1
from jaxspecial._hypergeometric.hyperu import hyperu, log_hyperu
from jaxspecial._hypergeometric.log_hyp0f1 import log_hyp0f1
from jaxspecial._hypergeometric.lpmv import lpmv
from jaxspecial._incomplete.betainc import betainc, betaincc, log_betainc, log_betaincc
from jaxspecial._incomplete.betaincinv import betainccinv, betaincinv
from jaxspecial._incomplete.gamma_upper import gamma_upper
from jaxspecial._incomplete.gammainc import gammainc, gammaincc, log_gammainc, log_gammaincc
from jaxspecial._incomplete.gammaincinv import gammainccinv, gammaincinv
from jaxspecial._incomplete.stdtr import stdtr
from jaxspecial._incomplete.stdtrit import stdtrit
from jaxspecial._integrals.exp1 import exp1, expi
from jaxspecial._integrals.expn import expn
from jaxspecial._integrals.lambertw import lambertw, wrightomega
from jaxspecial._integrals.polylog import fermi_dirac, polylog
from jaxspecial._integrals.sici import shichi, sici
from jaxspecial._integrals.spence import spence
from jaxspecial._named_tails import (
    bdtr,
    bdtrc,
    bdtri,
    bdtrik,
    bdtrin,
    btdtria,
    btdtrib,
    chdtr,
    chdtrc,
    chdtri,
    chdtriv,
    chndtr,
    chndtrix,
    fdtr,
    fdtrc,
    fdtri,
    gdtr,
    gdtrc,
    gdtria,
    gdtrib,
    gdtrix,
    nbdtr,
    nbdtrc,
    nbdtri,
    nbdtrik,
    nbdtrin,
    nctdtr,
    nctdtrit,
    nrdtrimn,
    nrdtrisd,
    pdtr,
    pdtrc,
    pdtri,
    pdtrik,
    stdtridf,
)
from jaxspecial._polynomials.associated import assoc_legendre_p, assoc_legendre_p_all
from jaxspecial._polynomials.chebyshev import eval_chebyt, eval_chebyu
from jaxspecial._polynomials.gauss_rules import (
    roots_chebyc,
    roots_chebys,
    roots_chebyt,
    roots_chebyu,
    roots_gegenbauer,
    roots_genlaguerre,
    roots_hermite,
    roots_hermitenorm,
    roots_jacobi,
    roots_laguerre,
    roots_legendre,
    roots_sh_chebyt,
    roots_sh_chebyu,
    roots_sh_jacobi,
    roots_sh_legendre,
)
from jaxspecial._polynomials.gegenbauer import eval_gegenbauer
from jaxspecial._polynomials.hermite import eval_hermite, eval_hermitenorm
from jaxspecial._polynomials.jacobi import eval_jacobi
from jaxspecial._polynomials.laguerre import eval_genlaguerre, eval_laguerre
from jaxspecial._polynomials.legendre import eval_legendre, legendre_p, legendre_p_all
from jaxspecial._polynomials.other_names import assoc_laguerre, eval_chebyc, eval_chebys
from jaxspecial._polynomials.real_sph_harm import real_sph_harm_all
from jaxspecial._polynomials.shifted import (
    eval_sh_chebyt,
    eval_sh_chebyu,
    eval_sh_jacobi,
    eval_sh_legendre,
)
from jaxspecial._polynomials.sph_harm_y import (
    sph_harm_y,
    sph_harm_y_all,
    sph_legendre_p,
    sph_legendre_p_all,
)
from jaxspecial._sampling.multinomial import multinomial, multinomial_logits, multinomial_search
from jaxspecial._triangular import tril_indices, tril_unravel, triu_indices, triu_unravel
from jaxspecial._window import kaiser_window

lgamma = gammaln
psi = digamma

__all__ = [
    "agm",
    "ai_zeros",
    "airy",
    "airye",
    "assoc_laguerre",
    "assoc_legendre_p",
    "assoc_legendre_p_all",
    "bdtr",
    "bdtrc",
    "bdtri",
    "bdtrik",
    "bdtrin",
    "bernoulli",
    "beta",
    "beta_lower",
    "betainc",
    "betaincc",
    "betainccinv",
    "betaincinv",
    "betaln",
    "bi_zeros",
    "binom",
    "bivariate_ndtr",
    "boxcox",
    "boxcox1p",
    "btdtria",
    "btdtrib",
    "cbrt",
    "chdtr",
    "chdtrc",
    "chdtri",
    "chdtriv",
    "chndtr",
    "chndtrix",
    "comb",
    "complex_abs",
    "complex_divide",
    "cosdg",
    "cosm1",
    "cotdg",
    "dawsn",
    "digamma",
    "diric",
    "ellipe",
    "ellipeinc",
    "ellipj",
    "ellipk",
    "ellipkinc",
    "ellipkm1",
    "ellippi",
    "elliprc",
    "elliprd",
    "elliprf",
    "elliprg",
    "elliprj",
    "entr",
    "erf",
    "erfc",
    "erfcinv",
    "erfcx",
    "erfi",
    "erfinv",
    "eval_chebyc",
    "eval_chebys",
    "eval_chebyt",
    "eval_chebyu",
    "eval_gegenbauer",
    "eval_genlaguerre",
    "eval_hermite",
    "eval_hermitenorm",
    "eval_jacobi",
    "eval_laguerre",
    "eval_legendre",
    "eval_sh_chebyt",
    "eval_sh_chebyu",
    "eval_sh_jacobi",
    "eval_sh_legendre",
    "exp1",
    "exp2",
    "exp10",
    "expi",
    "expit",
    "expm1",
    "expn",
    "exprel",
    "factorial",
    "factorial2",
    "factorialk",
    "fdtr",
    "fdtrc",
    "fdtri",
    "fermi_dirac",
    "fresnel",
    "gamma",
    "gamma_upper",
    "gammainc",
    "gammaincc",
    "gammainccinv",
    "gammaincinv",
    "gammaln",
    "gammasgn",
    "gdtr",
    "gdtrc",
    "gdtria",
    "gdtrib",
    "gdtrix",
    "h1vp",
    "h2vp",
    "hankel1",
    "hankel1e",
    "hankel2",
    "hankel2e",
    "huber",
    "hyp0f1",
    "hyp1f1",
    "hyp2f1",
    "hyperu",
    "i0",
    "i0e",
    "i1",
    "i1e",
    "inv_boxcox",
    "inv_boxcox1p",
    "iv",
    "iv_ratio",
    "ive",
    "ivp",
    "j0",
    "j1",
    "jn",
    "jn_all",
    "jn_zeros",
    "jnp_zeros",
    "jnyn_zeros",
    "jv",
    "jv_ratio",
    "jve",
    "jvp",
    "k0",
    "k0e",
    "k1",
    "k1e",
    "kaiser_window",
    "kl_div",
    "kn",
    "kv",
    "kve",
    "kvp",
    "lambertw",
    "legendre_p",
    "legendre_p_all",
    "lgamma",
    "log1mexp",
    "log1p",
    "log_betainc",
    "log_betaincc",
    "log_bivariate_ndtr",
    "log_expit",
    "log_gammainc",
    "log_gammaincc",
    "log_hyp0f1",
    "log_hyp1f1",
    "log_hyperu",
    "log_i0",
    "log_iv",
    "log_kv",
    "log_ndtr",
    "log_poch",
    "log_softmax",
    "logdiffexp",
    "loggamma",
    "logit",
    "logsumexp",
    "lpmv",
    "matern",
    "multigammaln",
    "multinomial",
    "multinomial_logits",
    "multinomial_search",
    "nbdtr",
    "nbdtrc",
    "nbdtri",
    "nbdtrik",
    "nbdtrin",
    "nctdtr",
    "nctdtrit",
    "ndtr",
    "ndtri",
    "ndtri_exp",
    "nrdtrimn",
    "nrdtrisd",
    "owens_t",
    "pdtr",
    "pdtrc",
    "pdtri",
    "pdtrik",
    "perm",
    "poch",
    "polygamma",
    "polylog",
    "powm1",
    "pseudo_huber",
    "psi",
    "radian",
    "random",
    "real_sph_harm_all",
    "rel_entr",
    "rgamma",
    "riccati_jn",
    "riccati_yn",
    "roots_chebyc",
    "roots_chebys",
    "roots_chebyt",
    "roots_chebyu",
    "roots_gegenbauer",
    "roots_genlaguerre",
    "roots_hermite",
    "roots_hermitenorm",
    "roots_jacobi",
    "roots_laguerre",
    "roots_legendre",
    "roots_sh_chebyt",
    "roots_sh_chebyu",
    "roots_sh_jacobi",
    "roots_sh_legendre",
    "round",
    "shichi",
    "sici",
    "sinc",
    "sindg",
    "softmax",
    "softplus",
    "spence",
    "sph_harm_y",
    "sph_harm_y_all",
    "sph_legendre_p",
    "sph_legendre_p_all",
    "spherical_in",
    "spherical_jn",
    "spherical_jn_all",
    "spherical_kn",
    "spherical_yn",
    "spherical_yn_all",
    "stats",
    "stdtr",
    "stdtridf",
    "stdtrit",
    "tandg",
    "tril_indices",
    "tril_unravel",
    "triu_indices",
    "triu_unravel",
    "voigt_profile",
    "wofz",
    "wrightomega",
    "xlog1py",
    "xlogy",
    "y0",
    "y1",
    "yn",
    "yn_all",
    "yn_zeros",
    "ynp_zeros",
    "yv",
    "yve",
    "yvp",
    "zeta",
    "zetac",
]

# Pickles and help then name the public place, which does not move.
for _name in set(__all__) - {"random", "stats"}:
    if globals()[_name].__module__.startswith(__name__):
        globals()[_name].__module__ = __name__
