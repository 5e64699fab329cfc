"""The kernels for devices that may not be here: lowered for Triton, and exported."""

import importlib.util
import re

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import export
from jax.extend.mlir import ir

import jaxspecial as js

KEY = jax.random.key(0)
WEIGHTS = np.random.default_rng(0).random((3, 5001), np.float32)
KERNELS = {
    "draws": lambda w, how: js.multinomial(KEY, w, 777, True, implementation=how),
    "search": lambda w, how: js.multinomial_search(w, jnp.linspace(0, 1, 1500), implementation=how),
    "tril": lambda w, how: js.tril_indices(1001, 3, 777, implementation=how),
    "triu": lambda w, how: js.triu_indices(1001, -300, 777, implementation=how),
}
kernels = pytest.mark.parametrize("kernel", KERNELS.values(), ids=KERNELS)
# From jax 0.11, lowering for Triton warns that the backend is deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:.*Triton:DeprecationWarning")


def triton_modules(function, monkeypatch):
    """The Triton IR as text. It is caught as it is serialised, while its dialect is loaded."""
    modules, serialise = [], ir.Operation.write_bytecode

    def spy(operation, *args, **kwargs):
        modules.append(str(operation))
        return serialise(operation, *args, **kwargs)

    monkeypatch.setattr(ir.Operation, "write_bytecode", spy)
    device = jax.sharding.AbstractDevice(device_kind="NVIDIA H100", num_cores=None, platform="cuda")
    with jax.sharding.use_abstract_mesh(jax.sharding.AbstractMesh((), (), abstract_device=device)):
        lowered = jax.jit(function).trace(WEIGHTS).lower(lowering_platforms=("cuda",))
    assert "xla.gpu.triton" in lowered.as_text()
    return [module for module in modules if "tt.func" in module]


@pytest.mark.skipif(
    not importlib.util.find_spec("jax.experimental.pallas.triton"), reason="no Triton backend"
)
@pytest.mark.parametrize("transform", [lambda f: f, jax.vmap], ids=["plain", "vmap"])
@kernels
def test_triton_masks_every_load_and_store(kernel, transform, monkeypatch):
    jax.clear_caches()
    text = "".join(triton_modules(transform(lambda w: kernel(w, None)), monkeypatch))
    stores, loads = re.findall(r"tt\.store (.*?) :", text), re.findall(r"tt\.load (.*?) :", text)
    assert stores
    assert all(operands.count("%") == 3 for operands in stores + loads)


@kernels
def test_plain_xla_exports_for_every_platform(kernel):
    function = jax.jit(lambda w: kernel(w, "xla"))
    exported = export.export(function, platforms=("cpu", "cuda", "tpu"))(WEIGHTS)
    np.testing.assert_array_equal(exported.call(WEIGHTS), kernel(WEIGHTS, None))


@pytest.mark.gpu
@kernels
def test_on_a_gpu_the_default_has_the_bits_of_plain_xla(kernel):
    for transform in (jax.jit, jax.vmap):
        default, plain = (
            transform(lambda w, h=how: kernel(w, h))(WEIGHTS) for how in (None, "xla")
        )
        np.testing.assert_array_equal(default, plain)
