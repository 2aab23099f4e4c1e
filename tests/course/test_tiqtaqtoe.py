import numpy as np
import pytest
from qiskit.quantum_info import Operator, Statevector

from qwars_widgets.activities.tiqtaqtoe_play import TiqPlay
from qwars_widgets.side_games.tiqtaqtoe import read_move
from qwars_widgets.side_games.tiqtaqtoe_search import move_value
from tests.course.answers import seeded_unitary
from tests.course.reading import Lesson

LESSON = Lesson("tiqtaqtoe")
HALF = 0.5**0.5
ket = Statevector.from_label
PAIRS = {
    "A classical X and a classical O": ket("01"),
    "A spun pair": ket("+-"),
    "An entangled pair": (ket("01") - ket("10")) * HALF,
}


def position(name):
    step = LESSON[name]
    return TiqPlay(step.marks, step.mover, step.moves, step.computer, step.stage).game.now


def scores(now, *moves):
    """X's expected score after each move, with a half for a draw."""
    return pytest.approx([move_value(now, read_move(move)) for move in moves])


def seen(state, gates):
    """The pairs of symbols that may be found."""
    odds = state.evolve(Operator.from_label(gates)).probabilities()
    return {pair for pair, p in zip(["XX", "XO", "OX", "OO"], odds, strict=True) if p > 1e-9}


def test_the_endgames_have_the_published_answers():
    marks = LESSON["tiqtaqtoe-first-endgame"].marks.split()
    matrix = r" \\ ".join(" & ".join(line) for line in marks)
    assert f"{matrix} ".replace(" . ", "·") + r"\end" in LESSON
    assert scores(position("tiqtaqtoe-first-endgame"), "4 8", "4", "8") == [0, 0.25, 0.5]
    assert LESSON["tiqtaqtoe-sure-win"].right_choices() == ["Superposition over 4 and 8"]
    assert scores(position("tiqtaqtoe-second-endgame"), "4 8", "4", "8") == [0.5, 0.25, 0]
    assert "Half the time X lands on 4 and wins" in LESSON
    assert scores(position("tiqtaqtoe-sure-reply"), "entangle 4 8") == [0.25]
    assert LESSON["tiqtaqtoe-entangle"].right_choices() == ["O wins or it is a draw, evenly"]


def test_two_replies_are_sure_to_win_in_the_skew_basis():
    now = position("tiqtaqtoe-sure-reply")
    sure = [move for move in now.moves() if move_value(now, move) < 1e-9]
    assert set(map(str, sure)) == {"cancel 4 8", "spin 4 8 -+"}
    ends = [found for move in sure for _, found in now.outcomes(move)]
    (basis,) = {b for end in ends for b in ("standard", "skew") if scores(end, b) == [0]}
    assert f"There are two ways, and both end in the {basis} basis" in LESSON


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("tiqtaqtoe-first-endgame", ["4 8", "standard"]),
        ("tiqtaqtoe-sure-reply", ["cancel 4 8", "skew"]),
        ("tiqtaqtoe-sure-reply", ["spin 4 8 -+", "skew"]),
    ],
)
def test_a_sure_win_ends_the_step(name, moves):
    tab = LESSON[name].open()
    assert [tab.type(move).ticked for move in moves] == [move == moves[-1] for move in moves]
    assert tab.status.endswith("O wins.")


def test_the_skew_basis():
    marks = {frozenset({"XO", "OO"}): "A random symbol, and O"}
    assert LESSON["tiqtaqtoe-skew-basis"].right_choices() == [
        marks[frozenset(seen(ket("0-"), "HH"))]
    ]
    differ = [n for n, pair in PAIRS.items() if seen(pair, "II") | seen(pair, "HH") <= {"XO", "OX"}]
    assert LESSON["tiqtaqtoe-which-pair"].right_choices() == differ


def test_no_gate_does_what_half_cancelling_does():
    total = np.sum(np.square([HALF * (HALF - 1), HALF * HALF, -HALF, HALF]))
    assert total == pytest.approx(2 - HALF)
    assert rf"add up to 2 - 1/\sqrt 2, about {total:.2f}" in LESSON
    assert f"from 50% to about {0.5 / total:.0%}" in LESSON
    assert f"0.5/{total:.2f} is the {0.5 / total:.0%}" in LESSON
    # Three squares of three states each: the target, the open square and the other half.
    squares = (3, 3, 3)
    spread = (Statevector.from_int(1, squares) + Statevector.from_int(9, squares)) * HALF
    ends = [
        spread.evolve(Operator(seeded_unitary(9, seed), (3, 3), (3, 3)), [0, 1])
        for seed in range(5)
    ]
    assert [end.probabilities([2])[1] for end in ends] == pytest.approx([0.5] * 5)
    assert LESSON["tiqtaqtoe-half-cancel"].right_choices() == ["No"]


def test_what_the_code_prints():
    assert LESSON["tiqtaqtoe-qiskit"].printed() == [
        "classical, standard: XO 100%",
        "classical, skew: XX 25% XO 25% OX 25% OO 25%",
        "spun, standard: XX 25% XO 25% OX 25% OO 25%",
        "spun, skew: XO 100%",
        "entangled, standard: XO 50% OX 50%",
        "entangled, skew: XO 50% OX 50%",
    ]
