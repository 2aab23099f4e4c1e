"""Running a lesson's notebook without a kernel."""

import ast
import json
from contextlib import chdir
from pathlib import Path

from qwars_widgets import LiveCode

FOLDER = Path(__file__).resolve().parents[2] / "notebooks" / "lessons"


def cells(name, kind):
    notebook = json.loads((FOLDER / f"{name}.ipynb").read_text(encoding="utf-8"))
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == kind]


def steps(name):
    """The widget that each cell shows."""
    names, shown = {}, []
    with chdir(FOLDER):
        for source in cells(name, "code"):
            module = ast.parse(source)
            last = module.body.pop() if isinstance(module.body[-1], ast.Expr) else None
            exec(compile(module, name, "exec"), names)
            if last:
                shown.append(eval(compile(ast.Expression(last.value), name, "eval"), names))
    return shown


def printed(name):
    return "".join(step.run() for step in steps(name) if isinstance(step, LiveCode))
