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
        from . import answer_rows, result_rows

        with self._database.reading() as connection:
            return result_rows.read(connection, student), answer_rows.read(connection, student)

    def save(
        self, student: str, results: Mapping[str, Result], answers: Mapping[str, Answer]
    ) -> None:
        from . import answer_rows, result_rows

        with self._database.writing() as connection:
            result_rows.improve(connection, student, results)
            answer_rows.renew(connection, student, answers)
