from tests.ui.rooms.visitors import visit  # noqa: F401
