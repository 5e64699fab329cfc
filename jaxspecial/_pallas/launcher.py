"""Runs one kernel body on Triton, in Pallas's interpreter, or as plain XLA.

A body takes its `Lanes` and one `load(index)` for each table, and returns a tuple of
arrays shaped like the positions. Tables are `(*batch, width)`, where batch axes of size 1
broadcast; a lane loads from its own row. The results are `(*batch, size)`.
"""

import functools
import importlib.util
import math
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.typing import DTypeLike

Implementation = Literal["pallas", "xla"] | None
Load = Callable[[Array], Array]
Body = Callable[..., tuple[Array, ...]]

_TRITON_BLOCK = 1024


class Lanes(NamedTuple):
    """`keep` makes XLA take a value as it is, and neither fold it nor store a step before it."""

    position: Array
    keep: Callable[[Array], Array]


def check_implementation(function: str, implementation: Implementation, *arrays: Array) -> None:
    if implementation not in (None, "pallas", "xla"):
        raise ValueError(
            f'{function}: `implementation` must be "pallas", "xla" or None, not {implementation!r}'
        )
    if implementation != "pallas":
        return
    refusal = f'{function}: `implementation` "pallas" cannot run'
    if _on_a_mesh(arrays):
        raise ValueError(f'{refusal} under shard_map or on sharded arrays; use "xla"')
    if jax.default_backend() not in ("cpu", "gpu" if _has_triton() else "cpu"):
        raise ValueError(
            f"{refusal} on {jax.default_backend()} with jax {jax.__version__}: it needs a CPU, "
            "or CUDA and Pallas's Triton backend (pip install 'jaxspecial[triton]')"
        )


def launch(
    body: Body,
    size: int,
    tables: Sequence[Array],
    dtypes: Sequence[DTypeLike],
    implementation: Implementation,
) -> tuple[Array, ...]:
    """`dtypes` are those of the body's results."""
    if implementation == "xla" or _on_a_mesh(tables):
        return _plain(body, size, *tables)

    def on_platform(*tables: Array) -> tuple[Array, ...]:
        shape = (*_batch(tables), size)
        plain = functools.partial(_plain, body, size)
        if not math.prod(shape):
            return tuple(jnp.zeros(shape, dtype) for dtype in dtypes)
        results = tuple(jax.ShapeDtypeStruct(shape, dtype) for dtype in dtypes)
        ways: dict[str, Any] = {"cpu": functools.partial(_interpreted, plain, results)}
        if _has_triton():
            ways["cuda"] = functools.partial(_triton, body, results)
        default = None if implementation == "pallas" else plain
        return lax.platform_dependent(*tables, default=default, **ways)

    folding = jax.custom_batching.custom_vmap(on_platform)

    @folding.def_vmap
    def fold(_: int, batched: Sequence[bool], *tables: Array) -> tuple[Any, Any]:
        grown = (table if b else table[None] for table, b in zip(tables, batched, strict=True))
        return folding(*grown), (True,) * len(dtypes)

    return folding(*tables)


def _has_triton() -> bool:
    return importlib.util.find_spec("jax.experimental.pallas.triton") is not None


def _on_a_mesh(arrays: Sequence[Array]) -> bool:
    meshes = [jax.sharding.get_abstract_mesh(), *(jax.typeof(a).sharding.mesh for a in arrays)]
    return not all(mesh.empty for mesh in meshes)


def _batch(tables: Sequence[Any]) -> tuple[int, ...]:
    return np.broadcast_shapes(*(table.shape[:-1] for table in tables))


def _index_type(count: int) -> type:
    return np.int32 if count <= np.iinfo(np.int32).max else np.int64


def _plain(body: Body, size: int, *tables: Array) -> tuple[Array, ...]:
    shape = (*_batch(tables), size)
    position = lax.broadcasted_iota(_index_type(size), shape, len(shape) - 1)

    def load(table: Array, index: Array) -> Array:
        if index is position and table.shape[-1] == size:
            return jnp.broadcast_to(table, shape) if table.shape != shape else table
        gather = jnp.vectorize(
            lambda row, i: row.at[i].get(mode="promise_in_bounds", wrap_negative_indices=False),
            signature="(k),(s)->(s)",
        )
        return gather(table, index)

    return body(
        Lanes(position, lax.optimization_barrier),
        *(functools.partial(load, table) for table in tables),
    )


def _interpreted(plain: Body, results: tuple[Any, ...], *tables: Array) -> tuple[Array, ...]:
    """One block: the interpreter's cost is the number of steps times the size of the input."""
    # Imported here, as it would triple the time that importing the package takes.
    from jax.experimental import pallas

    def kernel(*refs: Any) -> None:
        values = plain(*(ref[...] for ref in refs[: len(tables)]))
        for ref, value in zip(refs[len(tables) :], values, strict=True):
            ref[...] = value

    return pallas.pallas_call(kernel, results, interpret=True)(*tables)


def _triton(body: Body, results: tuple[Any, ...], *tables: Array) -> tuple[Array, ...]:
    from jax.experimental import pallas

    triton = importlib.import_module("jax.experimental.pallas.triton")
    *batch, size = results[0].shape
    lanes = math.prod(results[0].shape)
    index_type = _index_type(max([lanes + _TRITON_BLOCK, *(table.size for table in tables)]))

    def kernel(*refs: Any) -> None:
        first = pallas.program_id(0).astype(index_type) * _TRITON_BLOCK
        lane = first + lax.iota(np.int32, _TRITON_BLOCK).astype(index_type)
        inside = lane < lanes

        def load(ref: Any, shape: tuple[int, ...], index: Array) -> Array:
            index = index.astype(index_type)
            for axis in (axis for axis in range(len(batch)) if shape[axis] > 1):
                along = lax.div(lane, index_type(math.prod(batch[axis + 1 :]) * size))
                index += lax.rem(along, index_type(batch[axis])) * math.prod(shape[axis + 1 :])
            return triton.load(ref.at[index], mask=inside, other=0)

        loads = (functools.partial(load, r, t.shape) for r, t in zip(refs, tables, strict=False))
        position = lax.rem(lane, index_type(size)) if batch else lane
        values = body(Lanes(position, lambda value: value), *loads)
        for ref, value in zip(refs[len(tables) :], values, strict=True):
            triton.store(ref.at[pallas.ds(first, _TRITON_BLOCK)], value, mask=inside)

    flat = pallas.pallas_call(
        kernel,
        tuple(jax.ShapeDtypeStruct((lanes,), result.dtype) for result in results),
        grid=(pallas.cdiv(lanes, _TRITON_BLOCK),),
        compiler_params=triton.CompilerParams(),
    )(*(table.ravel() for table in tables))
    return tuple(values.reshape(results[0].shape) for values in flat)
