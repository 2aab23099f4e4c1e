from tests.store.backends import *  # noqa: F403
