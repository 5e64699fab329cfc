"""What all distributions share: public methods with their own keyword names."""

import inspect
from collections.abc import Callable

import jax.numpy as jnp
from jax import Array

from jaxspecial._core.elementwise import elementwise
from jaxspecial._core.limits import undefined
from jaxspecial._incomplete.tail import LOWER, UPPER

Method = Callable[..., Array]


class Distribution:
    _name: str
    _shapes: tuple[str, ...]
    _defaults: tuple[tuple[str, float], ...]
    _is_valid: Method

    def __repr__(self) -> str:
        return f"jaxspecial.stats.{self._name}"

    def _or_nan(self, value: Array, x: Array, *shapes: Array) -> Array:
        return jnp.where(self._is_valid(*shapes) & ~jnp.isnan(x), value, undefined(x, *shapes))

    def _method(self, name: str, first: str, kernel: Method) -> Method:
        def body(*args: Array) -> Array:
            return kernel(*args)

        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        required = [inspect.Parameter(p, kind) for p in (first, *self._shapes)]
        optional = [inspect.Parameter(p, kind, default=value) for p, value in self._defaults]
        body.__signature__ = inspect.Signature(required + optional)  # type: ignore[attr-defined]
        body.__name__, body.__qualname__, body.__doc__ = name, f"{self._name}.{name}", self.__doc__
        return elementwise(name=f"stats.{self._name}.{name}")(body)


class WithTails(Distribution):
    def _add_tails(self, first: str, kernel_for: Callable[[int, bool], Method]) -> None:
        self.cdf = self._method("cdf", first, kernel_for(LOWER, False))
        self.sf = self._method("sf", first, kernel_for(UPPER, False))
        self.logcdf = self._method("logcdf", first, kernel_for(LOWER, True))
        self.logsf = self._method("logsf", first, kernel_for(UPPER, True))


def certainty(is_one: Array, like: Array, log: bool) -> Array:
    """A probability of 1 or 0, or its logarithm."""
    return jnp.where(is_one, 0.0 if log else 1.0, jnp.full_like(like, -jnp.inf if log else 0))
