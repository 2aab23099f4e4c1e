"""Sharing a PostgreSQL database between hundreds of kernels, none of which may freeze."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from sqlalchemy import URL, Connection, Engine, create_engine
from sqlalchemy.exc import OperationalError

from ..progress.errors import Cause, StoreError

WAIT_SECONDS = 3.0
_REST_SECONDS = 10.0
_WRITERS_LOCK = int.from_bytes(b"qwars")
# The same options in a URL win over these.
_CONNECTION = {
    "application_name": "qwars",
    "client_encoding": "utf8",
    "connect_timeout": "3",
    "keepalives_idle": "5",
    "keepalives_interval": "1",
    "tcp_user_timeout": "5000",
}
# By SQLSTATE, or by its class.
_CAUSES = {
    "22": Cause.DAMAGED,  # a value that doesn't fit its column
    "23": Cause.DAMAGED,  # a broken constraint
    "25006": Cause.UNWRITABLE,  # a standby, or a read-only role
    "3F000": Cause.UNWRITABLE,  # no schema to make tables in
    "40P01": Cause.LOCKED,
    "42": Cause.DAMAGED,  # a missing table or column
    "42501": Cause.UNWRITABLE,  # a missing privilege
    "42P07": Cause.FOREIGN,  # another program's table has the name of one of ours
    "53100": Cause.FULL,
    "55P03": Cause.LOCKED,
    "XX": Cause.DAMAGED,
}
# A refused connection has no SQLSTATE.
_WRONG_ADDRESS = re.compile(
    r"authentication failed|no password|does not exist|pg_hba\.conf|invalid .*(option|value)"
)
_resting_until: dict[Engine, float] = {}


@cache
def _engine(url: URL) -> Engine:
    """One for the whole process, so that a kernel keeps one connection however much it opens."""
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise ValueError("Only SQLite and PostgreSQL are supported.")
    url = url.set(drivername="postgresql+psycopg", query={**_CONNECTION, **url.query})
    try:
        return create_engine(
            url,
            pool_size=1,
            max_overflow=-1,
            pool_pre_ping=True,
            hide_parameters=True,
            # PgBouncer may lend each transaction another connection.
            connect_args={"prepare_threshold": None},
        )
    except ImportError:
        raise ImportError('PostgreSQL needs pip install ".[postgres]"') from None


class DatabaseServer:
    """The counterpart of `SqliteFile` for a PostgreSQL URL."""

    def __init__(self, url: URL) -> None:
        self._engine = _engine(url)
        # A password can be in the query too.
        self._name = url.set(query={}).render_as_string(hide_password=True)

    def __str__(self) -> str:
        return self._name

    @contextmanager
    def transaction(self, write: bool) -> Iterator[Connection]:
        """As in SQLite, a reader sees one moment, and a writer sees every writer before it."""
        wait = round(WAIT_SECONDS * 1000)
        statements = [
            f"SET TRANSACTION ISOLATION LEVEL {'READ COMMITTED' if write else 'REPEATABLE READ'}",
            f"SET LOCAL lock_timeout = {wait}",
            f"SET LOCAL statement_timeout = {3 * wait}",
        ]
        if write:
            # A kernel that hangs must not keep the others waiting for ever.
            statements.append("SET LOCAL idle_in_transaction_session_timeout = '15s'")
            # Unlike a row, this can be locked before the first migration.
            statements.append(f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})")
        with self._connect() as connection, connection.begin():
            connection.exec_driver_sql("; ".join(statements))
            yield connection

    def check_unclaimed(self, connection: Connection) -> None:
        """A server's database may hold other programs' tables beside ours."""

    def check_sound(self, connection: Connection) -> None:
        """A server looks after its own files."""

    def cause(self, error: BaseException) -> Cause:
        if state := getattr(error, "sqlstate", None):
            return _CAUSES.get(state) or _CAUSES.get(state[:2], Cause.UNREACHABLE)
        return Cause.ADDRESS if _WRONG_ADDRESS.search(str(error)) else Cause.UNREACHABLE

    def _connect(self) -> Connection:
        """After a timeout, fail at once for a while: a page that polls would only ever wait."""
        if time.monotonic() < _resting_until.get(self._engine, 0):
            raise StoreError(Cause.UNREACHABLE, "The last connection timed out.")
        try:
            return self._engine.connect()
        except OperationalError as error:
            if "timeout expired" in str(error.orig):
                _resting_until[self._engine] = time.monotonic() + _REST_SECONDS
            raise
