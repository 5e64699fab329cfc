"""Every public elementwise function with its truth, its regions and its bounds.

Each module here lists one family's `ENTRIES`. The contract and accuracy tests, the benchmarks and
the manual's figures all read them.
"""

import importlib
import pkgutil

ENTRIES = [
    entry
    for module in pkgutil.iter_modules(__path__)
    for entry in importlib.import_module(f"{__name__}.{module.name}").ENTRIES
]
