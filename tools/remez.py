"""Minimax polynomials with floating-point coefficients, in mpmath's working precision."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import mpmath as mp

_GRID_POINTS = 400
_MAX_EXCHANGES = 30


class Sample(NamedTuple):
    """A fit's error at `x` is its distance from `value`, divided by `scale`."""

    x: mp.mpf
    value: mp.mpf
    scale: mp.mpf


def chebyshev_grid(low: float, high: float) -> list[mp.mpf]:
    """Dense towards the ends but off them, where fitted functions are often 0/0."""
    middle, radius = (mp.mpf(low) + high) / 2, (mp.mpf(high) - low) / 2
    angles = (mp.mpf(2 * i + 1) / (2 * _GRID_POINTS) for i in range(_GRID_POINTS))
    return [middle - radius * mp.cospi(angle) for angle in angles]


def errors(coefficients: Sequence[mp.mpf], samples: Sequence[Sample]) -> list[mp.mpf]:
    def at(x: mp.mpf) -> mp.mpf:
        total = mp.mpf(0)
        for coefficient in reversed(coefficients):
            total = total * x + coefficient
        return total

    return [(at(x) - value) / scale for x, value, scale in samples]


def worst_error(coefficients: Sequence[mp.mpf], samples: Sequence[Sample]) -> mp.mpf:
    return max(map(abs, errors(coefficients, samples)))


def minimax(samples: Sequence[Sample], terms: int) -> list[mp.mpf]:
    """Remez's exchange algorithm on the grid of samples."""
    reference = [i * (len(samples) - 1) // terms for i in range(terms + 1)]
    for _ in range(_MAX_EXCHANGES):
        points = [samples[i] for i in reference]
        rows = [
            [*(x**k for k in range(terms)), (-1) ** i * scale]
            for i, (x, _, scale) in enumerate(points)
        ]
        *coefficients, level = mp.lu_solve(mp.matrix(rows), [p.value for p in points])
        residuals = errors(coefficients, samples)
        reference = _alternating_extremes(residuals, terms + 1)
        if max(map(abs, residuals)) <= 1.01 * abs(level) or len(reference) <= terms:
            return coefficients
    raise ArithmeticError(f"the exchange did not converge for {terms} terms")


def _alternating_extremes(residuals: Sequence[mp.mpf], count: int) -> list[int]:
    def size(i: int) -> mp.mpf:
        return abs(residuals[i])

    runs = itertools.groupby(range(len(residuals)), key=lambda i: residuals[i] > 0)
    extremes = [max(run, key=size) for _, run in runs]
    while len(extremes) > count:
        extremes.pop(0 if size(extremes[0]) < size(extremes[-1]) else -1)
    return extremes


def rounded(
    coefficients: Sequence[mp.mpf], samples: Sequence[Sample], to_float: Callable[[mp.mpf], float]
) -> list[float]:
    """Rounds from the constant term up; later terms make up for earlier errors (Babai 1986)."""
    n = len(coefficients)
    moments = [mp.fsum(x**k / scale**2 for x, _, scale in samples) for k in range(2 * n - 1)]
    gram = mp.matrix([[moments[2 * n - 2 - i - j] for j in range(n)] for i in range(n)])
    factor = mp.cholesky(gram, tol=mp.mpf(0))
    floats: list[float] = []
    for k, exact in enumerate(coefficients):
        column = n - 1 - k
        debt = mp.fsum(factor[n - 1 - j, column] * (floats[j] - coefficients[j]) for j in range(k))
        floats.append(to_float(exact - debt / factor[column, column]))
    return floats
