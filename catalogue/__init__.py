"""Every public function with its truth, its regions and its bounds.

The stored truth, the tests, the benchmarks and the manual's reference and tables follow from it.
"""

from catalogue import (
    applied_laws,
    bessel,
    combined_laws,
    cylinder,
    elementary,
    elliptic,
    erf,
    gamma,
    hard_tails,
    hypergeometric,
    incomplete,
    integrals,
    others,
    physics,
    plain_laws,
    polynomials,
    small_names,
    stats,
    stats_others,
    summaries,
    vector_laws,
)

_OF_STATS = (
    stats,
    stats_others,
    plain_laws,
    applied_laws,
    hard_tails,
    summaries,
    combined_laws,
    vector_laws,
)
DISTRIBUTIONS = [family for part in _OF_STATS for family in part.FAMILIES]
_PARTS = (
    gamma,
    erf,
    integrals,
    bessel,
    cylinder,
    incomplete,
    elliptic,
    polynomials,
    hypergeometric,
    physics,
    elementary,
    small_names,
    others,
)
SPECIAL = [family for part in _PARTS for family in part.FAMILIES]
SPECIAL.insert(SPECIAL.index(incomplete.FAMILIES[-1]) + 1, hard_tails.SPECIAL)
SAMPLERS = others.SAMPLERS
FAMILIES = SPECIAL + DISTRIBUTIONS + SAMPLERS
ENTRIES = [entry for family in FAMILIES for entry in family.entries]
HOLOMORPHIC = [entry for family in FAMILIES for entry in family.holomorphic]
HANDED_ON = [name for family in FAMILIES for name in family.handed_on]
BY_LABEL = {str(entry): entry for entry in ENTRIES}
