"""Which pages are open on a topic, such as a room, and how to wake their kernels."""

import socket
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from .room_tables import watchers

PULSE_SECONDS = 10
# One pulse may go missing.
AWAY_SECONDS = 2.5 * PULSE_SECONDS
LOOPBACK = "127.0.0.1"
_MACHINE = socket.gethostname()[:64]
_PRESENT = select(watchers.c.student, watchers.c.machine, watchers.c.port).where(
    watchers.c.topic == bindparam("topic"), watchers.c.seen_at > bindparam("since")
)


class Watcher(NamedTuple):
    student: str | None
    machine: str
    port: int


def arrive(connection: Connection, topic: str, page: str, student: str | None, port: int) -> None:
    """Record that a page is still open, and the loopback port at which its kernel listens."""
    depart(connection, topic, page)
    row = {"topic": topic, "page": page, "student": student, "machine": _MACHINE, "port": port}
    connection.execute(insert(watchers), {**row, "seen_at": time.time()})


def depart(connection: Connection, topic: str, page: str) -> None:
    own = (watchers.c.topic == topic) & (watchers.c.page == page)
    connection.execute(delete(watchers).where(own))


def forget_absent(connection: Connection) -> None:
    """Drop the rows of kernels that were killed."""
    connection.execute(delete(watchers).where(watchers.c.seen_at < time.time() - AWAY_SECONDS))


def present(connection: Connection, topic: str) -> list[Watcher]:
    found = connection.execute(_PRESENT, {"topic": topic, "since": time.time() - AWAY_SECONDS})
    return [Watcher(*row) for row in found]


def wake(found: Iterable[Watcher], but: int = 0) -> None:
    """Have those on this machine read the database now. The datagram itself says nothing."""
    # Polling makes up for any that is lost.
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as bell:
        for watcher in found:
            if watcher.machine == _MACHINE and watcher.port not in (0, but):
                bell.sendto(b"\0", (LOOPBACK, watcher.port))
