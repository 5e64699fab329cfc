"""No element changes another, and a masked one has no derivative."""

import functools
import itertools
import operator
import re
from math import inf, nan

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import scipy.special
from jax.sharding import AxisType, NamedSharding
from jax.sharding import PartitionSpec as P

import jaxspecial as js
from catalogue import ENTRIES, FAMILIES, HOLOMORPHIC
from catalogue.measure import evaluate
from catalogue.small_names import TABLED

SIZE = 256
ODD = [nan, inf, -inf, 0, 1, -1, -2.5, 1e-30, 3000, -1e8, 1e30, -1e30]
ODD_IN_PLANE = [complex(nan, inf), complex(0, inf), 3j, -1e30j]


def with_odd_elements(args):
    """Each odd value in each argument alone, then in all; and which elements are left."""
    changed, rows = [array.copy() for array in args], itertools.count()
    for chosen in [changed, *([array] for array in changed)]:
        for value in ODD + ODD_IN_PLANE * all(map(np.iscomplexobj, chosen)):
            row = next(rows)
            for array in chosen:
                array[row] = value
    return changed, np.arange(SIZE) >= next(rows)


def check(results, args, has_slopes=True):
    """`results(kept, *args)` gives lists of values and of derivatives, with the batch first."""
    changed, kept = with_odd_elements(args)
    (values, slopes), beside = results(kept, *args), results(kept, *changed)
    assert bool(slopes) == has_slopes
    for expected, got in zip([*values, *slopes], itertools.chain(*beside), strict=True):
        assert np.isfinite(expected[kept]).all()
        np.testing.assert_array_equal(got[kept], expected[kept])
    assert not any(np.asarray(slope)[~kept].any() for slope in beside[1])
    return beside[0]


def of_entry(entry, order):
    def results(kept, *args):
        return [list(evaluate(entry, np.transpose(args), k, kept).values()) for k in (0, order)]

    return results


def of_function(function, has_slopes=True):
    @jax.jit
    def results(kept, *args):
        if not has_slopes:
            return [function(*args)], []
        value, pull = jax.vjp(function, *args)
        mask = jnp.expand_dims(kept, range(1, value.ndim))
        return [value], list(pull(jnp.where(mask, jnp.ones_like(value), 0)))

    return results


def uniform(low, high, *shape):
    return np.random.default_rng(0).uniform(low, high, (SIZE, *shape)).astype(np.float32)


def batch_first(function, *static):
    return lambda *args: jnp.moveaxis(function(*static, *args), -1, 0)


ORDER, POINT, CHANCE = uniform(0, 6)[::-1], uniform(1, 9), uniform(0.1, 0.9)
IN_PLANE = (POINT + 1j * uniform(-3, 3)[::-1]).astype(np.complex64)
KEY, WEIGHTS = jax.random.key(0), uniform(0.1, 1, 5)
# What the catalogue has no entry for: each call, and its arguments.
OTHERS = {
    "lgamma": (js.lgamma, POINT),
    **{name: (getattr(js, name), ORDER, POINT) for name in ("kn", "ivp", "kvp", "hankel2e")},
    **{name: (getattr(js, name), ORDER, IN_PLANE) for name in ("jve", "hankel1e", "kve", "ive")},
    **{
        name: (functools.partial(getattr(js, name), 3), POINT)
        for name in ("yn", "yve", "hankel2", "jvp", "yvp")
    },
    "spherical_in": (functools.partial(js.spherical_in, 2), IN_PLANE),
    "spherical_jn_all": (batch_first(js.spherical_jn_all, 5), IN_PLANE),
    "spherical_yn_all": (batch_first(js.spherical_yn_all, 5), POINT),
    "legendre_p_all": (batch_first(js.legendre_p_all, 5), CHANCE),
    "sph_harm_y_all": (batch_first(js.sph_harm_y_all, 3, 2), CHANCE, POINT),
    "real_sph_harm_all": (functools.partial(js.real_sph_harm_all, 3), uniform(-1, 1, 3)),
    "high real_sph_harm_all": (functools.partial(js.real_sph_harm_all, 25), uniform(-1, 1, 3)),
    "jn_all": (batch_first(js.jn_all, 5), POINT),
    "riccati_yn": (batch_first(lambda x: js.riccati_yn(3, x)[1]), POINT),
    "assoc_legendre_p_all": (batch_first(js.assoc_legendre_p_all, 3, 2), CHANCE),
    "airye": (lambda z: js.airye(z)[2], IN_PLANE),
    "hyp1f1": (lambda z: js.hyp1f1(1.5, 2.5, z), IN_PLANE),
    "hyp0f1": (js.hyp0f1, POINT[::-1], IN_PLANE),
    "yn_zeros": (batch_first(lambda v: js.yn_zeros(v, 2)), ORDER),
    "roots_genlaguerre": (batch_first(lambda a: js.roots_genlaguerre(3, a)[1]), ORDER),
    "logsumexp": (lambda a, b: js.logsumexp(a, -1, b), uniform(-9, 9, 5), WEIGHTS),
    **{
        f"stats.{law}.{method}": (operator.attrgetter(f"{law}.{method}")(js.stats), CHANCE, *shapes)
        for law, shapes in {
            "poisson": [POINT],
            "binom": [np.round(POINT), CHANCE[::-1]],
            "nbinom": [POINT, CHANCE[::-1]],
            "nbinom2": [POINT, ORDER],
            "betabinom": [np.round(POINT), ORDER + 0.5, POINT],
            "geom": [CHANCE[::-1]],
            "skellam": [POINT, ORDER + 0.5],
        }.items()
        for method in ("ppf", "isf")
    },
}
WITHOUT_SLOPES = {
    "multinomial": (lambda w: js.multinomial(KEY, w, 3), WEIGHTS),
    "multinomial_logits": (lambda w: js.multinomial_logits(KEY, w, 3, True), WEIGHTS),
    "multinomial_search": (js.multinomial_search, WEIGHTS, uniform(0, 1, 2)),
    "tril_unravel": (lambda k: jnp.stack(js.tril_unravel(k.astype(int), 9), -1), 4 * POINT),
    "triu_unravel": (lambda k: jnp.stack(js.triu_unravel(k.astype(int), 9), -1), 4 * POINT),
}


def test_every_export_is_tried():
    without_a_batch = {"bernoulli", "tril_indices", "triu_indices"}
    # These share their kernels with one that is tried.
    variants = r"roots_|\w+_zeros|h[12]vp|yn_all|riccati_jn|(sph_)?legendre_p(_all)?$"
    tried = {entry.name for entry in (*ENTRIES, *HOLOMORPHIC)} | {*OTHERS, *WITHOUT_SLOPES}
    # `test_small_names` tries these, and checks that `psi` is `digamma`.
    tried |= {"psi", *(entry.name for entry in TABLED)}
    names = {name for family in FAMILIES for name in family.names}
    # `test_random` and `test_laws` try the draws.
    draws = {name for name in names if name.startswith("random.") or name.endswith(".rvs")}
    densities = {name for name in names if name.replace(".pdf", ".logpdf") in tried}
    others = {name for name in names - draws - densities - tried if not re.match(variants, name)}
    assert others == without_a_batch


@pytest.mark.parametrize("entry", ENTRIES, ids=str)
def test_an_odd_element_beside_real_arguments(entry):
    results = of_entry(entry, 1) if entry.order else of_function(entry.function)
    values = check(results, entry.sample(SIZE))
    assert np.isnan(values[0][0]) or not entry.elementwise


@pytest.mark.thorough
@pytest.mark.parametrize("entry", HOLOMORPHIC, ids=str)
def test_an_odd_element_in_the_complex_plane(entry):
    check(of_function(entry.function), [IN_PLANE / 3])


@pytest.mark.thorough
@pytest.mark.parametrize("name", OTHERS | WITHOUT_SLOPES)
def test_an_odd_element_in_the_other_functions(name):
    function, *args = (OTHERS | WITHOUT_SLOPES)[name]
    check(of_function(function, name in OTHERS), args, name in OTHERS)


def test_a_complex_grid_may_start_at_zero():
    z = np.complex64([0, 1 + 2j, complex(nan, inf), 7 - 1j])
    np.testing.assert_allclose(js.jv(1.0, z)[1::2], scipy.special.jv(1, z[1::2]), 1e-5)


PADDED = np.float32([1, 2, nan, 0, -1, inf, 4, 0])


def padded_fit(parameters, x):
    return jnp.where((x > 0) & (x < inf), js.stats.gamma.logpdf(x, *parameters), 0).sum()


@pytest.mark.parametrize("inner", [jax.jacfwd, jax.jacrev])
@pytest.mark.parametrize("outer", [jax.jacfwd, jax.jacrev])
def test_padding_adds_nothing_to_a_hessian_in_any_mode(outer, inner):
    def total(p):
        a, scale = jnp.exp(p)
        return padded_fit((a, 0, scale), PADDED)

    # At a = 2 and a scale of 1, for three points whose sum is 7 and whose product is 8
    in_a = 2 * (np.log(8) - 3 * scipy.special.digamma(2)) - 12 * scipy.special.polygamma(1, 2)
    got = jax.jit(outer(inner(total)))(np.float32([np.log(2), 0]))
    np.testing.assert_allclose(got, [[in_a, -6], [-6, -7]], 1e-5)


@pytest.mark.parametrize("how", ["vmap", "automatic", "explicit", "shard_map"])
def test_a_shared_parameter_is_masked_across_rows_and_devices(how):
    def total(a, x):
        if how == "vmap":
            return jax.vmap(padded_fit, (None, 0))((a,), x).sum()
        if how == "shard_map":
            in_parts = jax.shard_map(
                lambda a, x: padded_fit((a,), x)[None],
                in_specs=(P(), P("rows")),
                out_specs=P("rows"),
            )
            return in_parts(a, x).sum()
        return padded_fit((a,), x)

    axis = AxisType.Auto if how == "automatic" else AxisType.Explicit
    mesh = jax.make_mesh((8,), ("rows",), (axis,), devices=jax.devices("cpu"))
    with jax.set_mesh(mesh):
        x = jax.device_put(PADDED, NamedSharding(mesh, P("rows")))
        got = [jax.jit(f(total))(2.0, x) for f in (jax.grad, jax.hessian)]
    true = np.log(8) - 3 * scipy.special.digamma(2), -3 * scipy.special.polygamma(1, 2)
    np.testing.assert_allclose(got, true, 1e-5)


def test_a_slope_that_does_not_exist_stays_in_its_own_column():
    got = jax.jit(jax.jacfwd(lambda p: js.iv(*p)))(np.float32([2, -1.5]))
    np.testing.assert_allclose(got, [nan, scipy.special.ivp(2, -1.5)], 1e-5)


def test_an_order_that_is_not_used_may_overflow():
    slope = jax.grad(lambda x: js.spherical_yn_all(40, x)[0])(0.5)
    np.testing.assert_allclose(slope, 2 * np.sin(0.5) + 4 * np.cos(0.5), 1e-5)


def test_only_the_tangent_masks():
    """A slope of 0 may be an underflow, and must not hide an infinite cotangent."""
    assert np.isnan(jax.grad(lambda x: jnp.log(js.erfc(x)))(20.0))
