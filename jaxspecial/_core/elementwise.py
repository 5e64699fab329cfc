"""The decorator that gives every public function its promotion, broadcasting and `jit`."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

_REAL = tuple(map(np.dtype, (jnp.float16, jnp.bfloat16, jnp.float32, jnp.float64)))


@jax.tree_util.register_static
@dataclass(frozen=True)
class _Static:
    value: int


def elementwise(
    *, allow_complex: bool = False, static: tuple[str, ...] = (), name: str = ""
) -> Callable[[Callable[..., Array]], Callable[..., Array]]:
    """Makes a public function of a body that sees float32 or float64 arrays of one shape.

    Args:
        allow_complex: Complex arguments reach the body, at the precision of the rest.
        static: These arguments reach the body as they are when they are concrete integers.
            `None` always does.
        name: What errors call the function, if not by the body's name.
    """

    def decorate(body: Callable[..., Array]) -> Callable[..., Array]:
        signature = inspect.signature(body)
        function = name or body.__name__

        @jax.jit
        @functools.wraps(body)
        def compiled(*args: Any, **kwargs: Any) -> Array:
            given = signature.bind(*args, **kwargs)
            given.apply_defaults()
            fixed = {k: v.value for k, v in given.arguments.items() if isinstance(v, _Static)}
            arrays = {
                k: _checked(function, k, v, allow_complex)
                for k, v in given.arguments.items()
                if k not in fixed and not (v is None and signature.parameters[k].default is None)
            }
            dtype, weak = _result_type(list(arrays.values()))
            working = _broadcast([_at_working_precision(a, dtype) for a in arrays.values()])
            given.arguments.update(fixed, **dict(zip(arrays, working, strict=True)))
            return _as_result(body(*given.args, **given.kwargs), dtype, weak)

        def traceable(parameter: str, value: Any) -> Any:
            if parameter in static and isinstance(value, int | np.integer):
                return _Static(int(value))
            return _without_wide_integers(value)

        @functools.wraps(body)
        def public(*args: Any, **kwargs: Any) -> Array:
            if len(args) > len(signature.parameters):
                raise TypeError(f"{function} takes {len(signature.parameters)} arguments at most")
            return compiled(
                *map(traceable, signature.parameters, args),
                **{k: traceable(k, v) for k, v in kwargs.items()},
            )

        return public

    return decorate


def _without_wide_integers(value: Any) -> Any:
    """Without x64, `jit` would refuse a Python integer past 32 bits and wrap a NumPy one."""
    if isinstance(value, int):
        return float(value)
    if isinstance(value, np.ndarray | np.integer) and value.dtype.kind in "iu":
        narrowed = value.astype(jax.dtypes.canonicalize_dtype(value.dtype))
        return narrowed if np.array_equal(narrowed, value) else value.astype(float)
    return value


def _checked(function: str, argument: str, value: Any, allow_complex: bool) -> Array:
    if not isinstance(value, Array | np.ndarray | np.generic | int | float):
        kind = type(value).__name__
        raise TypeError(f"{function}: `{argument}` must be an array or a scalar, not {kind}")
    array = jnp.asarray(value)
    whole = jnp.issubdtype(array.dtype, jnp.integer) or array.dtype == bool
    if not (whole or array.dtype in _REAL or (allow_complex and jnp.iscomplexobj(array))):
        kinds = "float16, bfloat16, float32, float64" + ", complex" * allow_complex
        raise TypeError(f"{function}: `{argument}` must be {kinds} or integer, not {array.dtype}")
    return array


def _result_type(arrays: list[Array]) -> tuple[np.dtype, bool]:
    """The real dtype of the result, and whether it is weak."""
    inexact = [a for a in arrays if jnp.issubdtype(a.dtype, jnp.inexact)]
    strong = [jnp.finfo(a.dtype).dtype for a in inexact if not a.weak_type]
    return jnp.result_type(float, *strong), all(a.weak_type for a in inexact or arrays)


def _at_working_precision(array: Array, dtype: np.dtype) -> Array:
    single, double = (np.complex64, np.complex128) if jnp.iscomplexobj(array) else _REAL[2:]
    return lax.convert_element_type(array, double if dtype == np.float64 else single)


def _broadcast(arrays: list[Array]) -> list[Array]:
    """To one shape, sharding and set of `shard_map` axes, which loop carries need."""
    everywhere = functools.reduce(
        jnp.logical_and, jnp.broadcast_arrays(*(jnp.ones_like(a, bool) for a in arrays))
    )
    return arrays if len(arrays) == 1 else [jnp.where(everywhere, a, 0) for a in arrays]


def _as_result(value: Array, dtype: np.dtype, weak: bool) -> Array:
    dtype = value.dtype if jnp.iscomplexobj(value) else dtype
    return lax.convert_element_type_p.bind(value, new_dtype=dtype, weak_type=weak, sharding=None)
