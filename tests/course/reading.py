"""A lesson's notebook without a kernel: its words, its steps, and what its code prints."""

import ast
import json
import re
from contextlib import chdir
from functools import cache, cached_property
from inspect import signature
from pathlib import Path

from qwars_widgets.exercises.files import load_exercise
from tests.driving import Tab

FOLDER = Path(__file__).resolve().parents[2] / "notebooks" / "lessons"
NAMES = sorted(path.stem for path in FOLDER.glob("*.ipynb"))
assert len(NAMES) >= 15, "Tests loop over these."
NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven"]
_PLAIN = {
    r"[$`]|\*\*|\\qquad": "",
    r"\\to\b": "→",
    r"\\rangle": "⟩",
    r"\\vert ": "|",
    r"\^\\dagger": "†",
    r" ?\\cdot ": "·",
    "−": "-",
    r"\s+": " ",
}


def says(text, phrase):
    """Whether the text has those whole words, once its commonest markup is read as it looks."""
    for markup, plain in _PLAIN.items():
        text = re.sub(markup, plain, text)
    return bool(re.search(rf"(?<![\w-]){re.escape(phrase)}(?![\w†])", text))


def cells(name, kind):
    notebook = json.loads((FOLDER / f"{name}.ipynb").read_text(encoding="utf-8"))
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == kind]


class Step:
    """The call that ends a cell. Its arguments are attributes, and `in` searches its words."""

    def __init__(self, kind, *arguments, **keywords):
        self.kind, self.call = kind, signature(kind).bind(*arguments, **keywords)
        self.call.apply_defaults()
        vars(self).update(self.call.arguments)

    def widget(self, **changes):
        with chdir(FOLDER):
            return self.kind(**self.call.arguments | changes)

    def open(self):
        return Tab(self.widget(), token=None)

    @cached_property
    def exercise(self):
        return load_exercise(FOLDER / self.path)

    def accepts(self, *moves, box="Move"):
        return self.open().type(*moves, box=box).ticked

    def right_choices(self):
        tab = self.open()
        return [choice for choice in self.choices if tab.press(choice).ticked]

    def printed(self):
        return self.open().press("Run").find(".qw-printed")[0].get_text().splitlines()

    def __contains__(self, phrase):
        about = self.exercise if "path" in vars(self) else self
        words = [about.prompt, *getattr(about, "hints", ()), getattr(about, "explanation", "")]
        return says(" ".join([*words, *getattr(about, "choices", {}).values()]), phrase)

    def __repr__(self):
        return f"<{self.kind.__name__} {getattr(self, 'id', '')}>"


@cache
def calls(name):
    names, found = {}, []
    with chdir(FOLDER):
        for source in cells(name, "code"):
            module = ast.parse(source)
            last = module.body.pop().value if isinstance(module.body[-1], ast.Expr) else None
            exec(compile(module, name, "exec"), names)
            if last:
                last.func, last.args = ast.Name("Step"), [last.func, *last.args]
                found.append(eval(ast.unparse(last), names | {"Step": Step}))
    assert found, "Tests loop over these."
    return found


def steps(name):
    """The widget that each cell shows."""
    return [call.widget() for call in calls(name)]


class Lesson:
    """`in` searches its prose, and a step is found by its id."""

    def __init__(self, name):
        self.name = name

    def __contains__(self, phrase):
        return says(" ".join(cells(self.name, "markdown")), phrase)

    def __getitem__(self, wanted):
        (step,) = (call for call in calls(self.name) if getattr(call, "id", "") == wanted)
        return step

    def __repr__(self):
        return f"<Lesson {self.name}>"
