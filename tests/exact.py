"""Truth in mpmath for the functions that it lacks, or gives up on at large parameters."""

import itertools

import mpmath as mp
import scipy.special


def gammaln(x):
    return mp.loggamma(x).real


def betaln(a, b):
    return gammaln(a) + gammaln(b) - gammaln(a + b)


def _continued_fraction(first, terms):
    """first + a₁/(b₁ + a₂/(b₂ + …)), by Lentz's method."""
    value, c, d = first, first, 0
    for a, b in terms:
        c, d = b + a / c, 1 / (b + a * d)
        value *= c * d
        if abs(c * d - 1) < 16 * mp.eps:
            return value
    raise AssertionError


def gamma_logpdf(x, a):
    return (a - 1) * mp.log(x) - x - gammaln(a)


def gamma_tails(a, x):
    """P and Q, from DLMF 8.9.1 and 8.9.2."""
    power = x * mp.exp(gamma_logpdf(x, a))
    if x > max(a + 5 * mp.sqrt(a), 60):
        terms = ((k * (a - k), x + 2 * k + 1 - a) for k in itertools.count(1))
        upper = power / _continued_fraction(x + 1 - a, terms)
        return 1 - upper, upper
    with mp.extraprec(250):
        terms = ((-(a + k // 2) * x if k % 2 else k // 2 * x, a + k) for k in itertools.count(1))
        lower = x * mp.exp(gamma_logpdf(x, a)) / _continued_fraction(a, terms)
        return lower, 1 - lower


def beta_logpdf(x, a, b):
    return (a - 1) * mp.log(x) + (b - 1) * mp.log1p(-x) - betaln(a, b)


def beta_tails(a, b, x):
    """I and 1 − I, from DLMF 8.17.22."""

    def direct(a, b, x):
        def term(k):
            m = k // 2
            top = -(a + m) * (a + b + m) if k % 2 else m * (b - m)
            return top * x / ((a + k - 1) * (a + k)), 1

        fraction = _continued_fraction(mp.mpf(1), map(term, itertools.count(1)))
        near = mp.exp(beta_logpdf(x, a, b)) * x * (1 - x) / (a * fraction)
        return near, 1 - near

    with mp.extraprec(150):
        return direct(a, b, x) if x * (a + b + 2) < a + 1 else direct(b, a, 1 - x)[::-1]


def t_logpdf(t, df):
    return -(df + 1) / 2 * mp.log1p(t * t / df) - betaln(df / 2, 0.5) - mp.log(df) / 2


def t_tails(df, t):
    far = beta_tails(df / 2, mp.mpf(0.5), df / (df + t * t))[0] / 2
    return (far, 1 - far) if t < 0 else (1 - far, far)


def tail(tails, side, log=False):
    """Side 0 is the lower tail, and side 1 the upper."""

    def exact(*args):
        both = tails(*args)
        if not log:
            return both[side]
        return mp.log(both[side]) if both[side] < 0.5 else mp.log1p(-both[1 - side])

    return exact


def quantile(tails, logpdf, side, scipy_name):
    """Newton's method, from SciPy's root. NaN where that is at an end of the support."""

    def exact(*args):
        *shapes, p = args
        x = mp.mpf(getattr(scipy.special, scipy_name)(*map(float, args)))
        if not 1e-300 < abs(x) < 1e300 or x == 1:
            return mp.nan
        for _ in range(12):
            step = (-1) ** side * (tails(*shapes, x)[side] - p) / mp.exp(logpdf(x, *shapes))
            x -= step
            if abs(step) < abs(x) * mp.sqrt(mp.eps):
                return x
        return mp.nan

    return exact


def log_choose(n, k):
    return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)


def nbinom_logpmf(k, n, p):
    return log_choose(n + k - 1, k) + n * mp.log(p) + k * mp.log1p(-p)
