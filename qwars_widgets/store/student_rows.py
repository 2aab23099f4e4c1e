"""One student's results and answers, within the caller's transaction."""

import json
from collections.abc import Collection, Mapping

from sqlalchemy import ColumnElement, Connection, Table, select

from ..progress.answer import Answer, is_parts, latest
from ..progress.errors import Cause, StoreError
from ..progress.result import Result, best, is_stars, is_time
from .tables import answers, results


def read_results(connection: Connection, student: str) -> dict[str, Result]:
    query = select(results.c.item, results.c.stars, results.c.first_at).filter_by(student=student)
    rows = connection.execute(query).all()
    for item, stars, at in rows:
        if item is None or not is_stars(stars) or not is_time(at):
            raise StoreError(Cause.DAMAGED, f"A result reads {(item, stars, at)}.")
    return {item: Result(stars, at) for item, stars, at in rows}


def read_answers(
    connection: Connection, student: str, *only: ColumnElement[bool]
) -> dict[str, Answer]:
    query = select(answers.c.item, answers.c.answer, answers.c.done, answers.c.at).where(*only)
    found = {}
    for item, text, done, at in connection.execute(query.filter_by(student=student)).all():
        try:
            parts = json.loads(text)
        except (ValueError, TypeError):
            parts = None
        if item is None or not is_parts(parts) or done not in (0, 1) or not is_time(at):
            raise StoreError(Cause.DAMAGED, f"An answer reads {(item, text, done, at)}.")
        found[item] = Answer(tuple(parts), bool(done), at)
    return found


def improve_results(connection: Connection, student: str, offered: Mapping[str, Result]) -> None:
    """Store results without worsening any. The transaction must be from `Database.writing`."""
    stored = read_results(connection, student) if offered else {}
    changed = {
        item: {"stars": kept.stars, "first_at": kept.at}
        for item, result in offered.items()
        if (kept := best(result, stored.get(item))) != stored.get(item)
    }
    _write(connection, results, student, changed, stored)


def renew_answers(connection: Connection, student: str, offered: Mapping[str, Answer]) -> None:
    """Store answers, but not over later ones. The transaction must be from `Database.writing`."""
    only = [answers.c.item == item for item in offered] if len(offered) == 1 else []
    stored = read_answers(connection, student, *only) if offered else {}
    changed = {
        item: {"answer": json.dumps(kept.parts), "done": int(kept.done), "at": kept.at}
        for item, answer in offered.items()
        if (kept := latest(answer, stored.get(item))) != stored.get(item)
    }
    _write(connection, answers, student, changed, stored)


def _write(
    connection: Connection,
    table: Table,
    student: str,
    changed: Mapping[str, Mapping[str, object]],
    stored: Collection[str],
) -> None:
    new = []
    for item, values in changed.items():
        if item in stored:
            connection.execute(table.update().filter_by(student=student, item=item).values(values))
        else:
            new.append({"student": student, "item": item, **values})
    if new:
        connection.execute(table.insert(), new)
