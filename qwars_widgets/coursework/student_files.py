"""The two files in which a student gives answers: `answers.toml` and a notebook."""

import re
from collections.abc import Sequence
from html import escape

import tomlkit
from tomlkit.items import KeyType, SingleKey

from ..exercises.exercise import Exercise
from ..formats.notebooks import NotebookCell, write_notebook
from ..formats.toml.document import FORMAT
from .class_lists import Student
from .roster import keep_spaces
from .worksheets import NOTATION

ANSWERS_FILE, NOTEBOOK_FILE = "answers.toml", "exercises.ipynb"
_HOW_TO_ANSWER = "Type each one between its quotation marks."


def answers_text(student: Student, exercises: Sequence[Exercise], stamp: str) -> str:
    """The stamp names this set of variants, so a blank for another set is another file."""
    file, answers = tomlkit.document(), tomlkit.table()
    notes = f"The answers of {student.name}, for set {stamp}.", _HOW_TO_ANSWER
    for note in (*notes, *(f"{sentence.rstrip('.')}." for sentence in NOTATION.split(". "))):
        file.add(tomlkit.comment(_one_line(note)))
    for number, exercise in enumerate(exercises, 1):
        answers.add(tomlkit.nl())
        for note in (f"{number}. {exercise.title}", exercise.goal.how_to_write(exercise)):
            answers.add(tomlkit.comment(_one_line(note)))
        answers.add(SingleKey(exercise.id, KeyType.Basic), "")
    file.update(format=FORMAT, student=student.slug, answers=answers)
    return keep_spaces(file.as_string())


def _one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", text)


def _string(text: str) -> str:
    """In quotation marks. Python reads TOML's escapes."""
    return keep_spaces(tomlkit.string(text).as_string())


def notebook_text(
    student: Student, exercises: Sequence[Exercise], files: Sequence[str], stamp: str
) -> str:
    cells = [
        NotebookCell(
            "markdown",
            f"# Exercises for {_literal(student.name)}\n\nRun each cell and work on its board. "
            "Then type your answer between the quotation marks under it, and save: only what you "
            f"type there is handed in.\n\n{NOTATION}",
        ),
        NotebookCell(
            "code",
            "from qwars_widgets import Challenge, check\n\n"
            f"student = {_string(student.slug)}\nanswers = {{}}",
        ),
    ]
    for number, (exercise, file) in enumerate(zip(exercises, files, strict=True), 1):
        path, answer = _string(file), f"answers[{_string(exercise.id)}]"
        form = _one_line(exercise.goal.how_to_write(exercise))
        cells += [
            NotebookCell("markdown", f"## {number}. {_literal(exercise.title)}"),
            NotebookCell("code", f"Challenge({path})"),
            # A blank or wrong answer fails its check.
            NotebookCell(
                "code", f'# {form}\n{answer} = ""\ncheck({path}, {answer})', may_fail=True
            ),
        ]
    return write_notebook(cells, {"qwars": {"set": stamp}})


def _literal(text: str) -> str:
    """Markdown that shows the text as it is. Jupyter looks for no maths across elements."""
    plain = escape(" ".join(text.split()), quote=False)
    return re.sub(r"[\\`*_\[\]#~]", r"\\\g<0>", plain).replace("$", "<span>$</span>")
