"""A database that runs as a server of its own, such as PostgreSQL."""

from contextlib import AbstractContextManager

from sqlalchemy import URL, Connection, create_engine

from .errors import Cause


class DatabaseServer:
    """The counterpart of `SqliteFile` for any other SQLAlchemy URL."""

    def __init__(self, url: URL) -> None:
        self._engine = create_engine(url, pool_pre_ping=True)

    def __str__(self) -> str:
        # A password can be in the query too.
        return self._engine.url.set(query={}).render_as_string(hide_password=True)

    def transaction(self, write: bool) -> AbstractContextManager[Connection]:
        return self._engine.begin()

    def check_unclaimed(self, connection: Connection) -> None:
        """A server's database may hold other programs' tables beside ours."""

    def check_sound(self, connection: Connection) -> None:
        """A server looks after its own files."""

    def cause(self, error: BaseException) -> Cause:
        return Cause.UNREACHABLE
