"""The two files in which a student gives answers: `answers.toml` and a notebook."""

import json
import re
from collections.abc import Sequence
from html import escape
from typing import Any

from ..exercises.briefing import NOTATION, answer_form
from ..exercises.exercise import Exercise
from ..formats.toml.document import FORMAT
from .class_lists import Student
from .roster import toml_string

ANSWERS_FILE, NOTEBOOK_FILE = "answers.toml", "exercises.ipynb"
_ANSWER = "answer"


def answers_text(student: Student, exercises: Sequence[Exercise], stamp: str) -> str:
    """The stamp names this set of variants, so a blank for another set is another file."""
    lines = [
        _comment(f"The answers of {student.name}, for set {stamp}."),
        "# Type each one between its quotation marks.",
        *(f"# {sentence.rstrip('.')}." for sentence in NOTATION.split(". ")),
        f"format = {FORMAT}",
        f"student = {toml_string(student.slug)}",
        "",
        "[answers]",
    ]
    for number, exercise in enumerate(exercises, 1):
        lines += ["", _comment(f"{number}. {exercise.title}"), _comment(answer_form(exercise))]
        lines.append(f'{toml_string(exercise.id)} = ""')
    return "\n".join(lines) + "\n"


def _comment(text: str) -> str:
    return "# " + re.sub(r"[\s\x00-\x1f\x7f]+", " ", text)


def notebook_text(
    student: Student, exercises: Sequence[Exercise], files: Sequence[str], stamp: str
) -> str:
    cells = [
        (
            "markdown",
            f"# Exercises for {_literal(student.name)}\n\nRun each cell and work on its board. "
            "Then type your answer between the quotation marks under it, and save: only what you "
            f"type there is handed in.\n\n{NOTATION}",
        ),
        (
            "code",
            "from qwars_widgets import Challenge, check\n\n"
            f"student = {toml_string(student.slug)}\nanswers = {{}}",
        ),
    ]
    for number, (exercise, file) in enumerate(zip(exercises, files, strict=True), 1):
        path, answer = toml_string(file), f"answers[{toml_string(exercise.id)}]"
        cells += [
            ("markdown", f"## {number}. {_literal(exercise.title)}"),
            ("code", f"Challenge({path})"),
            (_ANSWER, f'{_comment(answer_form(exercise))}\n{answer} = ""\ncheck({path}, {answer})'),
        ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook = {
        "cells": [_cell(index, *cell) for index, cell in enumerate(cells)],
        "metadata": {"kernelspec": kernel, "qwars": {"set": stamp}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _cell(index: int, kind: str, source: str) -> dict[str, Any]:
    cell = {"cell_type": "markdown", "id": f"cell-{index}", "metadata": {}, "source": source}
    if kind == "markdown":
        return cell
    # A blank or wrong answer fails its check, and the tag lets Run All go on to the next board.
    metadata = {"tags": ["raises-exception"]} if kind == _ANSWER else {}
    return cell | {
        "cell_type": "code",
        "metadata": metadata,
        "execution_count": None,
        "outputs": [],
    }


def _literal(text: str) -> str:
    """Markdown that shows the text as it is. Jupyter looks for no maths across elements."""
    plain = escape(" ".join(text.split()), quote=False)
    return re.sub(r"[\\`*_\[\]#~]", r"\\\g<0>", plain).replace("$", "<span>$</span>")
