"""An entry for everything elementwise that the package exports, catalogued or not."""

import dataclasses

import jaxspecial as js
from tests.catalogue import ENTRIES
from tests.entry import Entry

NOT_ELEMENTWISE = {
    "kaiser_window",
    "multinomial",
    "multinomial_search",
    "stats.dirichlet_multinomial.logpmf",
    "stats.dirichlet_multinomial.pmf",
    *(f"{side}_{kind}" for side in ("tril", "triu") for kind in ("indices", "unravel")),
}


def public_names():
    yield from (name for name in js.__all__ if name != "stats")
    for name in js.stats.__all__:
        methods = (m for m in dir(getattr(js.stats, name)) if not m.startswith("_"))
        yield from (f"stats.{name}.{method}" for method in methods)


def _like_its_density(name):
    family, method = name.rsplit(".", 1)
    density = next(entry for entry in ENTRIES if entry.name.startswith(f"{family}.logp"))
    first = (0.05, 0.95) if method in ("ppf", "isf") else density.typical[0]
    typical = (first, *density.typical[1:])
    return dataclasses.replace(density, name=name, typical=typical, heavy=True, leading=False)


_CATALOGUED = {entry.name for entry in ENTRIES} | NOT_ELEMENTWISE
ELEMENTWISE = [
    *ENTRIES,
    Entry("complex_divide", None, ((1, 2), (1, 2)), ()),
    Entry("complex_abs", None, ((1, 2),), ()),
    *(_like_its_density(n) for n in public_names() if "." in n and n not in _CATALOGUED),
]
