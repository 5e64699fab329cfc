"""The package as a whole: its promise, its imports and its tables."""

import ast
import inspect
import operator
import subprocess
import sys
from pathlib import Path

import jaxspecial
from tests.exports import public_names
from tools import fit, table
from tools.tables import elementary

PACKAGE = Path(jaxspecial.__file__).parent
# A part imports from the parts before it, and from itself.
LAYERS = ["_core", "_coefficients", "_gamma", "_bessel", "_incomplete", "_pallas", "_sampling"]


def described(name):
    signature = inspect.signature(operator.attrgetter(name)(jaxspecial))
    parameters = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    return f"{name}{inspect.Signature(parameters)}"


def test_public_names_and_signatures_are_the_released_ones():
    """Lines may be added to the file, and so may optional arguments. Nothing else may change."""
    released = Path(__file__).with_name("public_api.txt").read_text().splitlines()
    assert sorted(map(described, public_names())) == released


def test_imports_run_one_way():
    for path in PACKAGE.glob("*/**/*.py"):
        part = path.relative_to(PACKAGE).parts[0]
        allowed = {part, *LAYERS[: LAYERS.index(part) if part in LAYERS else None], "_coefficients"}
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        modules = [node.module.split(".") for node in nodes if isinstance(node, ast.ImportFrom)]
        assert {module[1] for module in modules if module[0] == "jaxspecial"} <= allowed, path


def test_importing_changes_no_setting_and_starts_no_backend():
    script = """
import sys, jax
before = dict(jax.config.values)
import jaxspecial
assert dict(jax.config.values) == before
assert not {"scipy", "mpmath", "jax.experimental.pallas"} & set(sys.modules)
jax.config.update("jax_num_cpu_devices", 3)  # Refused once a backend has started.
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_fitter_reproduces_a_table():
    sine = next(fitted for fitted in elementary.TABLES if fitted.name == "SINC")
    assert table.source(sine) in (fit.DESTINATION / "elementary.py").read_text(encoding="utf-8")
