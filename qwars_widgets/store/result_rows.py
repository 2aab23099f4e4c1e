"""One student's rows of the results table."""

from collections.abc import Mapping

from sqlalchemy import Connection, insert, select, update

from ..progress.errors import Cause, StoreError
from ..progress.result import Result, best, is_stars, is_time
from .tables import results


def read(connection: Connection, student: str) -> dict[str, Result]:
    query = select(results.c.item, results.c.stars, results.c.first_at)
    rows = connection.execute(query.where(results.c.student == student)).all()
    for item, stars, at in rows:
        if item is None or not is_stars(stars) or not is_time(at):
            raise StoreError(Cause.DAMAGED, f"A result reads {(item, stars, at)}.")
    return {item: Result(stars, at) for item, stars, at in rows}


def improve(connection: Connection, student: str, offered: Mapping[str, Result]) -> None:
    """Store results without worsening any. The transaction must be from `Database.writing`."""
    if not offered:
        return
    stored = read(connection, student)
    new = []
    for item, result in offered.items():
        stars, at = best(result, stored.get(item))
        if item not in stored:
            new.append({"student": student, "item": item, "stars": stars, "first_at": at})
        elif (stars, at) != stored[item]:
            row = update(results).where(results.c.student == student, results.c.item == item)
            connection.execute(row.values(stars=stars, first_at=at))
    if new:
        connection.execute(insert(results), new)
