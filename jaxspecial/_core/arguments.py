"""Checks of arguments that set a shape, and so must be concrete whole numbers."""

import numbers
from typing import Any

import jax
import numpy as np


def concrete_integer(function: str, argument: str, value: Any) -> int:
    if isinstance(value, jax.core.Tracer):
        raise TypeError(f"{function}: `{argument}` must be concrete, not traced; mark it static")
    number = value.item() if isinstance(value, jax.Array | np.ndarray) and not value.ndim else value
    if not isinstance(number, numbers.Real) or number % 1 != 0:
        raise ValueError(f"{function}: `{argument}` must be a whole number, not {value!r}")
    return int(number)  # type: ignore[call-overload]


def concrete_size(function: str, argument: str, value: Any) -> int:
    size = concrete_integer(function, argument, value)
    if size < 0:
        raise ValueError(f"{function}: `{argument}` must not be negative, but is {size}")
    return size
