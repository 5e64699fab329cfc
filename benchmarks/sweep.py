"""All 2³² float32 inputs of the one-argument functions: `python -m benchmarks.sweep`.

The reference is jaxspecial's own float64, which has separate tables and is tested against mpmath;
the worst input of each function is then measured again against mpmath itself. For x < 0 the gamma
family's error is divided by the condition number. Results outside the normal range are not scored.
"""

import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple

import jax
import jax.numpy as jnp
import mpmath as mp
import numpy as np
from absl import app, flags
from jax import Array, lax
from tqdm import tqdm

from tests.catalogue import ENTRIES
from tests.truth import Truth, ulps

GAMMA_FAMILY = "gammaln", "digamma", "polygamma(n=1)", "gamma"
FUNCTIONS = (*GAMMA_FAMILY, "i0", "i1", "i0e", "i1e")
_CHUNK = 2**20


class Worst(NamedTuple):
    function: str
    inputs: str
    error: float
    at: float


def _errors(function: Callable[[Array], Array], conditioned: bool, x: Array, got: Array) -> Array:
    x, info = x.astype(np.float64), np.finfo(np.float32)
    true, slope = jax.jvp(function, (x,), (jnp.ones_like(x),))
    binade = lax.bitcast_convert_type(lax.bitcast_convert_type(true, np.int64) & 0x7FF << 52, float)
    error = jnp.nan_to_num(jnp.abs(got - true) / (binade * float(info.eps)), nan=np.inf)
    error /= jnp.maximum(1, jnp.abs(x * slope / true)) if conditioned else 1
    normal = (jnp.abs(true) > 4 * float(info.tiny)) & (jnp.abs(true) < float(info.max))
    return jnp.where(normal & (jnp.abs(x) >= float(info.tiny)), error, 0)


def sweep(stride: int = 1) -> Iterator[Worst]:
    """Over every `stride`-th input."""
    entries = {str(entry): entry for entry in ENTRIES}
    for name in FUNCTIONS:
        entry = entries[name]
        for sign, inputs in enumerate(("x > 0", "x < 0")):
            conditioned, worst = bool(sign) and name in GAMMA_FAMILY, (0.0, 0.0, 0.0)
            errors = jax.jit(functools.partial(_errors, entry.function, conditioned))
            for first in tqdm(range(0, 2**31, _CHUNK * stride), f"{name}, {inputs}", disable=None):
                x = (
                    np.arange(0, _CHUNK * stride, stride, np.uint32) + np.uint32(first | sign << 31)
                ).view(np.float32)
                got = entry.function(x)
                with jax.enable_x64(True):
                    found = np.asarray(errors(x, np.asarray(got, float)))
                i = found.argmax()
                worst = max(worst, (found[i], float(x[i]), float(np.asarray(got)[i])))
            _, at, got = worst
            truth = Truth(entry.exact, [at])
            with mp.workprec(200):
                error = ulps(got, truth.derivative(), np.float32)
            error /= truth.condition((), (0,)) if conditioned else 1
            yield Worst(name, inputs + ", ÷ condition" * conditioned, error, at)


def main(_: list[str]) -> None:
    for worst in sweep(flags.FLAGS.stride):
        print("{:16}{:20}{:6.2f} ulp at {!r}".format(*worst), flush=True)


if __name__ == "__main__":
    flags.DEFINE_integer("stride", 1, "Take every n-th input alone; a power of two up to 2048.")
    app.run(main)
