"""Values, gradients and Hessians of every catalogued function, against mpmath."""

import pytest

from tests.catalogue import ENTRIES
from tests.truth import measure

POINTS_PER_REGION = 10


@pytest.mark.parametrize("entry", ENTRIES, ids=str)
def test_errors_are_within_bounds(entry, dtype):
    scores = list(measure(entry, dtype, POINTS_PER_REGION, within_bounds=True))
    assert len(scores) >= POINTS_PER_REGION / 2
    assert not [
        f"{region.label}, derivative in {arguments}: {error:.3g} > {bound} at {point}"
        for region, arguments, error, bound, point in scores
        if not error <= bound
    ]
