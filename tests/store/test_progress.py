import random

import pytest

from qwars_widgets.store.progress import Progress, Result
from tests.store.students import ADA, BOB, files, kernel, output, stars


def test_results_outlive_the_process():
    output(kernel("Progress(sys.argv[1]).record('one', 2)", ADA))
    assert stars(Progress(ADA)) == {"one": 2}


def test_two_students_never_see_each_other():
    Progress(ADA).record("one", 3)
    Progress(BOB).record("one", 1)
    Progress(BOB).record("one", 2)
    Progress(BOB).record("two", 0)
    assert stars(Progress(ADA)) == {"one": 3}
    assert stars(Progress(BOB)) == {"one": 2, "two": 0}


def test_two_tabs_keep_the_best_stars_and_the_first_time(monkeypatch):
    tab, other = Progress(ADA), Progress(ADA)
    for progress, earned, now in [(tab, 0, 10.5), (other, 3, 20.0), (tab, 1, 30.0)]:
        monkeypatch.setattr("time.time", lambda now=now: now)
        progress.record("one", earned)
    assert tab.results() == other.results() == Progress(ADA).results() == {"one": Result(3, 10.5)}


def test_results_wait_in_memory_for_a_token(path):
    progress = Progress()
    progress.record("early", 1)
    assert (stars(progress), progress.problem) == ({"early": 1}, None)
    progress.identify(ADA)
    assert files(path.parent) == {}
    progress.results()
    assert stars(Progress(ADA)) == {"early": 1}


def test_a_change_of_token_hands_over_no_results():
    progress = Progress(ADA)
    progress.record("one", 3)
    progress.identify(BOB)
    assert progress.results() == {}
    progress.identify(ADA)
    assert stars(progress) == {"one": 3}


@pytest.mark.parametrize("token", ["", "a" * 31, ADA + "\n", "é" * 32, "a b" * 20, 7])
def test_a_bad_token_keeps_results_in_memory(path, token):
    progress = Progress(token)
    progress.record("one", 2)
    assert stars(progress) == {"one": 2}
    assert progress.problem == "Progress isn't being saved: this browser's token can't be used."
    assert files(path.parent) == {}


def test_the_token_is_neither_stored_nor_exported(path):
    progress = Progress(ADA)
    progress.record("one", 2)
    assert ADA not in progress.export()
    assert ADA.encode() not in path.read_bytes()


def test_any_text_is_an_id():
    items = ["", "a", "A", "007", "it's 100%", "é\xa0量子🙂", "a\0b", "\udce9", r"\u0041"]
    long = random.Random(1).randbytes(10_000).hex()
    items += [long + "a", long + "b"]
    progress = Progress(ADA)
    for item in items:
        progress.record(item, 1)
        progress.record(item, 2)
    Progress(BOB).merge("mine.json", progress.export().encode())
    assert stars(Progress(ADA)) == stars(Progress(BOB)) == dict.fromkeys(items, 2)


def test_impossible_stars_are_a_programming_error():
    with pytest.raises(ValueError, match="from 0 to 3"):
        Progress(ADA).record("one", 4)


def test_libraries_load_only_when_they_are_needed():
    code = """
def loaded():
    print(*[name for name in ("alembic", "platformdirs", "sqlalchemy") if name in sys.modules])
progress = Progress()
progress.record("one", 1)
progress.identify(sys.argv[1])
loaded()
progress.results()
loaded()
"""
    assert output(kernel(code, ADA)) == ["", "alembic platformdirs sqlalchemy"]
    assert output(kernel(code, BOB)) == ["", "platformdirs sqlalchemy"]
