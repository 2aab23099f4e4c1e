"""Finding the database, and lending transactions on it once its schema is up to date."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from platformdirs import user_data_dir
from sqlalchemy import Connection, column, false, inspect, make_url, select, table, update
from sqlalchemy.exc import SQLAlchemyError

from ..progress.errors import Cause, StoreError
from .database_server import DatabaseServer
from .migrations import HEAD, VERSION_TABLE, load_upgrade
from .sqlite_file import SqliteFile

VARIABLE = "QWARS_DATABASE"
_version = table(VERSION_TABLE, column("version_num"))


def default_path() -> Path:
    return Path(user_data_dir("quantum-wars", appauthor=False), "qwars.sqlite3")


class Database:
    """The database at a URL, or else at `QWARS_DATABASE`, or else in the user's data folder.

    Every failure is a `StoreError`, and nothing is written to a database that is damaged, newer
    or another program's.
    """

    def __init__(self, url: str | None = None) -> None:
        try:
            self._place = _locate((url or os.environ.get(VARIABLE, "")).strip())
        except ImportError as error:
            raise StoreError(Cause.ADDRESS, f"Its driver is not installed: {error}.") from None
        except (SQLAlchemyError, ValueError, OSError, RuntimeError):
            # The error may quote the address, password and all.
            advice = f"{VARIABLE} should be a SQLAlchemy URL, such as sqlite:///qwars.sqlite3."
            raise StoreError(Cause.ADDRESS, advice) from None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A transaction that waits for no writer, unless the schema must be migrated first."""
        with self._explained(), self._place.transaction(write=False) as connection:
            if self._revision(connection) == HEAD:
                yield connection
                return
        with self.writing() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction with no other writer. Even an empty one fails if writing would."""
        with self._explained():
            with self._place.transaction(write=False) as connection:
                behind = self._revision(connection) != HEAD
                self._place.check_sound(connection)
            upgrade = load_upgrade() if behind else None
            with self._place.transaction(write=True) as connection:
                # Another kernel may have migrated while this one waited for the lock.
                if self._revision(connection) != HEAD:
                    (upgrade or load_upgrade())(connection)
                # On a server, writers queue for this row.
                connection.execute(select(_version).with_for_update()).all()
                connection.execute(update(_version).where(false()).values(version_num=HEAD))
                yield connection

    def _revision(self, connection: Connection) -> str | None:
        """The schema's revision, or None for a new database."""
        if not inspect(connection).has_table(VERSION_TABLE):
            self._place.check_unclaimed(connection)
            return None
        found = [str(revision) for revision in connection.execute(select(_version)).scalars().all()]
        if len(found) != 1 or found[0] < "0001" or (found[0] < HEAD and not found[0].isdigit()):
            raise StoreError(Cause.DAMAGED, f"{VERSION_TABLE} holds {found}.")
        if found[0] > HEAD:
            raise StoreError(Cause.NEWER, f"Its schema is {found[0]}, and this one is {HEAD}.")
        return found[0]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            raise StoreError(error.cause, f"{self._place}: {error}") from None
        # SQLite's report of a damaged schema can quote bytes that are not text.
        except (SQLAlchemyError, OSError, UnicodeDecodeError) as error:
            original = getattr(error, "orig", None) or error
            raise StoreError(self._place.cause(original), f"{self._place}: {original}") from error


def _locate(address: str) -> SqliteFile | DatabaseServer:
    if not address:
        return SqliteFile(default_path())
    if address.startswith("sqlite"):
        # A question mark that starts no option is part of the file's name.
        address = re.sub(r"\?(?!\w+=[^/\\]*$)", "%3F", address)
    url = make_url(address)
    if url.get_backend_name() != "sqlite":
        return DatabaseServer(url)
    name = url.database or ""
    if "uri" in url.query and name.startswith("file:"):
        name = url2pathname(urlsplit(name).path)
    if name in ("", ":memory:") or "\0" in name or url.host:
        raise ValueError("The URL names no file.")
    return SqliteFile(Path(name).expanduser(), read_only=url.query.get("mode") == "ro")
