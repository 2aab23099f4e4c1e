import time

from qwars_widgets.store import watcher_rows
from qwars_widgets.store.database import Database
from qwars_widgets.store.watcher_rows import Watcher


def test_a_page_is_seen_once_until_it_departs_or_grows_old():
    ada, bob, start = Watcher("ada", "laptop", 1), Watcher("bob", "laptop", 2), time.time() - 1
    with Database().writing() as connection:
        for page, watcher in (("one", ada), ("one", ada), ("two", bob)):
            watcher_rows.arrive(connection, "topic", page, watcher)
        watcher_rows.depart(connection, "topic", "two")
        assert watcher_rows.seen_since(connection, "topic", start) == [ada]
        assert watcher_rows.seen_since(connection, "topic", start + 600) == []
        watcher_rows.delete_before(connection, start + 600)
        assert watcher_rows.seen_since(connection, "topic", start) == []
