"""Every package that the source imports is declared, and not just brought in by another."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
# The modules that only run where an extra is installed.
EXTRAS = {"app/hub.py": "hub"}


def normal(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_imported_package_is_declared():
    source, providers = ROOT / "qwars_widgets", packages_distributions()
    seen, undeclared = set(), set()
    for path in source.rglob("*.py"):
        name = path.relative_to(source).as_posix()
        extra = PROJECT["optional-dependencies"].get(EXTRAS.get(name), [])
        declared = set(map(normal, [PROJECT["name"], *PROJECT["dependencies"], *extra]))
        for package in set(imported(path)) - sys.stdlib_module_names:
            seen.add(package)
            if declared.isdisjoint(map(normal, providers.get(package, [package]))):
                undeclared.add((package, name))
    assert {"stim", "markdown_it", "nbformat"} <= seen
    assert undeclared == set()
