"""Writes every measured figure in the manual: `python -m benchmarks.figures`."""

import math
import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import jax
import matplotlib.pyplot as plt
from absl import app, flags
from tqdm import tqdm

from benchmarks import errors, jobs, models, overhead, samplers, speed, sweep
from benchmarks.timing import Timing, races
from catalogue import (
    ENTRIES,
    applied_laws,
    cylinder,
    elliptic,
    erf,
    hard_tails,
    hypergeometric,
    integrals,
    physics,
    polynomials,
    small_names,
)

DESTINATION = Path(__file__).parents[1] / "docs" / "figures"
_TITLES = {
    "accuracy": "Errors at the stored points",
    "sweep": "Errors over every float32 input",
    "speed": "Speed of single functions",
    "classical": "Speed of the classical functions",
    "applied": "Speed of the specialised distributions",
    "physics": "Speed of complex arguments, Legendre functions and further integrals",
    "small": "Speed of SciPy's small helpers",
    "models": "Speed of whole models",
    "samplers": "Speed of the samplers",
    "pytorch": "Speed beside PyTorch",
    "overhead": "Import and calls outside `jit`",
}
_CLASSICAL = erf, integrals, cylinder, elliptic, polynomials, hypergeometric
# The families that have a table of their own. The other jobs are in "speed".
_APART = {
    "classical": [family for part in _CLASSICAL for family in part.FAMILIES],
    "applied": [*applied_laws.FAMILIES, *hard_tails.FAMILIES, hard_tails.SPECIAL],
    "physics": physics.FAMILIES,
}
_SPEED_HEAD = "Job", "jaxspecial", "Fastest peer", "Speed-up"


def _write_table(name: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = ["| " + " | ".join(row) + " |" for row in (head, ["---"] * len(head), *rows)]
    command = shlex.join(["python", "-m", "benchmarks.figures", *sys.argv[1:]])
    text = "\n".join(
        [f"# {_TITLES[name]}", "", f"From `{command}`, on: {speed.machine()}.", "", *lines, ""]
    )
    (DESTINATION / f"{name}.md").write_text(text, encoding="utf-8")


def write_accuracy() -> None:
    head = "Function", "Bound", "float32", "its gradient", "float64", "its gradient"
    rows = (
        (
            f"`{entry}`",
            ", ".join(map(str, sorted({r.bound for r in entry.regions}))),
            *errors.worst(entry),
        )
        for entry in tqdm(ENTRIES, "accuracy")
    )
    _write_table("accuracy", head, rows)


def write_plot() -> None:
    errors.plot().savefig(DESTINATION / "errors.png", dpi=80)


def write_sweep() -> None:
    rows = (
        (f"`{w.function}`", w.inputs, f"{w.error:.2f}", f"{w.at:.9g}")
        for w in sweep.sweep(flags.FLAGS.stride)
    )
    _write_table("sweep", ("Function", "Inputs", "Worst error, ulp", "At"), rows)


def _speed_table(name: str) -> list[Timing]:
    """The tables can be rewritten apart, as each takes up to a quarter of an hour."""
    tables = {
        str(entry).removeprefix("stats."): table
        for table, families in _APART.items()
        for family in families
        for entry in family.entries
    } | dict.fromkeys(map(str, small_names.ALL), "small")

    def table_of(function: str) -> str:
        return (
            "physics" if function.endswith(("(z)", "_all(n=39)")) else tables.get(function, "speed")
        )

    chosen = [job for job in jobs.all_jobs() if table_of(job.label.split()[0]) == name]
    timings = list(races(tqdm(chosen, name), seconds=0.3))
    rows = (
        (*_speed_row(t), f"{t.nanoseconds[jobs.COPY]:,.1f}", f"{t.first_calls[jobs.OURS]:.1f}")
        for t in timings
    )
    _write_table(name, (*_SPEED_HEAD, "Copy", "First call, s"), rows)
    return timings


def write_speed() -> None:
    timings = _speed_table("speed")
    raced = [t for t in timings if t.fastest_peer and not re.search("float64|complex128", t.label)]
    figure, axes = plt.subplots(figsize=(9, 0.19 * len(raced)), layout="constrained")
    axes.barh([t.label for t in raced], [t.speed_up - 1 for t in raced], left=1)
    axes.set(xscale="log", xlabel="speed-up over the fastest peer", ylim=(len(raced), -1))
    figure.savefig(DESTINATION / "speed.png", dpi=80)


def write_models() -> None:
    rows = (
        (
            *_speed_row(t),
            *(f"{t.first_calls.get(k, math.nan):.1f}" for k in (jobs.OURS, t.fastest_peer)),
        )
        for t in races(tqdm(list(models.all_jobs()), "models"), seconds=1)
    )
    _write_table("models", (*_SPEED_HEAD, "First call, s", "The peer's, s"), rows)


def write_samplers() -> None:
    def row(timing: Timing) -> Sequence[str]:
        ours, times = timing.nanoseconds[jobs.OURS], timing.nanoseconds
        peers = (
            f"{times[k]:,.0f} ({_ratio(times[k] / ours)})" if k in times else ""
            for k in ("JAX", "NumPy")
        )
        return timing.label, f"{ours:.1f}", *peers, f"{timing.first_calls[jobs.OURS]:.1f}"

    timings = races(tqdm(list(samplers.all_jobs()), "samplers"), seconds=1)
    _write_table(
        "samplers", ("Job", "jaxspecial", "JAX", "NumPy", "First call, s"), map(row, timings)
    )


def write_pytorch() -> None:
    timings = races(tqdm(list(filter(jobs.has_pytorch, jobs.all_jobs())), "PyTorch"), 0.15)
    pairs = (t.beside("PyTorch") for t in timings if "PyTorch" in t.nanoseconds)
    _write_table("pytorch", _SPEED_HEAD, map(_speed_row, pairs))


def write_overhead() -> None:
    calls = overhead.eager_seconds()
    rows = [
        (f"`{name}` on scalars, outside `jit`", f"{1e6 * t:.1f} µs") for name, t in calls.items()
    ]
    rows.append(("`import jaxspecial`, after JAX", f"{overhead.import_seconds():.3f} s"))
    _write_table("overhead", ("What", "Time"), rows)


def _ratio(speed_up: float) -> str:
    return f"{speed_up:.2f}×" if speed_up >= 1 else f"**{speed_up:.2f}×**"


def _speed_row(timing: Timing) -> Sequence[str]:
    times, peer = timing.nanoseconds, timing.fastest_peer
    rival = (f"{peer} {times[peer]:,.1f}", _ratio(timing.speed_up)) if peer else ("none", "")
    return timing.label, f"{times[jobs.OURS]:,.1f}", *rival


_PARTS = {
    "accuracy": write_accuracy,
    "plot": write_plot,
    "sweep": write_sweep,
    "speed": write_speed,
    "classical": lambda: _speed_table("classical"),
    "applied": lambda: _speed_table("applied"),
    "physics": lambda: _speed_table("physics"),
    "small": lambda: _speed_table("small"),
    "models": write_models,
    "samplers": write_samplers,
    "pytorch": write_pytorch,
    "overhead": write_overhead,
}


def main(_: list[str]) -> None:
    DESTINATION.mkdir(exist_ok=True)
    for part in flags.FLAGS.part:
        _PARTS[part]()
        jax.clear_caches()


if __name__ == "__main__":
    possible = [part for part in _PARTS if part != "pytorch" or jobs.torch]
    flags.DEFINE_multi_enum("part", possible, possible, "Only these. One needs PyTorch.")
    flags.DEFINE_integer("stride", 1, "The sweep takes every n-th input; a power of two to 2048.")
    app.run(main)
