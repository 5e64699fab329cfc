"""The decorator that gives every public function its conversions, its errors and `jit`."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jaxspecial._core.arguments import as_array, concrete_integer, would_wrap
from jaxspecial._core.counts import Count
from jaxspecial._xla.arithmetic import as_on_cpu, without_subnormals

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")
# An `ArrayLike` to its caller, which a body passes on as the array that it has become.
Converted = Any
_FLOATS = tuple(map(np.dtype, (jnp.float16, jnp.bfloat16, jnp.float32, jnp.float64)))


@jax.tree_util.register_static
@dataclass(frozen=True)
class _Static:
    value: int


def elementwise(
    about: str = "",
    *,
    name: str = "",
    allow_complex: bool | tuple[str, ...] = False,
    concrete: tuple[str, ...] = (),
    static: tuple[str, ...] = (),
    counts: tuple[str, ...] = (),
    rows: tuple[str, ...] = (),
    reads_bits: bool = True,
) -> Callable[[Callable[Parameters, Result]], Callable[Parameters, Result]]:
    """Makes a public function of a body that sees float32 or float64 arrays.

    They broadcast together, but each keeps its own size; a default stays a Python number. The
    result is an array or a tuple of them.

    Args:
        about: Help that several functions share. It goes before the docstring's example.
        name: What errors call it, if that is not the body's name.
        allow_complex: These, or all, may reach the body as complex, at the precision of the rest.
        concrete: These must be whole numbers that are not traced, and reach the body as `int`.
        static: These reach the body as `int` when they are Python's or NumPy's integers.
        counts: These reach the body as a `Count`.
        rows: These end in one more axis, of one length, and the rest gain one of length 1.
        reads_bits: Without it, a short formula is spared the flush of subnormals on the CPU.
    """

    def decorate(body: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
        signature, (package, _, module) = inspect.signature(body), body.__module__.rpartition(".")
        own_name = f"stats.{module}.{body.__name__}" if "stats" in package else body.__name__
        function = name or own_name
        flush = without_subnormals if reads_bits else as_on_cpu
        optional = {k for k, parameter in signature.parameters.items() if parameter.default is None}

        def checked(name: str, value: Any) -> Array | np.ndarray:
            array = as_array(
                function, name, value, allow_complex is True or name in (allow_complex or ())
            )
            if (
                jnp.issubdtype(array.dtype, jnp.inexact)
                and jnp.finfo(array.dtype).dtype not in _FLOATS
            ):
                kinds = "float16, bfloat16, float32 or float64"
                raise TypeError(f"{function}: `{name}` must be of {kinds}, not {array.dtype}")
            return array

        def traceable(name: str, value: Any) -> Any:
            if value is None and name in optional:
                return value
            if name in concrete:
                return _Static(concrete_integer(function, name, value, TypeError))
            if isinstance(value, (float, Array, complex)):
                return value
            if name in static and isinstance(value, int | np.integer):
                return _Static(int(value))
            # A Python integer stays weak, unless it is a count that a float would round.
            if isinstance(value, int) and abs(value) < (2**24 if name in counts else 2**1023):
                return float(value)
            array = checked(name, value)
            return Count.of_wide(np.asarray(array)) if would_wrap(array) else array

        @jax.jit
        @functools.wraps(body)
        def compiled(*args: Any, **kwargs: Any) -> Result:
            try:
                given = signature.bind(*args, **kwargs)
            except TypeError as error:
                raise TypeError(f"{function}: {error}") from None
            fixed = {k: v.value for k, v in given.arguments.items() if isinstance(v, _Static)}
            arrays = {
                k: v if isinstance(v, Count) else checked(k, jnp.asarray(v))
                for k, v in given.arguments.items()
                if k not in fixed and v is not None
            }
            dtype, weak = _result_type([a for a in arrays.values() if not isinstance(a, Count)])
            working = {k: _working(a, dtype, k in counts, flush) for k, a in arrays.items()}
            given.arguments.update(fixed, **_aligned(function, working, rows))
            # A region that is not chosen may hold NaN, so only the result is of interest.
            with jax.debug_nans(False), jax.debug_infs(False):
                result = body(*given.args, **given.kwargs)
            return jax.tree.map(lambda part: _as_result(part, dtype, weak), result)

        @functools.wraps(body)
        def public(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
            if len(args) > len(signature.parameters):
                raise TypeError(f"{function}: too many positional arguments")
            return compiled(
                *map(traceable, signature.parameters, args),
                **{k: traceable(k, v) for k, v in kwargs.items()},
            )

        summary, prompt, example = (inspect.getdoc(body) or "").partition(">>>")
        public.__doc__ = summary + f"{inspect.cleandoc(about)}\n\n".lstrip() + prompt + example
        return public

    return decorate


def on_whole_arrays(*static: str) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """For the body of a public function that is not elementwise, and checks its own arguments."""
    return functools.partial(jax.jit, static_argnames=static)


def _result_type(arrays: list[Any]) -> tuple[np.dtype, bool]:
    """The real dtype of the result, and whether it is weak."""
    inexact = [a for a in arrays if jnp.issubdtype(a.dtype, jnp.inexact)]
    strong = [jnp.finfo(a.dtype).dtype for a in inexact if not a.weak_type]
    weak = bool(arrays) and all(a.weak_type for a in inexact or arrays)
    return jnp.result_type(float, *strong), weak


def _working(array: Any, result: np.dtype, is_count: bool, flush: Callable) -> Array | Count:
    if isinstance(array, Count):
        return array if is_count else array.value
    dtype = np.dtype(np.float64 if result == np.float64 else np.float32)
    if jnp.iscomplexobj(array):
        return lax.convert_element_type(array, np.result_type(dtype, 1j))
    if jnp.issubdtype(array.dtype, jnp.floating):
        array = flush(lax.convert_element_type(array, dtype))
    elif not is_count:
        array = array.astype(dtype)
    return Count.of(array, dtype) if is_count else array


def _aligned(function: str, arrays: dict[str, Any], rows: tuple[str, ...]) -> dict[str, Any]:
    """With leading axes of length 1, so that all but scalars have one rank."""
    shapes = {k: jax.tree.leaves(array)[0].shape for k, array in arrays.items()}
    lengths = {shapes[k][-1] if shapes[k] else 0 for k in rows}
    if len(lengths) > 1 or 0 in lengths:
        named = " and ".join(f"`{k}`" for k in rows)
        raise ValueError(f"{function}: {named} must end in the same categories; shapes {shapes}")
    last = {k: (1,) if rows and k not in rows else () for k in arrays}
    try:
        rank = len(jnp.broadcast_shapes(*(shapes[k] + last[k] for k in arrays)))
    except (TypeError, ValueError):
        raise ValueError(f"{function}: the shapes {shapes} do not broadcast") from None

    def grown(x: Array, last: tuple[int, ...]) -> Array:
        new_axes = [*range(rank - x.ndim - len(last)), *[-1] * len(last)]
        return jnp.expand_dims(x, new_axes) if new_axes and x.ndim else x

    return {k: jax.tree.map(lambda x, k=k: grown(x, last[k]), a) for k, a in arrays.items()}


def _as_result(value: Array, dtype: np.dtype, weak: bool) -> Array:
    # `checkify` cannot see into a kernel, but finds a NaN in a product. XLA drops the product.
    dtype, value = (value.dtype, value) if jnp.iscomplexobj(value) else (dtype, value * 1)
    return lax.convert_element_type_p.bind(value, new_dtype=dtype, weak_type=weak, sharding=None)
