"""Exact values and derivatives at one point, by differences of Arb's balls."""

import functools
import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from catalogue.entry import Derivative
from catalogue.exact import Ball, flint

# Bits beyond those of the dtype, in a step and in a result.
_STEP_BITS, _GUARD_BITS = 30, 12
_EXTRA_PRECISIONS = 0, 300, 1200, 4000


class Truth:
    """A function at a point of one dtype. Steps go up, so the point may be the domain's edge."""

    def __init__(self, exact: Callable[..., Ball], point: Sequence[Any], dtype: Any) -> None:
        self._info, self.point = np.finfo(dtype), [flint.arb(float(x)) for x in point]
        self._step_bits = self._info.nmant + _STEP_BITS
        self._steps = [
            flint.arb(2) ** (math.frexp(x)[1] - self._step_bits) for x in map(float, point)
        ]

        @functools.cache
        def shifted(moves: Derivative, precision: int) -> Ball:
            pairs = enumerate(zip(self.point, self._steps, strict=True))
            return exact(*(x + moves.count(i) * step for i, (x, step) in pairs))

        self._shifted = shifted

    def derivative(self, arguments: Derivative = ()) -> Ball:
        """NaN if it is out of the normal range, or too small to tell from 0."""
        value = self._difference(arguments, self._info.nmant + _GUARD_BITS, float(self._info.tiny))
        if not 4 * float(self._info.tiny) < abs(value) < float(self._info.max):
            return flint.arb.nan()
        # The difference is off by about a step times the next derivative.
        # At 0 no condition number excuses that.
        allowed = (1 / 16 if self.point[i] != 0 else 4 * float(self._info.eps) for i in arguments)
        drifts = (self._steps[i] * self._rough((*arguments, i), value) for i in arguments)
        is_off = any(
            abs(d) > abs(value) * a or (self.point[i] == 0 and not d.is_finite())
            for i, d, a in zip(arguments, drifts, allowed, strict=True)
        )
        return flint.arb.nan() if is_off else value

    def condition(self, arguments: Derivative, continuous: Sequence[int]) -> float:
        """How many ulps that derivative moves when each continuous argument moves by one."""
        value = self.derivative(arguments)
        moves = (self.point[i] * self._rough((*arguments, i), value) / value for i in continuous)
        return max(1.0, sum(abs(float(move)) for move in moves if move.is_finite()))

    def _rough(self, arguments: Derivative, beside: Ball) -> Ball:
        """A derivative one order above `beside`, as far as it counts towards a condition number."""
        size = abs(self.point[arguments[-1]]) if self.point[arguments[-1]] != 0 else 1
        return self._difference(arguments, 8, abs(beside) / size / 256)

    def _difference(self, arguments: Derivative, bits: int, negligible: Any) -> Ball:
        order = len(arguments)
        for extra in _EXTRA_PRECISIONS:
            precision = 4 * self._step_bits + 100 + extra
            with flint.ctx.workprec(precision):
                total = sum(
                    (-1) ** (order - k) * self._shifted(moves, precision)
                    for k in range(order + 1)
                    for moves in itertools.combinations(sorted(arguments), k)
                )
                value = total / math.prod(self._steps[i] for i in arguments)
            if value.rel_accuracy_bits() >= bits or abs(value) < negligible:
                return value
        return flint.arb.nan()
