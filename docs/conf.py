"""Sphinx settings. Build with `sphinx-build -W docs site`."""

project = "jaxspecial"
extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["figures"]
html_theme = "furo"
autodoc_typehints = "none"
add_module_names = False
