"""What every elementwise function does."""

import re

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import export
from jax.sharding import AxisType, NamedSharding
from jax.sharding import PartitionSpec as P

import jaxspecial as js
from tests.exports import ELEMENTWISE, NOT_ELEMENTWISE, public_names

SHAPE = (8, 2)
TAKES_COMPLEX = {"i0", "i1", "i0e", "i1e", "complex_divide", "complex_abs"}
FORBIDDEN = r"callback|f64|stop_gradient|= (lgamma|digamma|polygamma|zeta|igammac?|bessel_i.e) "
# One for each way in which a kernel is built; the rest wait for --thorough.
COMPILED_IN_EVERY_WAY = {"gammaln", "i0e", "iv_ratio", "stats.poisson.logpmf"}

every = pytest.mark.parametrize("entry", ELEMENTWISE, ids=str)


def abstract(entry, dtype=np.float32, shape=SHAPE):
    return [jax.ShapeDtypeStruct(shape, dtype)] * len(entry.typical)


def with_gradient(entry):
    def both(*args):
        gradient = jax.grad(lambda *a: entry.function(*a).sum(), entry.continuous)
        return entry.function(*args), *gradient(*args)

    return both


def only_if(wanted, thorough):
    if not (wanted or thorough):
        pytest.skip("needs --thorough")


def test_every_export_is_covered():
    assert js.lgamma is js.gammaln
    assert {e.name for e in ELEMENTWISE} | NOT_ELEMENTWISE | {"lgamma"} == set(public_names())


@every
def test_promotion_and_broadcasting(entry):
    def result(*args):
        return jax.eval_shape(entry.function, *args)

    *rest, last = abstract(entry)
    for dtype in (jnp.float16, jnp.bfloat16, jnp.float32):
        assert result(*abstract(entry, dtype)).dtype == dtype
    assert result(*abstract(entry, np.int32)).dtype == np.float32
    if rest:
        mixed = result(
            *abstract(entry, np.int32, (2,))[1:], abstract(entry, jnp.float16, (8, 1))[0]
        )
        assert (mixed.shape, mixed.dtype) == (SHAPE, jnp.float16)
        assert not result(*[1.5] * len(rest), last).weak_type
    assert result(
        *[jax.ShapeDtypeStruct(SHAPE, np.float32, weak_type=True)] * (len(rest) + 1)
    ).weak_type


@every
def test_bad_dtypes_are_refused_by_name(entry):
    *rest, _ = entry.sample(SHAPE)
    bad = np.ones(SHAPE, jnp.float8_e4m3fn if entry.name in TAKES_COMPLEX else np.complex64)
    with pytest.raises(TypeError, match=rf"^{re.escape(entry.name)}: `\w+` must be"):
        entry.function(*rest, bad)


@every
def test_float32_is_made_of_plain_float32_primitives(entry, thorough):
    only_if(not entry.heavy or entry.leading, thorough)
    with jax.enable_x64(True):
        program = str(jax.make_jaxpr(entry.function)(*abstract(entry)))
    # Python's own floats appear as weak float64 scalars, which hold no data.
    assert not re.search(FORBIDDEN, program.replace("f64[]", ""))


@pytest.mark.usefixtures("uncompiled")
@every
def test_layouts_and_neighbours_change_nothing(entry, thorough):
    only_if(not entry.heavy or (entry.leading and "inv" not in entry.name), thorough)
    args = entry.sample(SHAPE)
    expected = np.array(entry.function(*args))
    assert np.isfinite(expected).all()
    for array in args:
        array[0] = np.nan, -np.inf
    views = [np.repeat(a[::-1].T, 2, 1).copy().T[::-2] for a in args]
    assert not views[0].flags.contiguous
    got = entry.function(*views)
    np.testing.assert_array_equal(got[1:], expected[1:])
    assert np.isnan(got[0, 0])


@every
def test_scalars_empty_arrays_and_halves(entry, thorough):
    only_if(entry.name in COMPILED_IN_EVERY_WAY, thorough)
    args = entry.sample(SHAPE)
    assert entry.function(*(a[:0] for a in args)).shape == (0, 2)
    scalar = entry.function(*(float(a[0, 0]) for a in args))
    np.testing.assert_allclose(scalar, entry.function(*args)[0, 0], rtol=1e-5, strict=True)
    for dtype in (jnp.float16, jnp.bfloat16):
        halves = [a.astype(dtype) for a in args]
        rounded_once = entry.function(*(h.astype(np.float32) for h in halves)).astype(dtype)
        np.testing.assert_array_equal(entry.function(*halves), rounded_once)


@every
def test_transformations_agree(entry, thorough):
    only_if(entry.name in COMPILED_IN_EVERY_WAY, thorough)
    args, both = entry.sample(SHAPE), with_gradient(entry)
    expected = jax.jit(both)(*args)
    assert np.isfinite(expected).all()
    for transformed in (jax.vmap(both), lambda *a: jax.lax.map(lambda row: both(*row), a)):
        np.testing.assert_allclose(jax.jit(transformed)(*args), expected, rtol=1e-4, atol=1e-6)
    last = jax.checkpoint(lambda x: entry.function(*args[:-1], x))
    forward = jax.jvp(last, args[-1:], [np.ones_like(args[-1])])[1]
    np.testing.assert_allclose(forward, expected[-1], rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize("how", ["automatic", "explicit", "shard_map"])
@every
def test_sharded_results_need_no_gathering(entry, how, thorough):
    only_if(entry.name in COMPILED_IN_EVERY_WAY, thorough)
    args, both = entry.sample(SHAPE), with_gradient(entry)
    axis = AxisType.Auto if how == "automatic" else AxisType.Explicit
    mesh = jax.make_mesh((8,), ("rows",), (axis,), devices=jax.devices("cpu"))
    expected = jax.jit(both)(*args)
    with jax.set_mesh(mesh):
        sharded = jax.device_put(args, NamedSharding(mesh, P("rows")))
        function = jax.shard_map(both, out_specs=P("rows")) if how == "shard_map" else both
        compiled = jax.jit(function).lower(*sharded).compile()
        got = compiled(*sharded)
    assert "all-gather" not in compiled.as_text()
    np.testing.assert_allclose(got, expected, rtol=1e-4, atol=1e-6)


@every
def test_traces_under_shard_map_and_exports_with_any_shape(entry, thorough):
    only_if(not entry.heavy or entry.leading, thorough)
    mesh = jax.make_mesh((8,), ("rows",), (AxisType.Explicit,), devices=jax.devices("cpu"))
    specs = (*[P()] * (len(entry.typical) - 1), P("rows"))
    mapped = jax.shard_map(entry.function, mesh=mesh, in_specs=specs, out_specs=P("rows"))
    last = jax.ShapeDtypeStruct(SHAPE, np.float32, sharding=NamedSharding(mesh, P("rows")))
    args = [*abstract(entry, shape=(2,))[1:], last]
    with jax.set_mesh(mesh):
        assert jax.eval_shape(mapped, *args).shape == SHAPE
        assert jax.eval_shape(entry.function, *args).shape == SHAPE
    symbolic = abstract(entry, shape=export.symbolic_shape("n, m"))
    exported = export.export(jax.jit(entry.function), platforms=("cpu", "cuda", "tpu"))(*symbolic)
    assert str(exported.out_avals[0]) == "float32[n,m]"
