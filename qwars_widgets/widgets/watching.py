"""Panels that follow what other kernels write to the database."""

import asyncio
import logging
import re
import secrets
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from os import environ
from threading import Thread
from time import monotonic

import traitlets
from sqlalchemy import Connection

from ..engine.errors import QwarsError
from ..store import watchers
from ..store.database import VARIABLE, Database
from ..store.errors import StoreError
from .panel import Event, Panel

# For changes made on another machine, which can't wake this one.
POLL_SECONDS = 1.0
_PAGE = re.compile(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?/[\w.~%@+/-]*", re.ASCII)
_database = lru_cache(maxsize=1)(Database)
_log = logging.getLogger(__name__)


@contextmanager
def _explained() -> Iterator[Database]:
    try:
        yield _database(environ.get(VARIABLE))
    except StoreError as error:
        _log.warning("%s", error)
        raise QwarsError(f"That can't be done now: {error.cause.value}.") from None


@contextmanager
def reading() -> Iterator[Connection]:
    """A transaction on this kernel's database. A failure is a refusal that a page can show."""
    with _explained() as database, database.reading() as connection:
        yield connection


@contextmanager
def writing(*topics: str, but: int = 0) -> Iterator[Connection]:
    """Likewise, and once it is committed the panels that watch those topics are woken."""
    with _explained() as database, database.writing() as connection:
        yield connection
        found = [each for topic in topics for each in watchers.present(connection, topic)]
    watchers.wake(found, but)


class Watching(Panel):
    """Subclasses call `_watch`, and write `_look`, which reads and redraws what has changed.

    The page sends a pulse while it shows the panel. Once those stop, so does all reading and
    sending, and the server can cull the kernel.
    """

    _pulse_ms = traitlets.Int(watchers.PULSE_SECONDS * 1000).tag(sync=True)
    _topic = ""
    _watcher: str | None = None
    _page = ""  # the page's own address, once it has said
    _trouble = ""  # why the last look failed, if it did
    _bell: "_Bell | None" = None

    def _watch(self, topic: str, student: str | None = None) -> None:
        """`watchers.present` lists the student for as long as their page is open."""
        self._topic, self._watcher, self._page_id = topic, student, secrets.token_hex(8)

    def _look(self) -> None:
        raise NotImplementedError

    @property
    def _port(self) -> int:
        return self._bell.port if self._bell else 0

    def _woken(self) -> None:
        before, self._trouble = self._trouble, ""
        try:
            self._look()
        except QwarsError as refusal:
            self._trouble = str(refusal)
        if self._trouble != before:
            self._refresh()

    def _do_pulse(self, event: Event) -> None:
        self.send({"do": "pulsed"})
        page = str(event.get("page"))
        if page != self._page and len(page) < 500 and _PAGE.fullmatch(page):
            self._page = page
            self._refresh()
        if not self._topic:
            return
        arriving = self._bell is None or not self._bell.prolong()
        if arriving:
            self._bell = _Bell(self._woken)
        # If the database is down, the look that follows says so.
        with suppress(QwarsError), writing(*[self._topic] * arriving, but=self._port) as connection:
            if arriving:
                watchers.forget_absent(connection)
            watchers.arrive(connection, self._topic, self._page_id, self._watcher, self._port)
        self._woken()

    def _do_rejoined(self, event: Event) -> None:
        """The page's connection is back, and what was sent as it failed may be lost."""
        self._do_pulse(event)
        self.send_state("_html")

    def _do_gone(self, _event: Event) -> None:
        if bell := self._bell:
            self._bell = None
            bell.stop()
            with suppress(QwarsError), writing(self._topic) as connection:
                watchers.depart(connection, self._topic, self._page_id)

    def _leave(self) -> None:
        self._do_gone({})
        self._topic = ""


class _Bell:
    """Calls back on the kernel's own thread: at each datagram, and else at each poll."""

    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring, self._queued, self.port = ring, False, 0
        self._until = monotonic() + watchers.AWAY_SECONDS
        self._thread: Thread | None = None
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            return  # Outside a kernel, only a pulse leads to a look.
        ear = socket.socket(type=socket.SOCK_DGRAM)
        ear.bind((watchers.LOOPBACK, 0))
        ear.settimeout(POLL_SECONDS)
        self.port = ear.getsockname()[1]
        self._thread = Thread(target=self._listen, args=(ear, loop), daemon=True)
        self._thread.start()

    def prolong(self) -> bool:
        """False if it has already stopped."""
        if monotonic() >= self._until:
            return False
        self._until = monotonic() + watchers.AWAY_SECONDS
        return True

    def stop(self) -> None:
        self._until = 0

    def _listen(self, ear: socket.socket, loop: asyncio.AbstractEventLoop) -> None:
        with ear, suppress(RuntimeError):  # The loop closes with the kernel.
            while monotonic() < self._until:
                with suppress(OSError):
                    ear.recv(1)
                if not self._queued:
                    self._queued = True
                    loop.call_soon_threadsafe(self._rung)

    def _rung(self) -> None:
        self._queued = False
        if monotonic() < self._until:
            self._ring()
