"""What every elementwise function does."""

import re

import jax
import jax.extend
import jax.numpy as jnp
import numpy as np
import pytest
from jax import export
from jax.sharding import AxisType, NamedSharding
from jax.sharding import PartitionSpec as P

from catalogue import ENTRIES, HOLOMORPHIC
from catalogue.measure import evaluate, gradient

SHAPE = (8, 2)
TAKES_COMPLEX = {"i0", "i1", "i0e", "i1e", "complex_divide", "complex_abs"}
TAKES_COMPLEX |= {"ive", "kve", "jv", "jn", *(f"spherical_{kind}n" for kind in "yik")}
TAKES_COMPLEX |= {"jv_ratio", "hyp0f1", "hyp1f1", "hyp2f1"}
TAKES_COMPLEX |= {entry.name for entry in HOLOMORPHIC}
# Python's own floats may appear as float64 scalars, which hold no data.
FORBIDDEN = r"callback|chlo\.(?:lgamma|digamma|polygamma|zeta|bessel)|x(?:complex<)?f64"
ELEMENTWISE = [entry for entry in ENTRIES if entry.elementwise]
# One for each way in which a kernel is built. The rest of these wait for --thorough.
QUICK = {"gammaln", "i0e", "iv_ratio", "stats.poisson.logpmf"}
SLOW = {
    "sici(Ci)",
    "hyp0f1",
    "zeta",
    "betaln",
    "ive",
    "stdtr",
    "gammaincinv",
    "stats.binom.sf",
    "stats.t.logpdf",
}
# They differ from a sibling by a flag.
REPEATS = r"\.(cdf|sf|logcdf|isf|p[dm]f)$"

every = pytest.mark.parametrize("entry", ELEMENTWISE, ids=str)
each_kind = pytest.mark.parametrize(
    "entry",
    [
        pytest.param(entry, id=str(entry), marks=[pytest.mark.thorough] * (str(entry) in SLOW))
        for entry in ELEMENTWISE
        if str(entry) in QUICK | SLOW
    ],
)


def abstract(entry, dtype=np.float32, shape=SHAPE):
    return [jax.ShapeDtypeStruct(shape, dtype)] * len(entry.typical)


def with_gradient(entry):
    return lambda *args: (entry.function(*args), *(gradient(entry)(*args) if entry.order else ()))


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


@pytest.mark.thorough
@pytest.mark.parametrize(
    "entry", [e for e in ELEMENTWISE if not re.search(REPEATS, e.name)], ids=str
)
def test_values_and_gradients_are_made_of_plain_float32_primitives(entry):
    assert not forbidden(with_gradient(entry), *abstract(entry))


def forbidden(function, *args):
    """With x64 on. A kernel's operations show only once it is lowered."""
    with jax.enable_x64(True):
        return set(re.findall(FORBIDDEN, jax.jit(function).lower(*args).as_text()))


@every
def test_a_subnormal_counts_as_zero(entry, dtype):
    for i in range(len(entry.typical)):
        zero, subnormal = np.transpose([entry.sample(4, dtype)] * 2, (0, 2, 1))
        zero[:, i] = 0.0, 0.0, -0.0, -0.0
        subnormal[:, i] = np.finfo(dtype).tiny * np.array([0.75, 1e-4, -0.75, -1e-4])
        for order in (0, 1)[: 1 + entry.order]:
            np.testing.assert_equal(evaluate(entry, subnormal, order), evaluate(entry, zero, order))


@each_kind
def test_scalars_views_empty_arrays_and_halves(entry):
    args = entry.sample(SHAPE)
    assert entry.function(*(a[:0] for a in args)).shape == (0, 2)
    scalar = entry.function(*(float(a[0, 0]) for a in args))
    np.testing.assert_allclose(scalar, entry.function(*args)[0, 0], rtol=1e-5, strict=True)
    views = [np.repeat(a[::-1].T, 2, 1).copy().T[::-2] for a in args]
    assert not views[0].flags.contiguous
    np.testing.assert_array_equal(entry.function(*views), entry.function(*args))
    for dtype in (jnp.float16, jnp.bfloat16):
        halves = [a.astype(dtype) for a in args]
        rounded_once = entry.function(*(h.astype(np.float32) for h in halves)).astype(dtype)
        np.testing.assert_array_equal(entry.function(*halves), rounded_once)


@each_kind
def test_transformations_agree(entry):
    args, both = entry.sample(SHAPE), with_gradient(entry)
    expected = jax.jit(both)(*args)
    assert np.isfinite(expected).all()
    for transformed in (jax.vmap(both), lambda *a: jax.lax.map(lambda row: both(*row), a)):
        np.testing.assert_allclose(jax.jit(transformed)(*args), expected, rtol=1e-4, atol=1e-6)
    last = jax.checkpoint(lambda x: entry.function(*args[:-1], x))
    forward = jax.jvp(last, args[-1:], [np.ones_like(args[-1])])[1]
    np.testing.assert_allclose(forward, expected[-1], rtol=1e-4, atol=1e-6)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "entry",
    [e for e in ELEMENTWISE if len(e.typical) > 1 and not re.search(REPEATS, e.name)],
    ids=str,
)
def test_any_argument_may_be_the_only_large_one(entry):
    for i in range(len(entry.typical)):
        args = abstract(entry, shape=())
        args[i] = abstract(entry)[i]
        assert jax.eval_shape(entry.function, *args).shape == SHAPE
    args = [*abstract(entry, shape=(2,))[1:], *abstract(entry, shape=(8, 1))[:1]]
    shapes = [part.shape for part in jax.eval_shape(with_gradient(entry), *args)]
    assert shapes == [SHAPE, *(args[i].shape for i in entry.continuous)]


@each_kind
def test_shared_parameters_give_the_same_results(entry):
    *shared, column = entry.sample(SHAPE)
    shared = [parameter[0, 0] for parameter in shared]
    spread = [np.full(SHAPE, parameter) for parameter in shared]
    both = jax.jit(with_gradient(entry))
    for got, expected in zip(both(*shared, column), both(*spread, column), strict=True):
        np.testing.assert_allclose(got, expected if got.ndim else expected.sum(), 1e-4, 1e-6)


@pytest.mark.parametrize("how", ["automatic", "explicit", "shard_map"])
@each_kind
def test_sharded_results_need_no_gathering(entry, how):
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


@pytest.mark.thorough
@pytest.mark.parametrize(
    "entry", [e for e in ELEMENTWISE if not re.search(REPEATS, e.name)], ids=str
)
def test_traces_under_each_transformation_and_exports_with_any_shape(entry):
    def nested(*args):
        return jax.lax.map(lambda row: jax.vmap(jax.checkpoint(entry.function))(*row), args)

    assert jax.eval_shape(nested, *abstract(entry)).shape == SHAPE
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


@pytest.mark.thorough
@pytest.mark.parametrize("entry", HOLOMORPHIC, ids=str)
def test_complex_arguments_keep_their_precision_shard_and_export(entry):
    def both(z):
        return jax.jvp(entry.function, (z,), (z,))

    z = jax.ShapeDtypeStruct(SHAPE, np.complex64)
    assert not forbidden(both, z)
    mesh = jax.make_mesh((8,), ("rows",), (AxisType.Explicit,), devices=jax.devices("cpu"))
    z = z.update(sharding=NamedSharding(mesh, P("rows")))
    with jax.set_mesh(mesh):
        for function in (both, jax.shard_map(both, out_specs=P("rows"))):
            assert jax.eval_shape(function, z)[1].shape == SHAPE
    symbolic = jax.ShapeDtypeStruct(export.symbolic_shape("n"), np.complex64)
    exported = export.export(jax.jit(both), platforms=("cpu", "cuda", "tpu"))(symbolic)
    assert str(exported.out_avals[1]) == "complex64[n]"
