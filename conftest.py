import os
from tempfile import TemporaryDirectory
from urllib.parse import quote

import pytest

# A script that only Alembic can run.
collect_ignore = ["qwars_widgets/store/migrations/env.py"]


def pytest_configure(config):
    """Keep tests, and the kernels and servers that they start, away from the user's data."""
    folder = TemporaryDirectory(prefix="qwars-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    environment = pytest.MonkeyPatch()
    config.add_cleanup(environment.undo)
    path = os.path.join(folder.name, "qwars.sqlite3")
    environment.setenv("QWARS_DATABASE", f"sqlite:///{quote(path)}")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Two workers: one drives the browser, and the other runs everything else, in order."""
    for item in items:
        in_browser = item.path.parent.name == "browser"
        item.add_marker(pytest.mark.xdist_group("browser" if in_browser else "rest"))
