from urllib.parse import quote

import pytest


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    """Where this test's database is, or will be."""
    path = tmp_path / "data" / "qwars.sqlite3"
    path.parent.mkdir()
    monkeypatch.setenv("QWARS_DATABASE", f"sqlite:///{quote(str(path))}")
    return path
