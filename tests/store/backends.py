"""A folder whose conftest imports this runs each test on SQLite and on PostgreSQL.

A test that asks for `path` is about SQLite alone, and one that asks for `postgresql` is about
PostgreSQL alone.
"""

from inspect import signature
from urllib.parse import quote

import pytest

from tests.postgresql import running_postgresql
from tests.store.students import sql


def pytest_generate_tests(metafunc):
    asked = signature(metafunc.function).parameters
    if "postgresql" in asked:
        metafunc.parametrize("backend", ["postgresql"])
    else:
        both = "path" not in metafunc.fixturenames
        metafunc.parametrize("backend", ["sqlite", "postgresql"] if both else ["sqlite"])


@pytest.fixture(scope="package")
def postgresql():
    with running_postgresql() as server:
        yield server


@pytest.fixture(autouse=True)
def database_url(backend, request, tmp_path, monkeypatch):
    """An empty database."""
    if backend == "postgresql":
        server = request.getfixturevalue("postgresql")
        server.empty()
        url = server.url
    else:
        (tmp_path / "data").mkdir()
        url = f"sqlite:///{quote(str(tmp_path / 'data' / 'qwars.sqlite3'))}"
    monkeypatch.setenv("QWARS_DATABASE", url)
    return url


@pytest.fixture
def path(tmp_path):
    """Where this test's SQLite file is, or will be."""
    return tmp_path / "data" / "qwars.sqlite3"


@pytest.fixture
def run_sql(backend, request, tmp_path):
    """Runs a script on this test's database, without the code under test."""
    if backend == "postgresql":
        return request.getfixturevalue("postgresql").sql
    return lambda script: sql(tmp_path / "data" / "qwars.sqlite3", script)
