import json
import subprocess
import sys
from contextlib import chdir

import pytest

import qwars_widgets
from qwars_widgets import (
    Board,
    Build,
    Challenge,
    Explore,
    GuidedGame,
    LiveCode,
    MirrorGame,
    Muster,
    Predict,
    Question,
)
from qwars_widgets.content.lessons import STEP_WIDGETS
from qwars_widgets.store.database import Database
from qwars_widgets.store.progress import Progress
from qwars_widgets.widgets.step import Step
from tests.store.students import ADA, BOB, SAMPLES

pytestmark = pytest.mark.usefixtures("reload")
CX = Board(2, 2).place("CX a0 a1")


def challenge(kind):
    def make():
        with chdir(SAMPLES):
            return Challenge(f"exercise-{kind}-format-1.toml")._board

    return make


def predict():
    return Predict("What arrives?", CX, army="XI")


def signed():
    return Predict("With which sign?", Board(1, 1).place("Z a0"), army="X", signs=True)


def build():
    return Build("Make a Z.", Board(1, 2), army="X", target="Z", hand={"H": 1, "S": 1})


def question():
    return Question("Y scores…", {"One": "No.", "Two": "Yes."}, answer="Two")


def muster():
    return Muster("Score 2 on one wire.", wires=3, points=2, weight=1)


def explore():
    return Explore("Try a Z.", CX, error="X@a0")


def live_code():
    return LiveCode("Add up.", "print(20 + 22)")


def guided():
    return GuidedGame("Win.")


def mirror():
    return MirrorGame("Beat the mirror.")


def act(step, *actions):
    """Each action is its name, and then what was typed or chosen."""
    for action in actions:
        name, _, value = action.partition(" ")
        step._receive(step, {"do": name, "by_user": True, "text": value, "value": value}, [])
        assert not step._refusal
    return step


def greeted(step, token=ADA):
    step._receive(step, {"do": "hello", "token": token}, [])
    assert not step._refusal
    return step


def saved(token=ADA):
    return [(list(answer.parts), answer.done) for answer in Progress(token).answers().values()]


def is_ticked(step):
    return "qw-done" in step._html


# A step, what the student does, the answer that this makes, and whether the step is then done.
CASES = [
    (predict, ["answer x0 x1"], ["XX"], True),
    (predict, ["cycle 0", "commit"], ["XI"], False),
    (signed, ["answer -X"], ["-X"], True),
    (signed, ["answer X"], ["+X"], False),
    (build, ["move h A0"], ["H a0"], True),
    (build, ["move S a0", "move H b0"], ["S a0", "H b0"], False),
    (challenge("syndrome"), ["toggle 0", "toggle 1", "commit"], ["11"], True),
    (challenge("origin"), ["answer XII"], ["XII"], True),
    (challenge("win"), ["move CX b0 b1", "move H b2"], ["CX b0 b1", "H b2"], True),
    (challenge("mate"), ["move CX d2 d1", "move CX c0 c1"], ["CX d2 d1", "CX c0 c1"], True),
    (challenge("mate"), ["move H a0"], ["H a0"], False),
    (challenge("fault"), ["move z@C4"], ["Z@c4"], True),
    (challenge("fault"), ["move flip@f4"], ["flip@f4"], False),
    (challenge("reorder"), ["column 3", "column 1"], ["exchange b d"], True),
    (challenge("survive"), ["move CX c5 c4"], ["CX c5 c4"], False),
    (question, ["choose 1"], ["Two"], True),
    (question, ["choose 0"], ["One"], False),
    (muster, ["answer Y1"], ["IYI"], True),
    (explore, ["move Z@a1"], ["Z@a1"], True),
    (explore, ["edit drop error 1"], [], True),
    (guided, ["move CX a0 a1"], ["CX a0 a1"], False),
    (mirror, ["trial One rock", "move H a0"], ["One rock", "H a0"], False),
]
MAKERS = list(dict.fromkeys([make for make, *_ in CASES] + [live_code]))


@pytest.mark.parametrize(("make", "actions", "answer", "done"), CASES)
def test_a_step_looks_the_same_after_a_reload(reload, make, actions, answer, done):
    first = act(greeted(make()), *actions)
    stored = Progress(ADA).answers()
    assert saved() == [(answer, done)]
    reload()
    second = greeted(make())
    canvases = [getattr(step, "_painter", None) for step in (first, second)]
    ids = [painter.canvas.model_id if painter else "" for painter in canvases]
    assert second._html.replace(ids[1], "") == first._html.replace(ids[0], "")
    assert is_ticked(second) == done
    assert Progress(ADA).answers() == stored


def test_the_stored_sample_still_fills_every_kind_of_step():
    content = (SAMPLES / "progress-format-2.json").read_bytes()
    Progress(ADA).merge("mine.json", content)
    restored = {step._item: step._answer() for step in (greeted(make()) for make in MAKERS)}
    stored = json.loads(content)["answers"]
    assert restored == {item: entry["answer"] for item, entry in stored.items()}


def test_a_finished_game_comes_back_without_a_march_and_can_be_undone(reload):
    game = greeted(guided())
    while not game._game.over:
        act(game, f"move {game._game.legal_moves()[0]}")
    reload()
    again = guided()
    again._receive(again, {"do": "shown", "pixels": 400}, [])
    greeted(again)
    assert (again._game, again._animating, is_ticked(again)) == (game._game, False, True)
    assert not is_ticked(act(again, "undo"))


def test_an_answer_is_saved_before_its_march_ends():
    step = greeted(predict())
    step._receive(step, {"do": "shown", "pixels": 400}, [])
    assert act(step, "answer XX")._animating
    assert saved() == [(["XX"], True)]


def test_code_is_marked_as_run_but_is_not_run_again(reload):
    assert ">42" in act(greeted(live_code()), "run")._html
    reload()
    again = greeted(live_code())
    assert is_ticked(again)
    assert ">42" not in again._html


def test_code_that_fails_has_not_been_run():
    step = greeted(LiveCode("Divide.", "1 / 0"))
    step._receive(step, {"do": "run", "by_user": True}, [])
    assert saved() == []


def test_a_step_stays_done_under_a_later_wrong_answer():
    act(greeted(question()), "choose 1", "choose 0")
    assert saved() == [(["One"], True)]


def test_a_guess_is_no_answer_until_it_is_checked():
    act(greeted(predict()), "answer ZZ", "cycle 0")
    assert saved() == [(["ZZ"], False)]


@pytest.mark.parametrize("make", [predict, build, challenge("mate"), challenge("fault")])
def test_a_revealed_step_is_begun_but_its_answer_is_neither_saved_nor_done(make):
    step = act(greeted(make()), "reveal", "evolve")
    assert "Revealed." in step._html
    assert not is_ticked(step)
    assert saved() == [([], False)]


def test_what_the_student_does_before_the_hello_wins(reload):
    act(greeted(question()), "choose 1")
    reload()
    assert greeted(act(question(), "choose 0"))._answer() == ["One"]
    assert saved() == [(["One"], True)]


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize("answer", [["?"], ["H a0", "H a0"], ["Equal armies", "H z9"], ["\ud800"]])
def test_an_answer_that_no_longer_applies_is_ignored(make, answer):
    step = make()
    before = step._html
    Progress(ADA).keep_answer(step._item, answer, done=True)
    assert greeted(step)._html == before
    assert saved() == [(answer, True)]


def test_steps_with_one_prompt_and_students_with_one_step_are_kept_apart(reload):
    act(greeted(predict()), "answer XX")
    assert greeted(Predict("What arrives?", CX, army="IZ"))._answer() is None
    assert greeted(Predict("What arrives?", CX, army="XI", hints=["New."]))._answer() == ["XX"]
    reload()
    assert greeted(predict(), BOB)._answer() is None


def test_a_page_reads_the_database_once(monkeypatch):
    reads, reading = [], Database.reading
    monkeypatch.setattr(Database, "reading", lambda self: reads.append(1) or reading(self))
    steps = [greeted(make()) for make in (question, predict, build, muster)]
    act(steps[0], "choose 1")
    assert len(reads) == 1
    # A class may have been assigned this since the page loaded, so a wrong answer has to ask.
    act(steps[0], "choose 0")
    assert len(reads) == 2


def test_a_lesson_says_once_that_saving_fails_and_saves_when_it_can(database):
    database.write_bytes(b"not a database")
    steps = [greeted(make()) for make in (question, predict, muster)]
    act(steps[1], "answer XX")
    assert ["being saved" in step._html for step in steps] == [True, False, False]
    database.unlink()
    act(steps[2], "answer YII")
    assert not any("being saved" in step._html for step in steps)
    assert sorted(saved()) == [(["XX"], True), (["YII"], True)]


def test_with_no_page_nothing_touches_the_database(database):
    script = (
        "import sys; from qwars_widgets import *;"
        "step = Question('?', {'a': ''}, answer='a');"
        "step._receive(step, {'do': 'choose', 'value': 0, 'by_user': True}, []);"
        "print({'sqlalchemy', 'qiskit', 'stim'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "set()"
    assert not database.exists()


def test_the_lessons_view_knows_every_step_widget():
    public = {name: getattr(qwars_widgets, name) for name in qwars_widgets.__all__}
    steps = {name for name, it in public.items() if isinstance(it, type) and issubclass(it, Step)}
    assert steps - {"Author"} | {"Challenge"} == STEP_WIDGETS
