import itertools
import math

import jax
import numpy as np
import pytest

import jaxspecial as js

sides = pytest.mark.parametrize("side", ["tril", "triu"])


@sides
@pytest.mark.parametrize("implementation", [None, "xla"])
def test_equals_numpy(side, implementation):
    for n, k, m in [
        (0, 0, 0),
        (3, 0, 0),
        (1, 0, 1),
        (70, -2, 33),
        (33, 5, 70),
        (4, 9, 5),
        (4, -9, 5),
    ]:
        got = getattr(js, f"{side}_indices")(n, k, m, implementation=implementation)
        np.testing.assert_array_equal(got, getattr(np, f"{side}_indices")(n, k, m))


@pytest.mark.parametrize(("n", "x64"), [(65_535, False), (3_037_000_499, True)])
def test_the_largest_triangles_are_exact_at_the_ends_of_rows(n, x64):
    rows = [1, n - 1, *np.random.default_rng(0).integers(1, n, 5000).tolist()]
    index = np.array([math.comb(row + 1, 2) + step for row in rows for step in (-1, 0, row)])
    entries = np.array([e for row in rows for e in ((row - 1, row - 1), (row, 0), (row, row))]).T
    with jax.enable_x64(x64):
        np.testing.assert_array_equal(js.tril_unravel(index, n), entries)
        mirrored = js.triu_unravel(math.comb(n + 1, 2) - 1 - index, n)
    np.testing.assert_array_equal(mirrored, n - 1 - entries)


@sides
@pytest.mark.parametrize(
    ("n", "k", "m"),
    [(536870901, 0, 1), (1, 0, 536870901), (268435455, 1, 2), (2, 1, 268435455)],
)
def test_thin_matrices_take_no_memory_beyond_their_results(side, n, k, m):
    indices = jax.jit(lambda: getattr(js, f"{side}_indices")(n, k, m))
    use = indices.lower().compile().memory_analysis()
    assert use.temp_size_in_bytes <= use.output_size_in_bytes


def test_indices_out_of_range():
    for index in itertools.chain([-1, 6, 2**70], np.array([-1, 6, 2**32 + 1])):
        assert js.tril_unravel(index, 3) == (-1, -1)
    assert js.triu_unravel(0, 3, 5) == (-1, -1)


def test_nothing_wraps():
    assert js.tril_indices(128, dtype=np.int8)[0].max() == 127
    with pytest.raises(ValueError, match="tril_indices: `dtype` int8 cannot hold 128"):
        js.tril_indices(129, dtype=np.int8)
    with pytest.raises(ValueError, match="triu_indices: `m` must not be negative"):
        js.triu_indices(1, 0, -1)
    with pytest.raises(ValueError, match="x64"):
        js.tril_unravel(0, 65_536)
    with jax.enable_x64(True), pytest.raises(ValueError, match="x64"):
        js.tril_unravel(0, 2**32)
    with pytest.raises(TypeError, match="tril_unravel: `index`"):
        js.tril_unravel(0.5, 3)
