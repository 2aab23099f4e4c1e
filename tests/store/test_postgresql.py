"""What only a database server can get wrong."""

import random
import socket

import pytest
from alembic import command
from sqlalchemy import func, select

from qwars_widgets.store import database_server, migrations, tables
from qwars_widgets.store.database import Database
from tests.postgresql import PASSWORD
from tests.servers import eventually
from tests.store.students import ADA, BOB, in_database, kernel, output, stars

CONNECTIONS = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'qwars'"


def test_a_kernel_keeps_one_connection(postgresql):
    postgresql.sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'qwars'")
    kept = [in_database(token) for token in (ADA, BOB) * 5]
    for progress in kept:
        progress.record("one", 1)
    with Database().reading(), Database().reading(), Database().writing():
        pass
    eventually(lambda: postgresql.sql(CONNECTIONS) == [(1,)])


def test_a_reader_sees_one_moment(postgresql):
    in_database(ADA).record("one", 1)
    count = select(func.count()).select_from(tables.results)
    with Database().reading() as connection:
        in_database(BOB).record("one", 1)
        assert connection.scalar(count) == 1


def test_a_long_item_has_one_answer(postgresql):
    item = random.Random(1).randbytes(10_000).hex()
    for text in "XZ":
        in_database(ADA).keep_answer(item, [text], done=False)
    assert postgresql.sql("SELECT item, answer FROM answers") == [(item, '["Z"]')]


def test_the_first_schema_is_migrated_with_its_rows(postgresql, monkeypatch):
    upgrade = command.upgrade
    with monkeypatch.context() as patch:
        patch.setattr(command, "upgrade", lambda config, head: upgrade(config, "0001"))
        with Database().writing():
            pass
    postgresql.sql("INSERT INTO results VALUES ('ada', 'one', 3, 1.5)")
    assert in_database(BOB).results() == {}
    assert postgresql.sql("SELECT * FROM qwars_version") == [(migrations.HEAD,)]
    assert postgresql.sql("SELECT * FROM results") == [("ada", "one", 3, 1.5)]


def test_results_wait_in_memory_while_the_server_is_down(postgresql, caplog):
    progress = in_database(ADA)
    progress.record("old", 1)
    postgresql.stop()
    try:
        progress.record("new", 2)
    finally:
        postgresql.start()
    assert "can't be reached" in progress.problem
    assert "/course" in caplog.text
    assert PASSWORD not in caplog.text
    assert stars(progress) == stars(in_database(ADA)) == {"old": 1, "new": 2}
    assert progress.problem is None


def test_a_server_that_never_answers_is_left_alone_for_a_while(postgresql, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"postgresql://ada@127.0.0.1:{silent.getsockname()[1]}/course?connect_timeout=2"
        monkeypatch.setenv("QWARS_DATABASE", address)
        monkeypatch.setattr(database_server, "_REST_SECONDS", 3600)
        progress = in_database(ADA)
        for item in "abc":
            progress.record(item, 1)
        assert "can't be reached" in progress.problem
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


def test_a_result_is_saved_once_another_writer_is_done(postgresql, monkeypatch):
    monkeypatch.setattr(database_server, "WAIT_SECONDS", 0.3)
    in_database(ADA).record("old", 1)
    progress = in_database(ADA)
    with Database().writing():
        progress.record("new", 2)
        assert stars(progress) == {"old": 1, "new": 2}
        assert "locked" in progress.problem
    progress.results()
    assert stars(in_database(ADA)) == {"old": 1, "new": 2}


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("REVOKE UPDATE ON qwars_version FROM qwars", "read-only"),
        ("DROP TABLE results", "damaged"),
        ("DROP TABLE qwars_version", "another program"),
        ("UPDATE qwars_version SET version_num = '9999'", "newer"),
    ],
)
def test_an_unusable_database_names_the_cause(postgresql, script, cause):
    in_database(ADA).record("old", 1)
    postgresql.sql(script)
    progress = in_database(ADA)
    progress.record("new", 2)
    assert stars(progress)["new"] == 2
    assert cause in progress.problem


@pytest.mark.parametrize(
    ("right", "wrong", "logged"),
    [
        (PASSWORD, "wrong-secret", "password authentication failed"),
        ("/course", "/coarse", '"coarse" does not exist'),
        ("/course", "/course?password=wrong-secret", "password authentication failed"),
        ("/course", "/course?colour=red", "colour"),
    ],
)
def test_a_wrong_address_shows_no_password(postgresql, monkeypatch, caplog, right, wrong, logged):
    monkeypatch.setenv("QWARS_DATABASE", postgresql.url.replace(right, wrong))
    progress = in_database(ADA)
    progress.record("one", 1)
    assert "address" in progress.problem
    assert logged in caplog.text
    assert "secret" not in caplog.text


def test_the_short_scheme_works_too(postgresql, monkeypatch):
    in_database(ADA).record("one", 1)
    monkeypatch.setenv("QWARS_DATABASE", postgresql.url.replace("postgresql:", "postgres:"))
    assert stars(in_database(ADA)) == {"one": 1}


def test_a_missing_driver_says_how_to_install_it(path):
    code = """
import logging
logging.basicConfig(stream=sys.stdout)
sys.modules["psycopg"] = None
os.environ["QWARS_DATABASE"] = "postgresql:///course"
in_database(sys.argv[1]).results()
"""
    assert '".[postgres]"' in output(kernel(code, ADA))[0]
