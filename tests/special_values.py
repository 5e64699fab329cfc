"""The sweep of special values beside SciPy."""

import itertools

import jax
import numpy as np


def special_values(dtype):
    info = np.finfo(dtype)
    sizes = [0.0, info.tiny, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, info.max, np.inf]
    return np.array([*sizes, *(-s for s in sizes), np.nan], dtype)


def unexplained_differences(ours, theirs, arity, dtype, meant=lambda *args: None):
    """The points of the full grid where `ours` is not what it should be, as readable lines.

    It should be `meant(*point)`, which takes Python floats and gives a limit or mpmath's value
    where SciPy's is wrong or missing. Where that is None, it should be SciPy's float64 result.
    """
    columns = np.array(list(itertools.product(special_values(dtype), repeat=arity)), dtype).T
    got = np.asarray(jax.jit(ours)(*columns))
    points = columns.T.tolist()
    with np.errstate(all="ignore"):
        expected = np.array(theirs(*columns.astype(float)), float)
        for i, point in enumerate(points):
            if (value := meant(*point)) is not None:
                expected[i] = float(value)
        info = np.finfo(dtype)
        # Loose, as this is about kinds of result; subnormals are flushed.
        close = np.isclose(got, expected.astype(dtype), info.eps**0.5, 4 * info.tiny, True)
    return [f"{points[i]}: {got[i]}, not {expected[i]}" for i in np.flatnonzero(~close)]
