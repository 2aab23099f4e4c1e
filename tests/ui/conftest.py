from urllib.parse import quote

import pytest

from qwars_widgets.hosts.jupyter.host import kernel_learner


@pytest.fixture
def database(tmp_path, monkeypatch):
    """Where this test's own database is, or will be."""
    path = tmp_path / "qwars.sqlite3"
    monkeypatch.setenv("QWARS_DATABASE", f"sqlite:///{quote(str(path))}")
    return path


@pytest.fixture(autouse=True)
def reload(database):
    """Forget all but the database, as the new kernel of a reloaded page does."""
    kernel_learner.cache_clear()
    yield kernel_learner.cache_clear
    kernel_learner.cache_clear()
