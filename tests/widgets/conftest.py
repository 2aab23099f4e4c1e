from urllib.parse import quote

import pytest

from qwars_widgets.widgets.step import Reader, Step


@pytest.fixture
def database(tmp_path, monkeypatch):
    """Where this test's own database is, or will be."""
    path = tmp_path / "qwars.sqlite3"
    monkeypatch.setenv("QWARS_DATABASE", f"sqlite:///{quote(str(path))}")
    return path


@pytest.fixture
def reload(database, monkeypatch):
    """Forget all but the database, as the new kernel of a reloaded page does."""

    def new_kernel():
        monkeypatch.setattr(Step, "_reader", Reader())

    new_kernel()
    return new_kernel
