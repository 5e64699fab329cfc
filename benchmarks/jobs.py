"""What is timed: each job is the same work for jaxspecial and for every peer that can do it."""

import contextlib
import functools
import importlib
import importlib.util
import operator
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import jax.scipy.stats
import numpy as np
import scipy.special
import scipy.stats

import jaxspecial as js
from catalogue import ENTRIES, small_names
from catalogue.entry import Entry

OURS, COPY = "jaxspecial", "copy"
torch: Any = importlib.util.find_spec("torch") and importlib.import_module("torch")

# Rows, categories, draws, and whether with replacement.
_SAMPLING = [
    (1, 100_000, 1_000_000, True),
    (256, 50_257, 1, True),
    (4096, 32, 64, True),
    (1, 100_000, 1000, False),
    (256, 50_257, 8, False),
]

# The largest of each parameter, and last that of each part of z.
_IN_PLANE = {
    **dict.fromkeys(("airy", "airye", "sici", "shichi"), (8,)),
    **dict.fromkeys(("fresnel", "ndtr", "log_ndtr", "spence"), (4,)),
    **{"zeta": (20,), "h1vp": (10, 20), "hyp0f1": (8, 30), "hyp1f1": (8, 8, 20)},
    "hyp2f1": (8, 8, 8, 3),
}

Runners = dict[str, Callable[[], Any]]


class Job(NamedTuple):
    label: str
    elements: int
    runners: Callable[[], Runners]
    x64: bool = False


def all_jobs() -> Iterator[Job]:
    for entry in (entry for entry in ENTRIES if entry.timed):
        size = 2**20 if len(entry.timed) == 1 and "." not in entry.name else 2**16
        for dtype in (np.float32, np.float64):
            for kind, runners in (("value", _values), ("gradient", _gradients))[: 1 + entry.order]:
                label = f"{entry} {dtype.__name__} {kind}".removeprefix("stats.")
                make = functools.partial(runners, entry, size, dtype)
                yield Job(label, size, make, dtype is np.float64)
    for entry in small_names.ALL:
        yield Job(f"{entry} float64 value", 2**16, functools.partial(_small_name, entry), True)
    for name, sizes in _IN_PLANE.items():
        for dtype in (np.complex64, np.complex128):
            make = functools.partial(_in_plane, name, sizes, dtype)
            yield Job(f"{name}(z) {dtype.__name__} value", 2**15, make, dtype is np.complex128)
    for dtype in (np.float32, np.float64):
        make = functools.partial(_all_orders, dtype)
        yield Job(f"jn_all(n=39) {dtype.__name__} value", 40 * 2**12, make, dtype is np.float64)
    for dtype in (np.complex64, np.complex128):
        make = functools.partial(_quotients, dtype)
        yield Job(f"complex_divide {dtype.__name__} value", 2**20, make, dtype is np.complex128)
    for rows, categories, draws, replace in _SAMPLING:
        label = f"multinomial {rows}×{categories}, {draws} draws {'with' if replace else 'without'}"
        yield Job(label, rows * draws, functools.partial(_draws, rows, categories, draws, replace))
    for name, n, k, m in (("tril_indices", 4096, 0, 4096), ("triu_indices", 1000, 500, 10_000)):
        size = len(getattr(np, name)(n, k, m)[0])
        yield Job(f"{name} {n}×{m}, k = {k}", size, functools.partial(_indices, name, n, k, m))


def has_pytorch(job: Job) -> bool:
    with jax.enable_x64(job.x64):
        return "PyTorch" in job.runners()


def jitted(function: Callable[..., Any], *arrays: Any) -> Callable[[], Any]:
    return functools.partial(jax.jit(function), *jax.tree.map(jnp.asarray, arrays))


def _in_torch(function: Callable[..., Any], *arrays: np.ndarray) -> Callable[[], Any]:
    tensors = [torch.from_numpy(array).to(_torch_device()) for array in arrays]
    synchronize = getattr(torch, _torch_device()).synchronize
    return lambda: (function(*tensors), synchronize())


def _torch_device() -> str:
    return "cuda" if jax.default_backend() == "gpu" else "cpu"


def _found(entry: Entry) -> dict[str, Callable[..., Any]]:
    found = {OURS: entry.function}
    for name, library in {"JAX": jax.scipy, "SciPy": scipy, "PyTorch": torch}.items():
        with contextlib.suppress(AttributeError):
            found[name] = entry.bind(operator.attrgetter(entry.scipy_path)(library))
    return found


def _values(entry: Entry, size: int, dtype: type) -> Runners:
    arrays = entry.sample(size, dtype, entry.timed)
    bind = {OURS: jitted, "JAX": jitted, "SciPy": functools.partial, "PyTorch": _in_torch}
    runners = {k: bind[k](function, *arrays) for k, function in _found(entry).items()}
    return runners | {COPY: jitted(jnp.copy, arrays[0])}


def _gradients(entry: Entry, size: int, dtype: type) -> Runners:
    arrays, found = entry.sample(size, dtype, entry.timed), _found(entry)

    def in_torch(*tensors: Any) -> Any:
        leaves = [tensor.detach().requires_grad_() for tensor in tensors]
        return torch.autograd.grad(found["PyTorch"](*leaves).sum(), leaves)

    runners = {
        k: jitted(jax.vmap(jax.grad(found[k], entry.continuous)), *arrays)
        for k in (OURS, "JAX")
        if k in found
    }
    if "PyTorch" in found:
        runners["PyTorch"] = _in_torch(in_torch, *arrays)
    return runners | {COPY: jitted(jnp.copy, arrays[0])}


def _small_name(entry: Entry) -> Runners:
    """Counts are integers, for which SciPy has its faster formulas."""
    arrays = entry.sample(2**16, np.float64)
    if entry.name != "round":
        arrays = [x.astype(int) if i in entry.counts else x for i, x in enumerate(arrays)]
    if entry.name == "factorialk":
        # SciPy takes only one step for all elements.
        arrays[1] = arrays[1][0]
    return {
        OURS: jitted(entry.function, *arrays),
        "SciPy": functools.partial(_found(entry)["SciPy"], *arrays),
        COPY: jitted(jnp.copy, arrays[0]),
    }


def _quotients(dtype: type) -> Runners:
    a, b = (np.random.default_rng(0).normal(size=(2, 2**20, 2)) @ [1, 1j]).astype(dtype)
    runners = {
        OURS: jitted(js.complex_divide, a, b),
        "JAX": jitted(jnp.divide, a, b),
        "NumPy": lambda: a / b,
    }
    return (
        runners
        | ({"PyTorch": _in_torch(torch.div, a, b)} if torch else {})
        | {COPY: jitted(jnp.copy, a)}
    )


def _in_plane(name: str, sizes: tuple[float, ...], dtype: type) -> Runners:
    rng = np.random.default_rng(0)
    z = (sizes[-1] * rng.uniform(-1, 1, (2**15, 2)) @ [1, 1j]).astype(dtype)
    arrays = [*(rng.uniform(0.1, size, z.size).astype(z.real.dtype) for size in sizes[:-1]), z]
    return {
        OURS: jitted(getattr(js, name), *arrays),
        "SciPy": functools.partial(getattr(scipy.special, name), *arrays),
        COPY: jitted(jnp.copy, z),
    }


def _all_orders(dtype: type) -> Runners:
    x = np.random.default_rng(0).uniform(0, 60, 2**12).astype(dtype)
    orders = np.arange(40, dtype=dtype)[:, None]
    return {
        OURS: jitted(functools.partial(js.jn_all, 39), x),
        "our jv": jitted(js.jv, orders, x),
        "SciPy": functools.partial(scipy.special.jv, orders, x),
        COPY: jitted(jnp.copy, orders * x),
    }


def _draws(rows: int, categories: int, draws: int, replace: bool) -> Runners:
    rng, key = np.random.default_rng(0), jax.random.PRNGKey(0)
    p = rng.lognormal(0, 2, (rows, categories))
    p /= p.sum(-1, keepdims=True)
    single = p.astype(np.float32)
    choice = jax.vmap(lambda key, p: jax.random.choice(key, categories, (draws,), replace, p))
    runners = {
        OURS: jitted(lambda key, p: js.multinomial(key, p, draws, replace), key, single),
        "JAX": jitted(choice, jax.random.split(key, rows), single),
        "NumPy": lambda: [rng.choice(categories, draws, replace, row) for row in p],
        COPY: jitted(jnp.copy, single),
    }
    if torch:
        runners["PyTorch"] = _in_torch(lambda p: torch.multinomial(p, draws, replace), single)
    return runners


def _indices(name: str, n: int, k: int, m: int) -> Runners:
    runners = {
        OURS: jitted(lambda: getattr(js, name)(n, k, m)),
        "JAX": jitted(lambda: getattr(jnp, name)(n, k, m)),
        "NumPy": lambda: getattr(np, name)(n, k, m),
        COPY: jitted(jnp.copy, np.int32(getattr(np, name)(n, k, m))),
    }
    if torch:
        runners["PyTorch"] = _in_torch(
            lambda: getattr(torch, name)(n, m, k, device=_torch_device())
        )
    return runners
