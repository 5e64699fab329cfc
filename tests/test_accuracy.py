"""Values, gradients and Hessians of every catalogued function, against mpmath."""

import pytest

from tests.catalogue import ENTRIES
from tests.truth import measure

HEAVY = [entry for entry in ENTRIES if entry.heavy]


def check(entry, dtype, points, order):
    scores = list(measure(entry, dtype, points, order=min(order, entry.order), within_bounds=True))
    assert len(scores) >= points / 2
    assert not [
        f"{region.label}, derivative in {arguments}: {error:.3g} > {bound} at {point}"
        for region, arguments, error, bound, point in scores
        if not error <= bound
    ]


@pytest.mark.parametrize("entry", ENTRIES, ids=str)
def test_errors_are_within_bounds(entry, dtype):
    check(entry, dtype, points=8, order=0 if entry.heavy else 2)


@pytest.mark.usefixtures("uncompiled")
@pytest.mark.parametrize("entry", HEAVY, ids=str)
def test_heavy_derivatives_are_within_bounds(entry, dtype, thorough):
    if not (thorough or entry.leading):
        pytest.skip("needs --thorough")
    check(entry, dtype, points=8 if thorough else 3, order=2 if thorough else 1)
