"""Which pages are open on a topic, such as a room, and where their kernels listen."""

import time
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from .tables import watchers

_PRESENT = select(watchers.c.student, watchers.c.machine, watchers.c.port).where(
    watchers.c.topic == bindparam("topic"), watchers.c.seen_at > bindparam("since")
)


class Watcher(NamedTuple):
    student: str | None
    machine: str
    port: int


def arrive(connection: Connection, topic: str, page: str, watcher: Watcher) -> None:
    """Record that a page is open now."""
    depart(connection, topic, page)
    row = {"topic": topic, "page": page, "seen_at": time.time(), **watcher._asdict()}
    connection.execute(insert(watchers), row)


def depart(connection: Connection, topic: str, page: str) -> None:
    connection.execute(delete(watchers).filter_by(topic=topic, page=page))


def delete_before(connection: Connection, moment: float) -> None:
    connection.execute(delete(watchers).where(watchers.c.seen_at < moment))


def seen_since(connection: Connection, topic: str, moment: float) -> list[Watcher]:
    found = connection.execute(_PRESENT, {"topic": topic, "since": moment})
    return [Watcher(*row) for row in found]
