from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from qwars_widgets import QwarsError
from qwars_widgets.engine.faults import read_fault
from qwars_widgets.exercises.checking import check_exercise
from qwars_widgets.exercises.exercise import Attempt
from qwars_widgets.exercises.files import load_exercise, read_exercise, write_exercise
from qwars_widgets.formats.toml.document import Document
from qwars_widgets.game.hand import Hand
from qwars_widgets.search.budget import Budget
from tests.exercises.naive import confirms
from tests.exercises.naive_faults import does_harm, does_its_job, single_faults, survives

SAMPLES = Path("tests/samples")
HOOK, FLAG, ORDER = (
    load_exercise(SAMPLES / f"exercise-{name}-format-1.toml")
    for name in ("fault", "survive", "reorder")
)
CAT = """title = "Cat"
wires = 5
columns = 8
gates = ["H a0", "CX b0 b1", "CX c1 c2", "CX d2 d3", "MZ h4"]
detectors = ["h4"]
left.hand = { CX = 2 }
[goal]
kind = "survive"
prepares = true
stabilizers = ["XXXXI", "ZZIII", "IZZII", "IIZZI"]
css = true
through = [4]
"""


def read(text):
    return read_exercise(Document("e.toml", text.encode()))


def after(exercise, *moves):
    attempt = Attempt.at(exercise)
    for move in moves:
        attempt = exercise.goal.play(attempt, move)
    return attempt.circuit


@pytest.mark.parametrize("exercise", [HOOK, FLAG, ORDER, read(CAT)], ids=lambda e: e.title)
def test_each_fault_is_judged_as_stim_has_it(exercise):
    circuit, hazard = exercise.terrain, exercise.goal.hazard
    goal = replace(HOOK.goal, hazard=hazard)
    faults = [text for text in single_faults(circuit) if "@" in text]
    expected = [does_harm(circuit, hazard, text) for text in faults]
    assert [goal.judge(circuit, read_fault(text, circuit)).harmful for text in faults] == expected
    assert set(expected) == {True, False}
    assert read(write_exercise(exercise)) == exercise
    assert confirms(exercise, check_exercise(exercise, Budget()).solutions.example)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Z@c4*Z@d4", "more than one fault"),
        ("IIZZI", "Name the cell"),
        ("X@b1*X@b2", "more than one"),
    ],
)
def test_only_a_single_fault_is_an_answer(text, cause):
    with pytest.raises(QwarsError, match=cause):
        HOOK.goal.judge(HOOK.terrain, read_fault(text, HOOK.terrain))


@pytest.mark.parametrize("exercise", [FLAG, read(CAT)], ids=lambda e: e.title)
def test_the_job_is_done_exactly_when_stim_finds_its_flows(exercise):
    random, seen = Random(3), set()
    hand = Hand.of(dict.fromkeys(["CX", "CZ", "X", "Z", "H", "MZ", "R"], "any"))
    goal = replace(exercise.goal, through=())
    for _ in range(250):
        attempt = Attempt.at(replace(exercise, hand=hand))
        for _ in range(random.randint(1, 2)):
            attempt = attempt.play(random.choice(list(goal.options(attempt))))
        done = does_its_job(attempt.circuit, goal.job)
        assert (goal.job.shortfall(attempt.circuit) is None) == done
        assert (goal.failure(attempt.circuit) is None) == (done and survives(attempt.circuit, goal))
        seen.add(done)
    assert seen == {True, False}


def test_a_flag_after_the_first_and_third_cx_catches_the_hook():
    assert FLAG.goal.failure(after(FLAG, "CX c5 c4", "CX g5 g4")) is None


def test_a_wrong_repair_is_shown_a_fault_that_really_breaks_it():
    circuit = after(FLAG, "CX c5 c4", "CX e5 e4")
    failure = FLAG.goal.failure(circuit)
    assert does_harm(circuit, FLAG.goal.hazard, str(failure.fault))
    assert "weight 2 up to stabilizers" in failure.words


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["MZ i0", "MZ i1", "MZ i2", "MZ i3"], "disturbs the data"),
        (["CX c5 c4"], "It is random"),
        (["X i4"], "It measures −Z0*Z1*Z2*Z3"),
        (["H c5"], "D0 is random even with no fault"),
    ],
)
def test_an_answer_that_no_longer_does_the_job_is_rejected(moves, cause):
    hand = Hand.of(dict.fromkeys(["CX", "MZ", "X", "H"], "any"))
    loose = replace(FLAG, hand=hand, goal=replace(FLAG.goal, through=()))
    assert cause in loose.goal.failure(after(loose, *moves)).words


def test_the_number_of_good_exchanges_is_stim_s():
    pairs = [f"exchange {a} {b}" for a in "bcde" for b in "bcde" if a < b]
    good = [move for move in pairs if survives(after(ORDER, move), ORDER.goal)]
    solutions = ORDER.goal.search(ORDER, Budget())
    assert (solutions.length, solutions.number) == (1, len(good))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("through = [4]", "through = [9]", ":12: through is a list of wire numbers"),
        ("through = [4]", 'reorder = ["h"]', ":12: Column h can't move"),
        ("css = true", 'harm = "logical"', ":11: A logical flip needs logicals"),
        ("css = true", "fires = [0]", ":11: The key “fires” is unknown"),
        ("prepares = true", 'measures = ["a0: Z0"]', ":9: There is no measurement on a0"),
        ('"XXXXI"', '"XIIII"', ":10: .*anticommute"),
        ('"H a0"', '"T a0"', ":4: T a0 would turn faults into sums"),
    ],
)
def test_a_mistake_names_its_line_and_cause(old, new, message):
    with pytest.raises(QwarsError, match=message):
        read(CAT.replace(old, new))


@pytest.mark.parametrize("ask", ["out", "readouts", "detectors"])
@pytest.mark.parametrize("army", ["X@a0", "flip@c1", "XI", "Z@b1"])
def test_predictions_of_faults_are_stim_s(ask, army):
    exercise = read(
        'title = "t"\nwires = 2\ncolumns = 5\ngates = ["CX b0 b1", "MR c1", "CX d0 d1", "MR e1"]\n'
        f'detectors = ["c1", "c1 e1"]\nleft.army = "{army}"\n'
        f'goal = {{ kind = "predict", ask = "{ask}" }}'
    )
    (answer,) = exercise.goal.search(exercise, Budget()).example
    assert confirms(exercise, [answer])
    assert exercise.goal.mistake(exercise.terrain, answer) is None
    wrong = "YY" if ask == "out" else answer[0] + "10"[int(answer[1])]
    assert exercise.goal.mistake(exercise.terrain, wrong).startswith(("Look at", "Wire"))
    assert read(write_exercise(exercise)) == exercise
