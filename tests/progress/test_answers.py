import json
import time

import pytest

from qwars_widgets.progress.answer import Answer
from qwars_widgets.progress.result import Result
from tests.store.students import ADA, BOB, SAMPLES, in_database, sql


def kept(token=ADA):
    return {item: (list(a.parts), a.done) for item, a in in_database(token).answers().items()}


def file_of(**answers):
    entries = {
        item: {"answer": a, "done": done, "at": at} for item, (a, done, at) in answers.items()
    }
    return json.dumps({"format": 2, "results": {}, "answers": entries}).encode()


def test_the_latest_answer_wins_and_done_stays_whichever_tab_earned_it():
    one, other = in_database(ADA), in_database(ADA)
    one.answers()
    other.keep_answer("step", ["XX"], done=True)
    one.keep_answer("step", ["ZZ"], done=False)
    assert kept() == {"step": (["ZZ"], True)}
    assert kept(BOB) == {}


def test_any_text_survives():
    parts = ["", "|0⟩, “quoted”", "a\\u0041\n\0\ud800"]
    in_database(ADA).keep_answer("step", parts, done=False)
    in_database(BOB).merge("mine.json", in_database(ADA).export().encode())
    assert kept(BOB) == {"step": (parts, False)}


def test_an_answer_given_after_the_clock_is_put_back_still_wins(monkeypatch):
    progress = in_database(ADA)
    progress.keep_answer("step", ["X"], done=False)
    monkeypatch.setattr(time, "time", lambda: 5.0)
    progress.keep_answer("step", ["Z"], done=False)
    assert kept() == {"step": (["Z"], False)}


def test_an_import_keeps_the_later_answer_and_counts_what_changes():
    first = file_of(older=(["A"], True, 10), newer=(["A"], False, 10), same=(["A"], True, 10))
    assert in_database(ADA).merge("first.json", first) == 3
    second = file_of(older=(["B"], False, 20), newer=(["B"], True, 5), same=(["A"], True, 30))
    assert in_database(ADA).merge("second.json", second) == 2
    assert in_database(ADA).merge("second.json", second) == 0
    assert kept() == {"older": (["B"], True), "newer": (["A"], True), "same": (["A"], True)}


def test_an_import_from_the_future_does_not_outrank_the_next_answer():
    lesson = in_database(ADA)
    lesson.answers()
    in_database(ADA).merge("mine.json", file_of(step=(["X"], False, 9e9)))
    lesson.keep_answer("step", ["Z"], done=False)
    assert kept() == {"step": (["Z"], False)}


def test_the_file_sample_of_format_2_opens_whole():
    content = (SAMPLES / "progress-format-2.json").read_bytes()
    in_database(ADA).merge("mine.json", content)
    assert json.loads(in_database(ADA).export()) == json.loads(content)


def test_the_database_sample_of_format_1_gains_answers(path):
    sql(path, (SAMPLES / "database-format-1.sql").read_text(encoding="utf-8"))
    in_database(ADA).keep_answer("step", ["X"], done=True)
    assert kept() == {"step": (["X"], True)}
    assert len(in_database(ADA).results()) == 4


def test_the_database_sample_of_format_2_opens_whole(path):
    sql(path, (SAMPLES / "database-format-2.sql").read_text(encoding="utf-8"))
    ada = in_database(ADA)
    assert ada.results() == {"three-from-one": Result(3, 1690000000.5)}
    assert ada.answers() == {
        "step:0a1b2c3d4e5f:111111111111": Answer(("CX a0 a1", "H b0"), True, 1690000100.25),
        "step:0a1b2c3d4e5f:222222222222": Answer(("It gives |0⟩",), False, 1690000200.0),
    }
    assert ada.problem is None


@pytest.mark.parametrize("damage", ["answer = '['", "answer = '[1]'", "at = 'noon'"])
def test_a_damaged_answer_is_reported(path, damage):
    in_database(ADA).keep_answer("step", ["X"], done=True)
    sql(path, f"UPDATE answers SET {damage}")
    progress = in_database(ADA)
    assert progress.answers() == {}
    assert "damaged" in progress.problem
