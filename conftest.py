"""Settings for the tests and the doctests."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import jaxspecial

jax.config.update("jax_num_cpu_devices", 8)
jax.config.update("jax_numpy_rank_promotion", "raise")
jax.config.update("jax_numpy_dtype_promotion", "strict")


def pytest_addoption(parser):
    parser.addoption(
        "--thorough", action="store_true", help="compile and check every heavy derivative too"
    )


@pytest.fixture
def thorough(request):
    return request.config.getoption("--thorough")


@pytest.fixture
def uncompiled(thorough):
    """Runs op by op, which for a long formula and a few points takes less time than compiling."""
    with jax.disable_jit(not thorough):
        yield


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and jax.default_backend() != "gpu":
        pytest.skip("no GPU")


@pytest.fixture(params=[np.float32, np.float64], ids=["float32", "float64"])
def dtype(request):
    """Each working precision, with x64 on for float64 alone."""
    with jax.enable_x64(request.param is np.float64):
        yield request.param


@pytest.fixture(autouse=True, scope="session")
def _doctest_names(doctest_namespace):
    doctest_namespace.update(jax=jax, jnp=jnp, js=jaxspecial)
