"""One student's rows of the answers table."""

import json
from collections.abc import Mapping

from sqlalchemy import ColumnElement, Connection, insert, select, update

from ..progress.answer import Answer, is_parts, latest
from ..progress.errors import Cause, StoreError
from ..progress.result import is_time
from .tables import answers


def read(connection: Connection, student: str, *only: ColumnElement[bool]) -> dict[str, Answer]:
    query = select(answers.c.item, answers.c.answer, answers.c.done, answers.c.at)
    found = {}
    for item, text, done, at in connection.execute(
        query.where(answers.c.student == student, *only)
    ).all():
        try:
            parts = json.loads(text)
        except (ValueError, TypeError):
            parts = None
        if item is None or not is_parts(parts) or done not in (0, 1) or not is_time(at):
            raise StoreError(Cause.DAMAGED, f"An answer reads {(item, text, done, at)}.")
        found[item] = Answer(tuple(parts), bool(done), at)
    return found


def renew(connection: Connection, student: str, offered: Mapping[str, Answer]) -> None:
    """Store answers, but not over later ones. The transaction must be from `Database.writing`."""
    if not offered:
        return
    only = [answers.c.item == item for item in offered] if len(offered) == 1 else []
    stored = read(connection, student, *only)
    new = []
    for item, answer in offered.items():
        kept = latest(answer, stored.get(item))
        values = {"answer": json.dumps(kept.parts), "done": int(kept.done), "at": kept.at}
        if item not in stored:
            new.append({"student": student, "item": item, **values})
        elif kept != stored[item]:
            row = update(answers).where(answers.c.student == student, answers.c.item == item)
            connection.execute(row.values(values))
    if new:
        connection.execute(insert(answers), new)
