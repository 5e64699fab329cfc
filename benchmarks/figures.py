"""Writes every measured figure in the manual: `python -m benchmarks.figures`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import jax
import matplotlib.pyplot as plt
from absl import app, flags
from tqdm import tqdm

from benchmarks import errors, jobs, speed, sweep
from tests.catalogue import ENTRIES

DESTINATION = Path(__file__).parents[1] / "docs" / "figures"


def _write_table(name: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = ["| " + " | ".join(row) + " |" for row in (head, ["---"] * len(head), *rows)]
    text = "\n".join([f"Measured on: {speed.machine()}.", "", *lines, ""])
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
    errors.plot().savefig(DESTINATION / "errors.png", dpi=80)


def write_sweep() -> None:
    rows = ((f"`{w.function}`", w.inputs, f"{w.error:.2f}", f"{w.at:.9g}") for w in sweep.sweep())
    _write_table("sweep", ("Function", "Inputs", "Worst error, ulp", "At"), rows)


def write_speed() -> None:
    timings = list(speed.timings(tqdm(list(jobs.all_jobs()), "speed"), seconds=0.2))
    head = "Job", "jaxspecial", "Fastest peer", "Speed-up", "Copy", "First call, s"
    _write_table("speed", head, map(_speed_row, timings))
    raced = [t for t in timings if t.fastest_peer and not re.search("float64|complex128", t.label)]
    figure, axes = plt.subplots(figsize=(9, 0.19 * len(raced)), layout="constrained")
    axes.barh([t.label for t in raced], [t.speed_up - 1 for t in raced], left=1)
    axes.set(xscale="log", xlabel="speed-up over the fastest peer", ylim=(len(raced), -1))
    figure.savefig(DESTINATION / "speed.png", dpi=80)


def _speed_row(timing: speed.Timing) -> Sequence[str]:
    times, peer = timing.nanoseconds, timing.fastest_peer
    ratio = f"{timing.speed_up:.2f}×" if timing.speed_up >= 1 else f"**{timing.speed_up:.2f}×**"
    rival = (f"{peer} {times[peer]:,.1f}", ratio) if peer else ("none", "")
    return (
        timing.label,
        f"{times[jobs.OURS]:,.1f}",
        *rival,
        f"{times[jobs.COPY]:,.1f}",
        f"{timing.first_call:.1f}",
    )


_PARTS = {"accuracy": write_accuracy, "sweep": write_sweep, "speed": write_speed}


def main(_: list[str]) -> None:
    DESTINATION.mkdir(exist_ok=True)
    for part in flags.FLAGS.part:
        _PARTS[part]()
        jax.clear_caches()


if __name__ == "__main__":
    flags.DEFINE_multi_enum("part", list(_PARTS), list(_PARTS), "Only these.")
    app.run(main)
