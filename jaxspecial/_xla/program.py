"""From a graph to operations on arrays, for one platform.

On the CPU, passes are as `schedule` has them, rare regions are skipped, and a long sum is a loop.
An accelerator would launch a kernel for each pass and turn, and wait for the host to skip anything.
So there all is written out, and left to XLA.
"""

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jaxspecial._graph.expansion import Expansion
from jaxspecial._graph.nodes import Kind, Node, Partial, Shape, argument, as_patch
from jaxspecial._graph.unrolling import Turn
from jaxspecial._xla import blocks, loops, passes
from jaxspecial._xla.schedule import Pass, Unit, scheduled

Values = dict[Node, Any]


class Target(NamedTuple):
    is_cpu: bool
    is_sharded: bool
    is_exported: bool


def evaluated(function: Any, wanted: Sequence[Partial], target: Target, *args: Any) -> list[Array]:
    values = {argument(i, arg.dtype, arg.shape): arg for i, arg in enumerate(args)}
    expansion = Expansion(skips=target.is_cpu)
    ends = [expansion.call(function, partial, tuple(values)) for partial in wanted]
    # Cut into blocks, a sharded array would be gathered.
    return _Program(expansion, target, target.is_cpu and not target.is_sharded).run(ends, values)


@dataclasses.dataclass(frozen=True)
class _Program:
    """The work within the open `scopes`, on all points or on one `block` of them."""

    expansion: Expansion
    target: Target
    may_take_blocks: bool
    block: blocks.Block | None = None
    scopes: frozenset[Node] = frozenset()

    def run(self, ends: Sequence[Node], known: Values) -> list[Array]:
        ends, values = (
            loops.written_out(self.expansion, ends, known, self.target.is_cpu),
            dict(known),
        )
        ends = ends if self.scopes else [*map(as_patch, ends)]
        work = scheduled(self.expansion, ends, values, self.scopes)
        if not (block := self.may_take_blocks and blocks.chosen(work, ends)):
            return self._emit(work, ends, values)
        self._emit([item for item in work if not block.divides_any(item.results)], (), values)
        work = [item for item in work if block.divides_any(item.results)]
        divided = [node for node in ends if block.divides_any([node])]
        inner = dataclasses.replace(self, may_take_blocks=False, block=block)
        results = block.in_turn(functools.partial(inner._emit, work, divided), values, divided)
        return self._emit([], ends, values | dict(zip(divided, results, strict=True)))

    def _emit(self, work: list[Pass | Unit], ends: Sequence[Node], values: Values) -> list[Array]:
        """It adds what it finds to `values`."""
        ways = {Kind.LOOP: self._loop, Kind.REGION: self._region, Kind.ON_AXES: self._on_axes}
        for item in work:
            way: Any = self._pass if isinstance(item, Pass) else ways[item.scope.kind]
            values.update(zip(item.results, way(item, values), strict=True))
        return [_array(node, values) for node in ends]

    def _pass(self, work: Pass, values: Values) -> list[Array]:
        # Flattened, a sharded array would be gathered.
        usual = passes.in_one_pass if self.target.is_sharded else passes.in_long_rows
        on_cpu = passes.portably if self.target.is_exported else usual
        return (on_cpu if self.target.is_cpu else passes.plainly)(work.results, values)

    def _region(self, unit: Unit, values: Values) -> list[Array]:
        region, holds = unit.scope, _array(unit.scope.inputs[0], values)
        inside = [n for n in unit.members if n.kind is Kind.INSIDE and n.scope is region]

        def patched(*elsewhere: Array) -> list[Array]:
            args = self._within(region).run([region.inputs[n.detail] for n in inside], values)
            known = values | dict(zip(inside, args, strict=True))
            inner = self._within(region, self.may_take_blocks)
            found = self._spread(
                inner.run([n.inputs[1] for n in unit.results], known), unit.results
            )
            return [
                jnp.where(jnp.broadcast_to(holds, old.shape), new, old)
                if node.otherwise and holds.shape
                else new
                for node, new, old in zip(unit.results, found, elsewhere, strict=True)
            ]

        elsewhere = [
            _array(node.otherwise, values) if node.otherwise else np.zeros((), node.dtype)
            for node in unit.results
        ]
        operands = self._spread(elsewhere, unit.results)
        return lax.cond(self._largest(holds), patched, lambda *same: [*same], *operands)

    def _loop(self, unit: Unit, values: Values) -> list[Array]:
        turn, detail = Turn.of(self.expansion, unit.scope, unit.members), unit.scope.detail
        state = self._spread([_array(node, values) for node in turn.starts], turn.variables)
        if detail.turns or detail.pending:
            state = self._while(unit.scope, turn, state, values)
        else:
            for count, rows in loops.strides(unit):
                state = self._scan(unit.scope, turn.times(count, unit.reads), rows, state, values)
        return [state[turn.place_of(node)] for node in unit.results]

    def _scan(self, loop: Node, turn: Turn, rows: Any, start: Any, values: Values) -> list[Array]:
        def body(state: list[Array], row: Any) -> tuple[list[Array], None]:
            return self._next(loop, turn, state, row, values), None

        columns = np.array(rows, loop.detail.row_dtype).reshape(-1, len(turn.row)).T
        return lax.scan(body, start, list(columns))[0]

    def _while(self, loop: Node, turn: Turn, start: list[Array], values: Values) -> list[Array]:
        detail, last = loop.detail, jnp.int32(len(loop.detail.rows))
        if detail.turns:
            last = self._largest(_array(self.expansion.in_turn(loop, detail.turns), values))

        def goes_on(carry: tuple[Array, list[Array]]) -> Array:
            number, state = carry
            if not detail.pending:
                return number <= last.astype(np.int32)
            known = values | dict(zip(turn.variables, state, strict=True))
            test = self.expansion.in_turn(loop, detail.pending)
            return (number <= last) & self._largest(*self._within(loop).run([test], known))

        def body(carry: tuple[Array, list[Array]]) -> tuple[Array, list[Array]]:
            number, state = carry
            row = [number.astype(detail.row_dtype)]
            return number + 1, self._next(loop, turn, state, row, values)

        return lax.while_loop(goes_on, body, (jnp.int32(1), start))[1]

    def _next(self, loop: Node, turn: Turn, state: Any, row: Any, values: Values) -> list[Array]:
        known = values | dict(zip((*turn.variables, *turn.row), (*state, *row), strict=True))
        return self._spread(self._within(loop).run(turn.steps, known), turn.variables)

    def _on_axes(self, unit: Unit, values: Values) -> list[Array]:
        """Mapped along each axis of the points, in the operands that have it."""
        operation, own_axes, types, rank = unit.scope.detail
        operands, points = [], []
        for node, own in zip(unit.scope.inputs, own_axes, strict=True):
            array = lax.broadcast_to_rank(_array(node, values), len(own) + rank)
            points.append(array.shape[len(own) :])
            kept = tuple(length for length in points[-1] if length != 1)
            operands.append(jnp.broadcast_to(array, own + points[-1]).reshape(own + kept))
        function: Any = functools.partial(_leaves, operation)
        for axis in reversed(range(rank)):
            pairs = zip(own_axes, points, strict=True)
            axes = [len(own) if shape[axis] != 1 else None for own, shape in pairs]
            if any(axis is not None for axis in axes):
                function = jax.vmap(function, tuple(axes), [len(own) for own, _ in types])
        results = function(*operands)
        return [results[node.detail].reshape(self._shape(node)) for node in unit.results]

    def _within(self, scope: Node, may_take_blocks: bool = False) -> "_Program":
        scopes = self.scopes | {scope}
        return dataclasses.replace(self, scopes=scopes, may_take_blocks=may_take_blocks)

    def _largest(self, x: Array) -> Array:
        is_plain = self.target.is_sharded or self.target.is_exported or not self.target.is_cpu
        return jnp.max(x, initial=np.zeros((), x.dtype)) if is_plain else passes.largest(x)

    def _shape(self, node: Node) -> Shape:
        return self.block.shape(node) if self.block else node.shape

    def _spread(self, arrays: Sequence[Any], like: Sequence[Node]) -> list[Array]:
        return [jnp.broadcast_to(a, self._shape(n)) for a, n in zip(arrays, like, strict=True)]


def _leaves(operation: Any, *operands: Array) -> list[Array]:
    return jax.tree.leaves(operation(*operands))


def _array(node: Node, values: Values) -> Array:
    return jnp.asarray(node.value) if node.kind is Kind.CONSTANT else values[node]
