import csv
import re
from html import unescape

import pytest

from qwars_widgets import Board, Build, Muster, Predict, Question
from qwars_widgets.exercises.files import load_exercise
from qwars_widgets.store import rooms
from qwars_widgets.store.class_work import Assignment, Task
from qwars_widgets.store.classes import Teaching
from qwars_widgets.store.progress import Progress
from qwars_widgets.widgets.app import App
from qwars_widgets.widgets.benches import exercise_table
from qwars_widgets.widgets.exercise_table import Setting
from qwars_widgets.widgets.step import step_prefix
from qwars_widgets.widgets.watching import writing
from tests.store.students import ADA, BOB, SAMPLES, sql

pytestmark = pytest.mark.usefixtures("reload")
TEACHER, CY = "t" * 40, "c" * 40


def act(panel, action, **event):
    panel._receive(panel, {"do": action, "by_user": True, **event}, [])
    return panel._refusal


class Browser:
    """A page of the app, with all that its kernel has sent to it."""

    def __init__(self, token, address):
        self.app, self.sent = App(), []
        self.app.send = self.sent.append
        act(self.app, "go", value=address)
        act(self.app, "hello", token=token)

    def do(self, action, **event):
        self.app._held.send = self.sent.append
        return act(self.app._held, action, **event)

    @property
    def html(self):
        self.do("pulse")
        return self.app._held._html

    @property
    def text(self):
        return " ".join(unescape(re.sub(r"<[^>]*>", " ", self.html)).split())

    @property
    def address(self):
        return [sent["value"] for sent in self.sent if sent["do"] == "address"][-1]


@pytest.fixture
def teacher():
    browser = Browser(TEACHER, "?view=class&role=teacher")
    assert not browser.do("open", title="Physics <i>")
    return browser


def joined(teacher, token, nickname):
    student = Browser(token, teacher.address)
    assert not student.do("join", nickname=nickname)
    return student


def test_the_secret_is_sent_only_when_asked_for_and_opens_the_class_elsewhere(teacher):
    secret = teacher.app._held._secret
    for tab in ("Code", "Work", "Games", "Manage"):
        teacher.do("tab", value=tab)
        assert secret not in str([teacher.html, teacher.app._held.get_state(), teacher.sent])
    teacher.do("secret")
    assert secret in teacher.text
    teacher.do("tab", value="Manage")
    assert secret not in teacher.html

    assert "Hide names" in Browser(TEACHER, teacher.address).text
    assert "Hide names" not in Browser(BOB, teacher.address + "&role=teacher").text
    other = Browser(BOB, "?view=class&role=teacher")
    assert "No class has that secret" in other.do("unlock", secret=teacher.address)
    other.do("unlock", secret=secret)
    assert other.address == teacher.address
    assert "Hide names" in other.text

    teacher.do("ask", value="renew")
    teacher.do("confirm")
    for action in ("download", "assign", "option"):
        assert "needs the teacher’s secret" in other.do(action, work="pack:first-steps")
    assert "Hide names" not in other.text


def test_a_student_cannot_act_as_the_teacher(teacher):
    student = joined(teacher, ADA, "Ada")
    student.do("ask", value="delete")
    for action in ("confirm", "download", "secret", "assign"):
        student.do(action, work="pack:first-steps")
    assert "Nothing is assigned" in student.text
    assert not [sent for sent in student.sent if sent["do"] == "download"]


@pytest.mark.parametrize(("code", "reason"), [("ZZZZZZZZ", "No class has"), ("<b>", "not a code")])
def test_a_wrong_code_is_explained_and_can_be_corrected(teacher, code, reason):
    student = Browser(ADA, f"?class={code}")
    assert reason in student.app._held._html
    assert reason in student.do("find", code=code)
    student.do("find", code=teacher.address.removeprefix("?class=").lower())
    assert "Type a nickname" in student.do("join", nickname=["Ada"])


def test_names_stay_text_and_can_be_hidden(teacher):
    student = joined(teacher, ADA, "<img src=x>")
    joined(teacher, BOB, "Bob")
    teacher.do("assign", work="pack:first-steps")
    teacher.do("pair", preset="classic", round="1")
    assert "<img" not in student.html
    assert "<i>" not in student.html
    for hidden in (False, True):
        teacher.do("option", value=hidden)
        for tab in ("Code", "Work", "Games", "Manage"):
            teacher.do("tab", value=tab)
            assert "<img" not in teacher.html
            assert ("Bob" in teacher.text) != hidden
    assert "Bob" not in Browser(TEACHER, teacher.address).html


def test_a_puzzles_wrong_try_and_solution_reach_the_grid_and_the_file(teacher):
    student = joined(teacher, ADA, "=Ada")
    teacher.do("tab", value="Work")
    assert "no lesson or pack" in teacher.do("assign", work="pack:none")
    teacher.do("assign", work="pack:first-steps")
    assert "Three from one" in student.text
    puzzle = Browser(ADA, "?view=puzzles&puzzle=three-from-one")
    for move in ("CX a1 a0", "CX b2 b0"):
        puzzle.do("move", text=move)
    teacher.do("task", value="4")
    assert "1 wrong so far" in teacher.text
    assert "1 student CX a1 a0, CX b2 b0" in teacher.text
    assert "Gates: CX a1 a0, CX b2 b0." in teacher.html
    puzzle.do("restart")
    for move in ("CX a0 a1", "CX b0 b2"):
        puzzle.do("move", text=move)
    assert "Three from one 1 done" in teacher.text
    teacher.do("download")
    rows = list(csv.reader(teacher.sent[-1]["text"].splitlines()))
    assert rows[5] == ["'=Ada", "puzzle", "First steps", "5", "Three from one", "done", "2", "1"]


def test_a_students_page_follows_the_teacher_between_pulses(teacher):
    view = joined(teacher, ADA, "Ada").app._held
    joined(teacher, BOB, "Bob")
    teacher.do("assign", work="lesson:08-hook-errors")
    view._woken()
    assert "lessons/08-hook-errors" in view._html
    assert ".toml" not in str(view._records)
    teacher.do("pair", preset="classic", round="1")
    view._woken()
    assert "Play your game" in view._html


def test_an_assigned_puzzle_leads_back_to_the_class(teacher):
    student = joined(teacher, ADA, "Ada")
    teacher.do("assign", work="pack:first-steps")
    first, second, *_, last = map(unescape, re.findall(r'href="(\?view=puz[^"]*)"', student.html))
    assert f'"{second}">Skip' in unescape(Browser(ADA, first).html)
    assert f'"{teacher.address}">Skip' in Browser(ADA, last).html


def sample(kind):
    def make():
        exercise = load_exercise(SAMPLES / f"exercise-{kind}-format-1.toml")
        return exercise_table(exercise, Setting("Build", "Step"))

    return make


CX = Board(2, 2).place("CX a0 a1")
HINTS = {"hints": ["Psst."], "explanation": "Psst."}
WRONG = {
    "predict": (lambda: Predict("Step", CX, army="XI", **HINTS), "answer ZI"),
    "origin": (lambda: Predict("Step", CX, army="XI", ask="in", signs=True), "answer -ZI"),
    "syndrome": (
        lambda: Predict("Step", CX, army="XI", ask="syndrome", stabilizers=["ZZ"]),
        "answer 1",
    ),
    "build": (
        lambda: Build("Step", CX, army="XI", target="ZZ", hand={"H": "any"}, **HINTS),
        "move H b0",
        "evolve",
    ),
    "fault": (sample("fault"), "move Z@a0"),
    "question": (lambda: Question("Step", {"<One>": "", "Two": ""}, answer="Two"), "choose 0"),
    "muster": (lambda: Muster("Step", wires=2, points=2), "answer XI"),
}


def assign_the_step(teacher):
    joined(teacher, ADA, "Ada")
    with writing() as connection:
        teaching = Teaching(connection, teacher.app._held._code, Progress(TEACHER).student)
        teaching.assign(Assignment("lesson", "x", "X", (Task(step_prefix("Step"), "Step"),)))
    teacher.do("tab", value="Work")
    teacher.do("task", value="0")


def answered(make, *actions):
    step = make()
    act(step, "hello", token=ADA)
    for action in actions:
        name, _, value = action.partition(" ")
        assert not act(step, name, text=value, value=value)
    return step


@pytest.mark.parametrize("kind", WRONG)
def test_a_steps_wrong_answer_is_drawn_without_its_notebook(teacher, kind):
    assign_the_step(teacher)
    (given,) = answered(*WRONG[kind])._answer()
    assert "1 wrong so far" in teacher.text
    assert f"1 student {given}" in teacher.text
    assert ("<svg" in teacher.html) == (kind not in ("question", "muster"))
    assert "Psst" not in str(teacher.app._held._records)


def test_a_refuted_mate_is_drawn_with_the_reply(teacher):
    assign_the_step(teacher)
    bench = answered(sample("mate"), "move H a0")
    (reply,) = bench._history.now.replies
    assert f"H a0; Right replied {reply}" in teacher.text
    assert str(reply) in re.search(r'aria-label="A board[^"]*', teacher.html)[0]


def test_a_failure_to_keep_a_try_does_not_stop_the_student(teacher, database):
    assign_the_step(teacher)
    sql(database, "DROP TABLE class_tries")
    assert "Not quite" in answered(*WRONG["question"])._html
    assert "can't be done now" in teacher.text


def test_pairing_shows_each_student_their_game_and_the_teacher_the_result(teacher):
    students = {n: joined(teacher, t, n) for t, n in ((ADA, "Ada"), (BOB, "Bob"), (CY, "Cy"))}
    teacher.do("tab", value="Games")
    for _click in range(2):
        teacher.do("pair", preset="classic", round="1")
    assert "Round 2" not in teacher.text
    (code,) = set(re.findall(r"\?room=(\w+)", "".join(s.html for s in students.values())))
    with writing() as connection:
        room = rooms.change_room(connection, code, lambda room: room.resigned(room.students[0]))
    loser, winner = room.names
    (odd,) = set(students) - {loser, winner}
    assert f"{winner} won {odd} sits this round out" in teacher.text
    assert "You won" in students[winner].text
    assert "You lost" in students[loser].text
    assert "Play the computer" in students[odd].text
    teacher.do("download")
    assert f"{loser},game,Classic,1,against {winner},lost,," in teacher.sent[-1]["text"]


def test_removing_and_deleting_need_a_confirmation(teacher):
    ada, bob = joined(teacher, ADA, "Ada"), joined(teacher, BOB, "Bob")
    teacher.do("tab", value="Manage")
    teacher.do("ask", value=re.search(r'value="(remove:\w+)">Remove Bob', teacher.html)[1])
    teacher.do("confirm")
    assert "no longer in this class" in bob.text
    teacher.do("ask", value="delete")
    teacher.do("dismiss")
    teacher.do("confirm")
    assert "joined as Ada" in ada.text
    teacher.do("ask", value="delete")
    teacher.do("confirm")
    assert "have been deleted" in teacher.text
    assert "has been deleted" in ada.text
