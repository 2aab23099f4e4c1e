"""A real PostgreSQL on loopback, in a temporary folder."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.servers import eventually, free_port

PASSWORD = "a-secret-for-tests"
_NOBODY = 65534


def missing(reason):
    """Skip, unless the run has promised that the servers are installed."""
    (pytest.fail if os.environ.get("QWARS_TEST_SERVERS") else pytest.skip)(reason)


class PostgreSQL:
    """`url` leads to a database owned by a role with no other rights, as a course's would be."""

    def __init__(self, programs, folder):
        self._programs, self._folder = programs, folder
        self.port = free_port()
        self.url = f"postgresql://qwars:{PASSWORD}@127.0.0.1:{self.port}/course"
        # PostgreSQL refuses to run as root.
        self._account = {"user": _NOBODY, "group": _NOBODY} if os.geteuid() == 0 else {}
        if self._account:
            os.chown(folder, _NOBODY, _NOBODY)
        options = ["-U", "admin", "-E", "UTF8", "--no-locale", "--no-sync"]
        access = ["--auth-local=trust", "--auth-host=scram-sha-256"]
        assert self._run("initdb", *options, *access).wait() == 0, self._log()

    def start(self):
        places = ["-h", "127.0.0.1", "-p", str(self.port), "-k", self._folder]
        self._process = self._run("postgres", *places, "-F")
        ready = [self._programs / "pg_isready", "-q", "-U", "admin", "-d", "postgres", *places[:4]]

        def answers():
            assert self._process.poll() is None, self._log()
            return subprocess.run(ready).returncode == 0

        eventually(answers)

    def stop(self):
        self._process.send_signal(signal.SIGINT)
        self._process.wait()

    def connect(self, database="course"):
        """As the administrator."""
        import psycopg

        return psycopg.connect(
            host=self._folder, port=self.port, user="admin", dbname=database, autocommit=True
        )

    def sql(self, script, database="course"):
        with self.connect(database) as connection:
            cursor = connection.execute(script)
            return cursor.fetchall() if cursor.description else None

    def empty(self):
        self.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public AUTHORIZATION qwars")

    def _run(self, program, *arguments):
        with Path(self._folder, "log").open("a") as log:
            command = [self._programs / program, "-D", "data", *arguments]
            return subprocess.Popen(
                command, cwd=self._folder, stdout=log, stderr=log, **self._account
            )

    def _log(self):
        return Path(self._folder, "log").read_text()


@contextmanager
def running_postgresql():
    # Debian keeps the server's programs off PATH.
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    if not found or os.name != "posix":
        missing("These tests start a PostgreSQL server, and its initdb is not on PATH.")
    if not find_spec("psycopg"):
        missing('The tests on PostgreSQL need its driver: pip install -e ".[postgres]"')
    # Only its owner can enter pytest's own folder.
    with TemporaryDirectory() as folder:
        server = PostgreSQL(Path(found).resolve().parent, folder)
        server.start()
        try:
            server.sql(f"CREATE ROLE qwars LOGIN PASSWORD '{PASSWORD}'", "postgres")
            server.sql("CREATE DATABASE course OWNER qwars", "postgres")
            yield server
        finally:
            server.stop()
