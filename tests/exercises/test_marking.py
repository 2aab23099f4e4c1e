import random
from dataclasses import replace
from pathlib import Path

import pytest

from qwars_widgets.engine.notation import read_placement
from qwars_widgets.exercises import marking
from qwars_widgets.exercises.exercise import Attempt
from qwars_widgets.exercises.files import load_exercise, read_exercise
from qwars_widgets.exercises.marking import mark
from qwars_widgets.formats.toml.document import Document
from tests.exercises import naive, naive_faults
from tests.oracles import all_paulis

SAMPLES = Path(__file__).parents[1] / "samples"


def sample(kind=""):
    return load_exercise(SAMPLES / f"exercise-{kind}{'-' * bool(kind)}format-1.toml")


def typed(goal, army, gates=(), hand="", more=""):
    text = f"""title = "T"\nwires = 3\ncolumns = 3\ngates = {list(gates)}\n{more}
        [left]\narmy = "{army}"\n{hand and f"hand = {{ {hand} }}"}\n[goal]\n{goal}"""
    return read_exercise(Document("t.toml", text.encode()))


def terrain(exercise):
    return [str(placed) for placed in exercise.terrain.gates]


@pytest.mark.parametrize(
    ("kind", "hand", "adjacent"),
    [("", {"CX": 2}, False), ("armies", {"H": 4}, False), ("win", {"H": 1, "CX": 1}, True)],
)
def test_moves_earn_full_credit_just_when_stim_says_that_they_meet_the_goal(kind, hand, adjacent):
    exercise, chance, seen = sample(kind), random.Random(1), set()
    size = exercise.terrain.wires, exercise.terrain.columns
    for _ in range(150):
        moves, held = [], hand
        for _ in range(chance.randint(1, sum(hand.values()))):
            options = list(naive.legal(size, terrain(exercise) + moves, held, adjacent))
            moves.append(chance.choice(options))
            held = naive.spent(held, moves[-1])
        credit, right = mark(exercise, moves).credit, naive.confirms(exercise, moves)
        assert credit == 1 if right else 0 <= credit < 0.5
        seen.add(right)
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("kind", "answers"),
    [
        ("origin", all_paulis(3)),
        ("syndrome", ["00", "01", "10", "11"]),
        ("fault", [f"{p}@{c}{w}" for p in "XZ" for c in "bcd" for w in (1, 4)]),
        ("reorder", [f"exchange {pair}" for pair in ("b c", "b d", "c d", "d e")]),
        ("survive", ["CX c5 c4", "CX c5 c4,CX g5 g4", "CX e5 e4,CX g5 g4"]),
    ],
)
def test_other_answers_do_too(kind, answers):
    exercise = sample(kind)
    right = [answer for answer in answers if naive.confirms(exercise, answer.split(","))]
    assert [answer for answer in answers if mark(exercise, answer).credit > 0.5] == right != []
    assert all(mark(exercise, answer) == (1, "Right.", True) for answer in right)


def test_a_mate_is_judged_by_its_first_move_and_the_reply_named_refutes_it():
    exercise, size, rules = sample("mate"), (3, 4), {"adjacent": True, "edges": False}
    hands, armies = ({"H": 9, "CX": 9, "MR": 1}, {"H": 9, "CX": 9}), exercise.goal.armies
    keys = list(naive.keys(size, armies, terrain(exercise), hands, 2, **rules))
    assert keys
    for move in naive.legal(size, terrain(exercise), hands[0], **rules):
        credit, feedback, _ = mark(exercise, [move, keys[0]])
        assert credit == (move in keys)
        if not credit:
            gates = [*terrain(exercise), move, feedback.split(",")[0].split(" answers ")[1]]
            left = naive.spent(hands[0], move), hands[1]
            assert not any(naive.keys(size, armies, gates, left, 1, **rules))


def test_a_search_past_its_bound_is_not_judged(monkeypatch):
    monkeypatch.setattr(marking, "MOST_POSITIONS", 3)
    assert mark(sample("mate"), "H a0") == (0, "Not judged: the search passed 3 positions.", False)


def test_par_plays_no_part():
    exercise = typed('kind = "pattern"\ntarget = "IXI"', "XII", hand="CX = 2, SWAP = 1")
    for answer in ("SWAP a0 a1", "CX a0 a1; CX b1 b0"):
        assert mark(replace(exercise, par=1), answer).credit == 1


FAN_OUT = ["CX a0 a1", "CX b1 b2"]


@pytest.mark.parametrize(
    ("exercise", "credits"),
    [
        # Two wires lack an X at the start.
        (sample(), {"CX a0 a1": 0.25, "CX a1 a2": 0}),
        # One wire and the sign are wrong at the start. H takes X to Z, and X takes Z to −Z.
        (
            typed('kind = "pattern"\ntarget = "-ZII"', "XII", hand="H = 1, X = 1"),
            {"H a0": 0.25, "H a0, X b0": 1},
        ),
        (
            typed('kind = "predict"', "XII", FAN_OUT),
            {"XXX": 1, "XXI": 0.25, "XII": 0, "III": 0, "ZZZ": 0},
        ),
        (typed('kind = "predict"', "XII", ["SWAP a0 a1"]), {"III": 0, "XII": 0, "IXI": 1}),
        (sample("syndrome"), {"00": 0, "10": 0.25, "11": 1}),
        # Left is two behind, and needs to gain three. Each CX copies its X and spares Right's.
        (
            typed('kind = "win"\nmoves = 2', "XII", hand="CX = 9", more='right.army = "IXY"'),
            {"CX a0 a1": 0.1667, "CX a1 a2": 0},
        ),
    ],
)
def test_a_wrong_answer_earns_half_of_its_progress(exercise, credits):
    assert {answer: mark(exercise, answer).credit for answer in credits} == credits


def test_a_survival_earns_by_the_breaking_faults_removed_while_the_job_is_done():
    exercise = sample("survive")

    def breaking(moves):
        circuit = exercise.terrain.place(*map(read_placement, moves))
        faults = naive_faults.single_faults(circuit)
        return sum(naive_faults.does_harm(circuit, exercise.goal.hazard, f) for f in faults)

    moves = ["CX e5 e4", "CX g5 g4"]
    assert 0 < breaking(moves) < breaking([])
    expected = (1 - breaking(moves) / breaking([])) / 2
    assert mark(exercise, moves).credit == pytest.approx(expected, abs=1e-4)
    half_a_flag = exercise.goal.play(Attempt.at(exercise), moves[0]).circuit
    assert not naive_faults.does_its_job(half_a_flag, exercise.goal.job)
    assert mark(exercise, moves[:1]).credit == 0


@pytest.mark.parametrize(
    "answer",
    ["cx A0 a1;cx b1 b2.", "CX a0, a1, CX b1,b2,", "\nCX a0 a1\r\n CX\u00a0b1 b2\n"],
)
def test_moves_may_be_set_off_in_any_usual_way(answer):
    assert mark(sample(), answer).credit == 1


@pytest.mark.parametrize(
    ("kind", "answer", "reason"),
    [
        ("", " ,; ", "No answer."),
        ("", None, "No answer."),
        ("", "CX a0 a1, H b0", "“H b0” can’t be played."),
        ("", "CX a0 a1, CX b1 b2, CX a2 a1", "“CX a2 a1” can’t be played."),
        ("", "H a0," * 5_000, "over the limit"),
        ("win", "H a0, H b0, H b1", "You may add 2 gates, not 3."),
        ("mate", "pass", "only when you have no legal move"),
        ("syndrome", "111", "2 digits"),
        ("origin", "XQZ", "the letter “Q”"),
        ("fault", "X@b0, Z@c4", "more than one fault"),
        ("reorder", "exchange a, f", "Exchange two of the columns"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_illegal_or_unreadable_answer_earns_nothing_and_is_told_why(kind, answer, reason):
    credit, feedback, judged = mark(sample(kind), answer)
    assert (credit, judged) == (0, True)
    assert reason in feedback
