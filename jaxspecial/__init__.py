"""Special functions for JAX: right in float32, differentiable in every argument, and fast."""

from jaxspecial import stats
from jaxspecial._bessel.fixed_order import i0, i0e, i1, i1e, k0, k0e, k1, k1e, log_i0
from jaxspecial._bessel.real_order import iv, iv_ratio, ive, kv, kve, log_iv, log_kv
from jaxspecial._complex import complex_abs, complex_divide
from jaxspecial._gamma.functions import (
    beta,
    betaln,
    digamma,
    gamma,
    gammaln,
    gammasgn,
    log_poch,
    multigammaln,
    poch,
    polygamma,
    rgamma,
    zeta,
)
from jaxspecial._incomplete.functions import (
    betainc,
    betaincc,
    betainccinv,
    betaincinv,
    gammainc,
    gammaincc,
    gammainccinv,
    gammaincinv,
    log_betainc,
    log_betaincc,
    log_gammainc,
    log_gammaincc,
    stdtr,
    stdtrit,
)
from jaxspecial._sampling.functions import multinomial, multinomial_search
from jaxspecial._triangular import tril_indices, tril_unravel, triu_indices, triu_unravel
from jaxspecial._window import kaiser_window

lgamma = gammaln

__all__ = ['beta', 'betainc', 'betaincc', 'betainccinv', 'betaincinv', 'betaln', 'complex_abs', 'complex_divide', 'digamma', 'gamma', 'gammainc', 'gammaincc', 'gammainccinv', 'gammaincinv', 'gammaln', 'gammasgn', 'i0', 'i0e', 'i1', 'i1e', 'iv', 'iv_ratio', 'ive', 'k0', 'k0e', 'k1', 'k1e', 'kaiser_window', 'kv', 'kve', 'lgamma', 'log_betainc', 'log_betaincc', 'log_gammainc', 'log_gammaincc', 'log_i0', 'log_iv', 'log_kv', 'log_poch', 'multigammaln', 'multinomial', 'multinomial_search', 'poch', 'polygamma', 'rgamma', 'stats', 'stdtr', 'stdtrit', 'tril_indices', 'tril_unravel', 'triu_indices', 'triu_unravel', 'zeta']
