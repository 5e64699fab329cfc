"""The truth that `python -m tools.truth` stores, so that tests need no multiprecision library."""

import functools
import itertools
import math
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from catalogue.differences import Truth
from catalogue.entry import ANY_NUMBER, Entry

FOLDER = Path(__file__).with_name("truth")
DTYPES = np.float32, np.float64
POINTS = 200
# A point whose value is out of range is drawn again, so many times at most.
_TRIES = 12
_PARTS_OF_AN_ULP, _PARTS_OF_AN_OCTAVE = 32, 16

# By file name, what makes each array that a test stores for itself.
OTHERS: dict[str, Callable[[Any], Any]] = {}


class Table(NamedTuple):
    """A row for each point, and a column for each of `Entry.derivatives`.

    The truth is `nearest`, or NaN where it is not scored, plus `excess` parts of an ulp.
    """

    points: np.ndarray
    region: np.ndarray
    nearest: np.ndarray
    excess: np.ndarray
    octaves_of_condition: np.ndarray

    @property
    def condition(self) -> np.ndarray:
        return 2 ** (self.octaves_of_condition / _PARTS_OF_AN_OCTAVE)

    def ulps(self, got: np.ndarray, column: int) -> np.ndarray:
        """The errors in one column: infinite for a NaN, and 0 where nothing is scored."""
        nearest, excess = self.nearest[:, column], self.excess[:, column] / _PARTS_OF_AN_ULP
        with np.errstate(all="ignore"):
            error = abs((got.astype(float) - nearest) / np.spacing(abs(nearest)) - excess)
        return np.where(np.isnan(nearest), 0, np.where(np.isnan(error), math.inf, error))


def table(entry: Entry, dtype: Any) -> Table:
    arrays = load(str(entry))
    return Table(*(arrays[f"{dtype.__name__} {field}"] for field in Table._fields))


def rulings(entry: Entry, dtype: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """At `special_points`: where the referee rules, where any number will do, and its values."""
    arrays = load(str(entry))
    return tuple(arrays[f"{dtype.__name__} {part}"] for part in ("ruled", "free", "ruling"))


def stored(make: Callable[[Any], Any]) -> Callable[[Any], np.ndarray]:
    """Decorates a test module's `make(dtype)`, so that a call gives the array that it once made."""
    name = f"{make.__module__.split('.')[-1]}.{make.__name__}"
    OTHERS[name] = make
    return lambda dtype: load(name)[dtype.__name__]


def load(name: str) -> dict[str, np.ndarray]:
    with np.load(path(name)) as arrays:
        return dict(arrays)


def path(name: str) -> Path:
    return FOLDER / f"{name.translate(str.maketrans('(=', '--', ', )'))}.npz"


def special_points(arity: int, dtype: Any) -> np.ndarray:
    sizes = [0.0, np.finfo(dtype).tiny, 0.5, 1.0, 1.5, 2.0, 3.0, np.finfo(dtype).max, math.inf]
    values = [*sizes, *(-size for size in sizes), math.nan]
    return np.array(list(itertools.product(values, repeat=arity)), dtype)


def computed(entry: Entry, dtype: Any) -> dict[str, np.ndarray]:
    """All that is stored of an entry in one precision."""
    rows = [(point, i, *row(entry, truth, i, dtype)) for i, point, truth in _points(entry, dtype)]
    kinds = dtype, np.uint8, dtype, np.int8, np.int16
    arrays = Table(*map(np.array, zip(*rows, strict=True), kinds))._asdict()
    if entry.referee:
        points = special_points(len(entry.typical), dtype).tolist()
        said = [math.nan if any(map(math.isnan, p)) else entry.referee(*p) for p in points]
        arrays["ruled"] = np.array([s is not None and s is not ANY_NUMBER for s in said])
        arrays["free"] = np.array([s is ANY_NUMBER for s in said])
        arrays["ruling"] = np.array([0 if s is None or s is ANY_NUMBER else float(s) for s in said])
    return {f"{dtype.__name__} {name}": np.asfortranarray(a) for name, a in arrays.items()}


def row(entry: Entry, truth: Truth, region: int, dtype: Any) -> list[tuple[Any, ...]]:
    """`nearest`, `excess` and `octaves_of_condition` at one point."""

    def cell(derivative: tuple[int, ...]) -> tuple[Any, int, int]:
        own = entry.all_regions[region]
        scored = len(derivative) <= min(own.order, 1 if set(derivative) & set(own.once) else 2)
        if not (scored and (true := truth.derivative(derivative)).is_finite()):
            return math.nan, 0, 0
        nearest = dtype(float(true))
        excess = float((true - float(nearest)) / float(np.spacing(abs(nearest))))
        octaves = math.log2(min(truth.condition(derivative, entry.continuous), 1e300))
        return nearest, round(excess * _PARTS_OF_AN_ULP), round(octaves * _PARTS_OF_AN_OCTAVE)

    return list(zip(*map(cell, entry.derivatives(entry.order)), strict=True))


def _points(entry: Entry, dtype: Any) -> Iterator[tuple[int, tuple, Truth]]:
    """Those of each region at which the value is in the normal range."""
    count, tiny = POINTS // len(entry.all_regions), np.finfo(dtype).tiny
    for index, region in enumerate(entry.all_regions):
        rng = np.random.default_rng(zlib.crc32(f"{entry} {region.label} {dtype.__name__}".encode()))
        with np.errstate(over="ignore", under="ignore"):
            drawn = np.array(region.draw(rng, _TRIES * count)).astype(dtype).T
        drawn = drawn[(np.isfinite(drawn) & ((drawn == 0) | (abs(drawn) >= tiny))).all(1)]
        truth_at = functools.partial(Truth, entry.exact, dtype=dtype)
        found = ((index, point, truth_at(point)) for point in dict.fromkeys(map(tuple, drawn)))
        yield from itertools.islice((f for f in found if f[2].derivative().is_finite()), count)
