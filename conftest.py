"""Settings for the tests and the doctests."""

import gc
import importlib.util
import re

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import jaxspecial

# JAX's caches keep millions of objects alive, and each full collection visits them all.
gc.set_threshold(100_000, 10, 100)
jax.config.update("jax_num_cpu_devices", 8)
jax.config.update("jax_numpy_rank_promotion", "raise")
jax.config.update("jax_numpy_dtype_promotion", "strict")
collect_ignore = [] if importlib.util.find_spec("numpyro") else ["jaxspecial/numpyro"]
# The methods of a law that share their formulas with another, and the slowest truncations.
_FROM_OTHERS = (
    r"chndtr|nctdtr|stats\.(\w+\.(cdf|sf|isf|logcdf|p[dm]f)\b|chi2\.(?!logpdf)"
    r"|truncate\(gamma (sf|ppf))"
)


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="also run the tests marked thorough")
    parser.addoption(
        "--inexact-arithmetic",
        action="store_true",
        help="allow twice the bounds, as on a GPU or with no fused multiply-add",
    )


def function_of(item):
    return str(getattr(getattr(item, "callspec", None), "params", {}).get("entry", ""))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        # Each example in a docstring compiles its function once more.
        if isinstance(item, pytest.DoctestItem) or re.match(_FROM_OTHERS, function_of(item)):
            item.add_marker(pytest.mark.thorough)
    if not config.getoption("--thorough"):
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]

    # The tests of one function run together in one process, and so compile it once.
    items.sort(key=function_of)
    for item in filter(function_of, items):
        item.add_marker(pytest.mark.xdist_group(function_of(item)))


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and jax.default_backend() != "gpu":
        pytest.skip("no GPU")


@pytest.fixture
def slack(request):
    """What the bounds are multiplied by on this device."""
    is_inexact = request.config.getoption("--inexact-arithmetic") or jax.default_backend() != "cpu"
    return 2 if is_inexact else 1


@pytest.fixture(params=[np.float32, np.float64], ids=["float32", "float64"])
def dtype(request):
    """Each working precision, with x64 on for float64 alone."""
    with jax.enable_x64(request.param is np.float64):
        yield request.param


@pytest.fixture(autouse=True, scope="session")
def _doctest_names(doctest_namespace):
    doctest_namespace.update(jax=jax, jnp=jnp, js=jaxspecial)
