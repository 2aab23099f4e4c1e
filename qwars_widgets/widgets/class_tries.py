"""Passing a wrong try on to the classes that the student has joined."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ..engine.errors import QwarsError
from ..exercises.exercise import Exercise
from ..exercises.files import write_exercise
from .learner import Learner


def report_try(
    learner: Learner,
    key: str,
    answer: Sequence[str],
    exercise: Exercise | None = None,
    replies: Sequence[str] = (),
) -> None:
    """A failure of the database is only logged: the student's work goes on without the class."""
    student = learner.progress.student
    if not student or learner.progress.problem:
        return
    # SQLAlchemy loads on first use, because every student has a kernel.
    from ..store.class_work import asking, record_try
    from .watching import reading, writing

    with suppress(QwarsError):
        with reading() as connection:
            if not asking(connection, student, key):
                return
        bare = exercise and replace(exercise, title="Question", par=0, hints=(), explanation="")
        text = write_exercise(bare) if bare else ""
        with writing() as connection:
            record_try(connection, student, key, text, answer, replies)
