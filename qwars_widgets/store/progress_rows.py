"""Keeps students' progress in the database.

Every student has a kernel, so SQLAlchemy is not imported until something is loaded or saved.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from ..progress.answer import Answer
from ..progress.result import Result

if TYPE_CHECKING:
    from .database import Database


class DatabaseKeeper:
    """A `Keeper` for `Progress`."""

    @cached_property
    def _database(self) -> "Database":
        from .database import Database

        return Database()

    def load(self, student: str) -> tuple[dict[str, Result], dict[str, Answer]]:
        from .student_rows import read_answers, read_results

        with self._database.reading() as connection:
            return read_results(connection, student), read_answers(connection, student)

    def save(
        self, student: str, results: Mapping[str, Result], answers: Mapping[str, Answer]
    ) -> None:
        from .student_rows import improve_results, renew_answers

        with self._database.writing() as connection:
            improve_results(connection, student, results)
            renew_answers(connection, student, answers)
