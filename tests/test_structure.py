"""The habits that import-linter can't see. docs/developing/ gives the reasons."""

import ast
from collections import Counter
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "qwars_widgets"
MODULES = [path for path in SOURCE.rglob("*.py") if path.name != "__init__.py"]
CLASSES = [
    node
    for path in MODULES
    for node in ast.walk(ast.parse(path.read_bytes()))
    if isinstance(node, ast.ClassDef)
]


def test_no_class_has_two_parents_from_this_project():
    ours = {node.name for node in CLASSES}
    parents = {n.name: [ast.unparse(base).split("[")[0] for base in n.bases] for n in CLASSES}
    assert parents["Question"] == ["Screen"]
    assert [name for name, bases in parents.items() if len(ours.intersection(bases)) > 1] == []


def test_no_two_classes_share_a_name():
    names = Counter(node.name for node in CLASSES if not node.name.startswith("_"))
    assert names["Screen"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def test_a_folder_can_be_taken_in_at_a_glance():
    sizes = Counter(path.parent.name for path in MODULES if path.parent.parent == SOURCE)
    assert 0 < max(sizes.values()) <= 24, sizes
