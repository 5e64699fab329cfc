"""What the catalogue says of one function."""

import functools
import itertools
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

import jaxspecial
from catalogue.draws import Draw, independent, steps
from catalogue.misses import Derivative, Miss

Range = tuple[float, float]
# A referee's ruling where any result but NaN will do.
ANY_NUMBER = object()


@dataclass(frozen=True)
class Region:
    """`bound` is the value's worst error in ulps, over the condition number if `conditioned`.

    Up to `order`, first derivatives get twice the bound and second ones eight times, conditioned.
    No second derivative is scored in the arguments that are `once`.
    """

    label: str
    draw: Draw
    bound: float
    conditioned: bool = True
    order: int = 2
    once: tuple[int, ...] = ()


@dataclass(frozen=True)
class Entry:
    """A function of real arrays.

    name: The path from `jaxspecial`, such as "stats.poisson.logpmf".
    exact: The function in Arb's balls.
    typical: A range for each argument, inside the domain.
    counts: Positions of whole-number arguments, which are not differentiated.
    bind: Turns the public function, or a peer's, into one of the array arguments alone.
    variant: Tells apart entries of one name, such as "n=2".
    timed: If it is benchmarked, a range for each argument.
    referee: If it is compared with SciPy at special values, this rules where SciPy is wrong.
    elementwise: Whether the public function keeps the contract of elementwise functions.
    """

    name: str
    exact: Callable[..., Any]
    typical: tuple[Range, ...]
    regions: tuple[Region, ...]
    counts: tuple[int, ...] = ()
    bind: Callable[[Any], Any] = lambda function: function
    variant: str = ""
    order: int = 2
    misses: tuple[Miss, ...] = ()
    timed: tuple[Range, ...] = ()
    referee: Callable[..., Any] | None = None
    elementwise: bool = True

    def __str__(self) -> str:
        return f"{self.name}({self.variant})" if self.variant else self.name

    @functools.cached_property
    def function(self) -> Callable[..., Any]:
        return self.bind(operator.attrgetter(self.name)(jaxspecial))

    @property
    def scipy_path(self) -> str:
        """From `scipy` or `jax.scipy`, where they have the function."""
        return self.name if "." in self.name else f"special.{self.name}"

    @property
    def continuous(self) -> tuple[int, ...]:
        return tuple(i for i in range(len(self.typical)) if i not in self.counts)

    @property
    def all_regions(self) -> tuple[Region, ...]:
        """With one of round arguments, which selects test for and random points never hit."""
        draws = (
            steps(low, high, 1 if i in self.counts else 0.5 if high - low > 2 else 0.125)
            for i, (low, high) in enumerate(self.typical)
        )
        first = self.regions[0]
        return *self.regions, Region("round", independent(*draws), first.bound, first.conditioned)

    def derivatives(self, order: int) -> list[Derivative]:
        """Each up to that order once, as a rising tuple."""
        choose = functools.partial(itertools.combinations_with_replacement, self.continuous)
        return [derivative for k in range(order + 1) for derivative in choose(k)]

    def sample(self, shape: Any, dtype: Any = np.float32, ranges: Sequence[Range] = ()) -> list:
        rng = np.random.default_rng(0)
        draws = [rng.uniform(low, high, shape) for low, high in ranges or self.typical]
        return [(np.round(d) if i in self.counts else d).astype(dtype) for i, d in enumerate(draws)]


@dataclass(frozen=True)
class Holomorphic:
    """A function of one complex array, which follows any `leading` arguments.

    Its bound is conditioned, in ulps of the whole number. Of several results, one is checked.
    """

    name: str
    exact: Callable[..., Any]
    bound: float
    draws: tuple[Draw, ...]
    keywords: tuple[tuple[str, float], ...] = ()
    leading: tuple[float, ...] = ()
    result: int | None = None

    def __str__(self) -> str:
        return "-".join([self.name, "complex", *(f"{k}={value}" for k, value in self.keywords)])

    @functools.cached_property
    def function(self) -> Callable[..., Any]:
        return self.of(jaxspecial)

    def of(self, library: Any) -> Callable[..., Any]:
        whole = functools.partial(getattr(library, self.name), *self.leading, **dict(self.keywords))
        return whole if self.result is None else one_result(self.result)(whole)


@dataclass(frozen=True)
class Family:
    """A section of the reference. `others` have tests of their own, and JAX's own need none."""

    title: str
    entries: Sequence[Entry] = ()
    others: Sequence[str] = ()
    holomorphic: Sequence[Holomorphic] = ()
    handed_on: Sequence[str] = ()

    @property
    def names(self) -> Iterator[str]:
        """Of the functions that are written here."""
        listed = (entry.name for entries in (self.entries, self.holomorphic) for entry in entries)
        return iter(dict.fromkeys([*listed, *self.others]))


def one_result(index: int) -> Callable[[Any], Any]:
    """The `bind` of a function with several results."""
    return lambda function: lambda *args: function(*args)[index]


def agrees(*point: float) -> None:
    """The referee of a function whose special values are all SciPy's."""
