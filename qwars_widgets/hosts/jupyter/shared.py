"""A kernel's `SharedData`: transactions on the database, and a bell for what others write."""

import logging
import secrets
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from os import environ

from sqlalchemy import Connection

from ...classroom.rows import ClassRows
from ...engine.errors import QwarsError
from ...progress.errors import StoreError
from ...rooms.lobby import RoomRows
from ...store import watcher_rows
from ...store.class_rows import StoredClasses
from ...store.database import VARIABLE, Database
from ...store.watcher_rows import Watcher
from ...ui.core.shared import PULSE_SECONDS
from . import PUBLIC_URL_VARIABLE
from .bell import Bell, ring

# One pulse may go missing.
AWAY_SECONDS = 2.5 * PULSE_SECONDS
_MACHINE = socket.gethostname()[:64]
_database = lru_cache(maxsize=1)(Database)
_log = logging.getLogger(__name__)


class DatabaseTransaction:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.classes: ClassRows = StoredClasses(connection)
        self.rooms: RoomRows = self.classes.rooms

    def watchers(self, topic: str) -> list[Watcher]:
        return watcher_rows.seen_since(self.connection, topic, time.time() - AWAY_SECONDS)

    def present(self, topic: str) -> set[str | None]:
        return {watcher.student for watcher in self.watchers(topic)}


@contextmanager
def _explained() -> Iterator[Database]:
    try:
        yield _database(environ.get(VARIABLE))
    except StoreError as error:
        _log.warning("%s", error)
        raise QwarsError(f"That can't be done now: {error.cause.value}.") from None


class SharedDatabase:
    """Once a page's pulses stop, so does all reading and sending, and its kernel can be culled."""

    def __init__(self) -> None:
        self.public_url = environ.get(PUBLIC_URL_VARIABLE, "")
        self._page, self._topic = secrets.token_hex(8), ""
        self._bell: Bell | None = None

    @contextmanager
    def reading(self) -> Iterator[DatabaseTransaction]:
        with _explained() as database, database.reading() as connection:
            yield DatabaseTransaction(connection)

    @contextmanager
    def writing(self, *topics: str) -> Iterator[DatabaseTransaction]:
        with _explained() as database, database.writing() as connection:
            yield (transaction := DatabaseTransaction(connection))
            found = [watcher for topic in topics for watcher in transaction.watchers(topic)]
        own = self._bell.port if self._bell else 0
        ring({watcher.port for watcher in found if watcher.machine == _MACHINE} - {0, own})

    def watch(self, topic: str, student: str | None, woken: Callable[[], None]) -> None:
        arriving = not (self._bell and self._bell.prolong())
        if arriving or not self._bell:
            self._topic, self._bell = topic, Bell(woken, AWAY_SECONDS)
        watcher, news = Watcher(student, _MACHINE, self._bell.port), [topic] if arriving else []
        # If the database is down, the screen's next read says so.
        with suppress(QwarsError), self.writing(*news) as transaction:
            if arriving:
                # These are the rows of kernels that were killed.
                watcher_rows.delete_before(transaction.connection, time.time() - AWAY_SECONDS)
            watcher_rows.arrive(transaction.connection, topic, self._page, watcher)

    def unwatch(self) -> None:
        if self._bell:
            self._bell.stop()
            self._bell = None
            with suppress(QwarsError), self.writing(self._topic) as transaction:
                watcher_rows.depart(transaction.connection, self._topic, self._page)
