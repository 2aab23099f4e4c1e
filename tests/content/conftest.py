from tests.ui.conftest import database, reload  # noqa: F401
