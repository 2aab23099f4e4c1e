"""A lesson for an instructor to start from. It works as it is."""

import re

from ..formats.notebooks import NotebookCell, write_notebook

# Prose and code by turns.
_LESSON = (
    "By the end of this lesson you can:\n\n- say what H does to an error;\n- copy an X.",
    "from qwars_widgets import Board, Build, LiveCode, Predict",
    "## Predict\n\nProse takes Markdown and maths, such as $H Z H$. Each code cell shows one step, "
    'and the app hides the code.\n`Challenge("name.toml", id="name")` shows an exercise from this '
    "folder.",
    "# Answers are saved under the id, so give each step its own and keep it.\nPredict(\n"
    '    "A Z meets an H. What comes out?",\n    Board(wires=1, columns=1).place("H a0"),\n'
    '    army="Z",\n    explanation="H exchanges X and Z.",\n    id="{name}-predict",\n)',
    "## Build",
    'Build(\n    "Make two Xs arrive.",\n    Board(wires=2, columns=2),\n    army="ZI",\n'
    '    target="XX",\n    hand={"H": 1, "CX": 1},\n    hints=["First make an X."],\n'
    '    id="{name}-build",\n)',
    "## Reproduce",
    "# This code runs only when the reader asks, so the lesson opens quickly.\nLiveCode(\n"
    '    "Check it in Qiskit.",\n    """\n    from qiskit.circuit.library import HGate\n'
    "    from qiskit.quantum_info import Pauli\n\n"
    '    print(Pauli("Z").evolve(HGate(), frame="s"))\n'
    '    """,\n    id="{name}-reproduce",\n)',
)


def lesson_template(title: str) -> str:
    """The notebook's text."""
    # The ids begin with the title, so that two lessons made from here don't share answers.
    name = "-".join(re.findall(r"\w+", title.lower()))
    first, *rest = (source.replace("{name}", name) for source in _LESSON)
    sources = f"# {title}\n\n{first}", *rest
    cells = (NotebookCell("code" if n % 2 else "markdown", text) for n, text in enumerate(sources))
    about = {"order": 100, "minutes": 10, "summary": ""}
    return write_notebook(cells, {"title": title, "qwars": about})
