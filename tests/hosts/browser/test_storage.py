from pathlib import Path

from qwars_widgets.hosts.browser.storage import StorageKeeper
from qwars_widgets.progress.progress import Progress

TOKEN = "t" * 32


def tab(storage):
    keeper = StorageKeeper(storage.append)
    return keeper, Progress(keeper, TOKEN)


def test_a_save_that_another_tab_wrote_over_is_put_back():
    storage = []
    (first_keeper, first), (_, second) = tab(storage), tab(storage)
    first.record("one", 3)
    second.record("two", 2)
    first_keeper.take(storage[-1])
    keeper, later = tab(storage)
    keeper.take(storage[-1])
    assert {item: result.stars for item, result in later.results().items()} == {"one": 3, "two": 2}
    assert len(storage) == 3


def test_what_is_stored_is_an_export_file():
    keeper, progress = tab([])
    keeper.take((Path(__file__).parents[2] / "samples" / "progress-format-1.json").read_text())
    assert progress.results()
    assert progress.problem is None


def test_what_a_newer_site_stored_is_not_written_over():
    storage = []
    keeper, progress = tab(storage)
    keeper.take('{"format": 99, "results": {}}')
    progress.record("one", 3)
    assert storage == []
    assert "can't be read" in progress.problem
