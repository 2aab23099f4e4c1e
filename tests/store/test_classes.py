from functools import partial
from random import Random

import pytest
from sqlalchemy import select

from qwars_widgets import QwarsError
from qwars_widgets.game.presets import preset_setup
from qwars_widgets.store import classes, rooms
from qwars_widgets.store.class_tables import CLASS_TABLES
from qwars_widgets.store.class_work import MOST_TRIES, Assignment, Mark, State, Task, record_try
from qwars_widgets.store.classes import Membership, NoAccessError, Teaching
from qwars_widgets.store.database import Database
from qwars_widgets.store.progress import Progress
from tests.store.students import ADA, BOB, SAMPLES, sql

TEACHER = "t" * 64
PACK = Assignment("pack", "pack", "A pack", (Task("one", "One"), Task("two", "Two")))
LESSON = Assignment("lesson", "lesson", "A lesson", (Task("step:a:", "A"), Task("step:b:", "B")))
CLASSIC = partial(preset_setup, "classic")
ada, bob = (Progress(token).student for token in (ADA, BOB))


def opened(connection, *students):
    code, secret = classes.open_class(connection, TEACHER, "Physics")
    for number, student in enumerate(students):
        Membership(connection, code, student).join(f"Nick {number}")
    return Teaching(connection, code, TEACHER), secret


def everything(connection):
    return [row for table in CLASS_TABLES for row in connection.execute(select(table))]


def test_only_the_secret_lets_another_browser_in():
    with Database().writing() as connection:
        teaching, secret = opened(connection, ada)
        code = teaching.code
        assert secret[:9] not in str(everything(connection))
        stored = connection.scalar(select(classes.classes.c.secret))
        for guess in ("", code, stored, secret[:-1], "\ud800"):
            with pytest.raises(QwarsError, match="No class has that secret"):
                classes.let_in(connection, ada, guess)
        with pytest.raises(NoAccessError):
            Teaching(connection, code, ada)
        assert classes.let_in(connection, bob, f" {secret.lower().replace('-', ' ')} ") == code
        assert classes.find(connection, bob, code.lower()).teaching

        new = teaching.renew_secret()
        with pytest.raises(NoAccessError):
            Teaching(connection, code, bob)
        with pytest.raises(QwarsError):
            classes.let_in(connection, bob, secret)
        assert classes.let_in(connection, bob, new) == code


def test_nicknames_are_short_visible_and_unique(monkeypatch):
    with Database().writing() as connection:
        teaching, _ = opened(connection, ada)
        joining = Membership(connection, teaching.code, bob)
        refused = {"ＮＩＣＫ0": "Someone", "Nick\u200b 0": "Someone", " \u202e\0": "Type a"}
        for nickname, reason in (refused | {"x" * 21: "at most 20"}).items():
            with pytest.raises(QwarsError, match=reason):
                joining.join(nickname)
        joining.join("Bob")
        joining.join(" Zoë \n\\u0041\ud800 ")
        assert [m.nickname for m in teaching.records().members] == ["Nick 0", "Zoë \\u0041"]
        monkeypatch.setattr(classes, "MOST_MEMBERS", 2)
        with pytest.raises(QwarsError, match="full"):
            Membership(connection, teaching.code, "c" * 64).join("Cy")


def test_a_teacher_sees_only_members_work_on_what_was_assigned():
    for token in (ADA, BOB):
        progress = Progress(token)
        progress.record("one", 2)
        progress.record("private", 3)
        progress.keep_answer("step:a:1", ["X"], done=True)
        progress.keep_answer("step:a:2", ["X"], done=False)
        progress.keep_answer("step:b:1", ["X"], done=False)
        progress.keep_answer("step:private:1", ["X"], done=True)
    with Database().writing() as connection:
        teaching, _ = opened(connection, ada)
        record_try(connection, ada, "two", "", ["too early"])
        teaching.assign(PACK)
        teaching.assign(LESSON)
        for student, key in ((ada, "two"), (ada, "private"), (bob, "two")):
            record_try(connection, student, key, "", ["Z"])
        puzzles = {(ada, "one"): Mark(State.DONE, 2), (ada, "two"): Mark(State.WRONG, wrong=1)}
        steps = {(ada, "step:a:"): Mark(State.DONE), (ada, "step:b:"): Mark(State.BEGUN)}
        assert teaching.all_records().work == ((PACK, puzzles), (LESSON, steps))
        assert "private" not in str(everything(connection))
        assert bob not in str(everything(connection))


def test_wrong_answers_count_students_and_not_tries():
    with Database().writing() as connection:
        teaching, _ = opened(connection, ada, bob)
        teaching.assign(PACK)
        for answer in (["A"], ["A"], ["A"], ["H a0", "H a1"]):
            record_try(connection, ada, "one", "board", answer)
        record_try(connection, bob, "one", "board", ["H a1", "H a0"])
        found = [(w.question, w.answer, w.students) for w in teaching.records(task=0).wrong]
        assert found == [("board", ("H a0", "H a1"), 2), ("board", ("A",), 1)]
        for number in range(MOST_TRIES + 2):
            record_try(connection, ada, "two", "board", [str(number)])
        assert teaching.records().work[0][1][ada, "two"].wrong == MOST_TRIES
        Membership(connection, teaching.code, ada).leave()
        assert [w.students for w in teaching.records(task=0).wrong] == [1]


def test_everyone_is_paired_and_sitting_out_goes_round():
    students = [letter * 64 for letter in "abcde"]
    with Database().writing() as connection:
        with pytest.raises(QwarsError, match="at least two"):
            opened(connection, ada)[0].pair_off("Classic", CLASSIC, Random(0))
        teaching, _ = opened(connection, *students)
        for _ in students:
            teaching.pair_off("Classic", CLASSIC, Random(0))
        pairings = teaching.records().pairings
        assert sorted(p.left for p in pairings if not p.room) == students
        for number in range(1, 6):
            seated = [s for p in pairings if p.round == number for s in (p.left, p.right) if s]
            assert sorted(seated) == students
        game = pairings[0]
        assert rooms.read_room(connection, game.room).students == (game.left, game.right)


def test_a_result_outlasts_its_room():
    with Database().writing() as connection:
        teaching, _ = opened(connection, ada, bob)
        for _ in range(2):
            teaching.pair_off("Classic", CLASSIC, Random(0))
        first, second = teaching.records().pairings
        rooms.change_room(connection, first.room, lambda room: room.resigned(first.left))
        teaching.keep_results()
        rooms.delete_rooms(connection, [first.room, second.room])
        assert [p.result for p in teaching.records().pairings] == ["right", "expired"]


def test_deleting_takes_all_of_one_class_and_nothing_else():
    Progress(ADA).record("one", 3)
    with Database().writing() as connection:

        def busy():
            teaching, _ = opened(connection, ada, bob)
            teaching.assign(PACK)
            teaching.pair_off("Classic", CLASSIC, Random(0))
            record_try(connection, ada, "two", "board", ["X"])
            return teaching, teaching.records().pairings[0].room

        _, kept_room = busy()
        before = everything(connection)
        teaching, room = busy()
        teaching.delete()
        assert sorted(map(str, everything(connection))) == sorted(map(str, before))
        assert list(rooms.room_results(connection, [kept_room, room])) == [kept_room]
    assert Progress(ADA).results()["one"].stars == 3


def test_the_sample_of_format_4_opens_whole(path):
    sql(path, (SAMPLES / "database-format-4.sql").read_text(encoding="utf-8"))
    with Database().writing() as connection:
        code = classes.let_in(connection, bob, "0123-4567-89AB-CDEF-GHJK-MNPQ")
        records = Teaching(connection, code, bob).records(task=1)
    assert [member.nickname for member in records.members] == ["Nick 0", "Nick 1"]
    assert records.assignments == (PACK,)
    assert [(w.answer, w.students) for w in records.wrong] == [(("H a0",), 1)]
    assert [pairing.result for pairing in records.pairings] == ["right"]
