"""The lessons on the three further games: their claims against Qiskit, and their tasks."""

import re
from itertools import product
from math import cos, pi, sin
from random import Random

import numpy as np
import pytest
from qiskit.circuit.library import RXXGate
from qiskit.quantum_info import DensityMatrix, Kraus, Operator, Pauli, Statevector, random_unitary

from qwars_widgets import App, EwlGame, LiveCode, PennyFlip, TiqTaqToe
from qwars_widgets.exercises.checking import check_exercise
from qwars_widgets.search.budget import Budget
from qwars_widgets.side_games.tiqtaqtoe import read_move
from qwars_widgets.side_games.tiqtaqtoe_search import best_move, move_value
from tests.course.reading import FOLDER, cells, printed, steps
from tests.course.running import outcomes
from tests.exercises.naive import confirms
from tests.oracles import qiskit_circuit, qiskit_evolve
from tests.widgets.test_panels import act

LESSONS = {"penny-flip": "penny", "entangled-games": "ewl", "tiqtaqtoe": "tiqtaqtoe"}
HALF = 0.5**0.5
ket, gate = Statevector.from_label, Operator.from_label


def games(name, kind):
    return [step for step in steps(name) if isinstance(step, kind)]


@pytest.mark.parametrize(("name", "game"), LESSONS.items())
def test_a_lesson_has_its_aims_steps_recap_and_links(name, game):
    shown, prose = steps(name), cells(name, "markdown")
    assert len(shown) >= 6
    assert any(isinstance(step, LiveCode) for step in shown)
    assert not any(step._done for step in shown)
    assert "By the end of this lesson you can:" in prose[0]
    assert prose[-1].startswith("## Recap")
    links = re.findall(r"\]\((.*?)\)", "\n".join(prose))
    assert all((FOLDER / link.split("#")[0]).exists() for link in links)
    assert f"../app.ipynb#games&game={game}" in links
    app = App()
    act(app, "go", value=f"?view=games&game={game}")
    assert not app._refusal


def test_the_penny_boards_answers_are_the_oracles():
    boards = [getattr(step, "_board", step) for step in steps("penny-flip")]
    exercises = [board._exercise for board in boards if hasattr(board, "_exercise")]
    assert exercises
    for exercise in exercises:
        verdict = check_exercise(exercise, Budget())
        assert not verdict.flaws
        assert confirms(exercise, verdict.solutions.example)


def heads(*moves):
    state = DensityMatrix.from_label("0")
    for move in moves:
        state = state.evolve(gate(move) if isinstance(move, str) else move)
    return state.probabilities()[0]


def test_the_classical_penny_is_fair():
    for first, last in product("IX", repeat=2):
        assert heads(first, "I", last) + heads(first, "X", last) == pytest.approx(1)


def test_bob_disarms_an_x_or_a_y():
    assert ket("+").evolve(gate("X")) == ket("+")
    assert ket("-").evolve(gate("X")) == -ket("-")
    assert [qiskit_evolve(p, qiskit_circuit(1, ["H a0"])) for p in "XYZ"] == ["+Z", "-Y", "+X"]
    for alice, readout in zip("XYZ", "011", strict=True):
        assert outcomes(["H a0", "H c0", "MZ d0"], f"{alice}@b0") == {readout}
    assert qiskit_evolve("Y", qiskit_circuit(1, ["S a0", "H b0"])) == "-Z"
    for alice in "IY":
        assert heads("H", gate("S").adjoint(), alice, "S", "H") == pytest.approx(1)


def test_four_paulis_or_a_look_make_the_penny_fair():
    for seed in range(5):
        first, last = random_unitary(2, seed), random_unitary(2, seed + 5)
        assert np.mean([heads(first, alice, last) for alice in "IXYZ"]) == pytest.approx(0.5)
    look = Kraus([gate("0").data, gate("1").data])
    assert [heads("H", look, alice, "H") for alice in "IX"] == pytest.approx([0.5, 0.5])


def test_the_penny_tasks_are_what_marks_them_done():
    alice, bob = games("penny-flip", PennyFlip)
    for move in "IXI":
        assert not alice._done
        act(alice, "set", value=f"round {move}")
    assert alice._done
    for first, last in product("IXH", repeat=2):
        act(bob, "set", value=f"first {first}")
        act(bob, "set", value=f"second {last}")
        assert bob._done == (first == last == "H")


def odds(first, second, gamma=pi / 2):
    """Of CC, CD, DC and DD. Player 1 is the leftmost factor."""
    first, second = (gate(u) if isinstance(u, str) else Operator(u) for u in (first, second))
    j = Operator(RXXGate(-gamma))
    return ket("00").evolve(j).evolve(first.tensor(second)).evolve(j.adjoint()).probabilities()


def earns(first, second, gamma=pi / 2):
    return odds(first, second, gamma) @ [3, 0, 5, 1]


def two_parameter_gates():
    for theta, alpha in product(np.linspace(0, pi, 7), np.linspace(0, pi / 2, 5)):
        stay, flip = np.exp(1j * alpha) * cos(theta / 2), 1j * sin(theta / 2)
        yield np.array([[stay, flip], [flip, stay.conjugate()]])


@pytest.mark.parametrize("gamma", [0, 0.6, pi / 2])
def test_an_odd_number_of_clashes_flips_both_letters(gamma):
    j = cos(gamma / 2) * gate("II") + 1j * sin(gamma / 2) * gate("XX")
    assert Operator(RXXGate(-gamma)) == j
    for first, second in product("IXYZ", repeat=2):
        plain = 2 * (first in "XY") + (second in "XY")
        flipped = sin(gamma) ** 2 * Pauli(first + second).anticommutes(Pauli("XX"))
        found = odds(first, second, gamma)
        assert (found[plain], found[3 - plain]) == pytest.approx((1 - flipped, flipped))


@pytest.mark.parametrize("share", [0, 0.19, 0.21, 0.39, 0.41, 1])
def test_the_thresholds_in_the_two_parameter_space(share):
    gamma = np.arcsin(share**0.5)
    best = {to: max(earns(u, to, gamma) for u in two_parameter_gates()) for to in "XZ"}
    nash = {
        a + b
        for a, b in product("XZ", repeat=2)
        if min(earns(a, b, gamma) - best[b], earns(b, a, gamma) - best[a]) > -1e-9
    }
    assert nash == ({"XX"} if share < 0.2 else {"XZ", "ZX"} if share < 0.4 else {"ZZ"})
    assert earns("Z", "X", gamma) == pytest.approx(5 * share)
    assert earns("X", "Z", gamma) == pytest.approx(5 * (1 - share))


def test_in_su2_every_gate_has_a_reply_that_earns_five():
    assert (gate("X") @ gate("Z")).equiv(gate("Y"))
    assert [earns(*pair) for pair in ("XI", "ZX", "YZ", "IY")] == pytest.approx([5] * 4)
    pair = np.diag([1, 1j])  # J|00⟩, with a row for each bit of player 1
    for seed in range(5):
        theirs = random_unitary(2, seed).data
        undo = pair @ theirs.conj() @ pair.conj()
        assert earns(gate("X").data @ undo, theirs) == pytest.approx(5)
        assert np.mean([earns(theirs, pauli) for pauli in "IXYZ"]) == pytest.approx(2.25)


def test_the_ewl_tasks_are_what_marks_them_done():
    classical, quantum, lowering, replying = games("entangled-games", EwlGame)
    for step, name in ((classical, "D"), (quantum, "Q")):
        act(step, "strategy", value=name)
        assert not step._done
        act(step, "player", value="1")
        act(step, "strategy", value=name)
        assert step._done
    for notch in (10, 9):
        act(lowering, "gamma", gamma=notch)
        assert lowering._done == (sin(notch * pi / 64) ** 2 <= 1 / 5)
    assert lowering._done
    for name in ("D", "iY", "Q", "C"):
        act(replying, "strategy", value=name)
        assert replying._done == (name == "C")


def scores(position, *moves):
    """X's expected score after each move, with a half for a draw."""
    return pytest.approx([move_value(position, read_move(move)) for move in moves])


def test_the_endgames_have_the_published_answers():
    _, first, second, third = (step._game.now for step in games("tiqtaqtoe", TiqTaqToe))
    assert scores(first, "4 8", "4", "8") == [0, 0.25, 0.5]
    assert scores(second, "4 8", "4", "8") == [0.5, 0.25, 0]
    assert scores(third, "entangle 4 8") == [0.25]
    sure = [move for move in third.moves() if move_value(third, move) < 1e-9]
    assert set(map(str, sure)) == {"cancel 4 8", "spin 4 8 -+"}
    for move in sure:
        for _, found in third.outcomes(move):
            assert scores(found, "skew") == [0]
            assert move_value(found, read_move("standard")) > 0


def test_a_tiqtaqtoe_step_is_done_when_its_game_ends():
    random = Random(0)
    for step in games("tiqtaqtoe", TiqTaqToe):
        assert not step._computers_turn
        while (now := step._game.now).result is None:
            assert not step._done
            move = best_move(now, random) if now.stage > 1 else random.choice(now.moves())
            step._take(step._game.play(move))
        assert step._done


def test_the_skew_basis():
    assert ket("0").evolve(gate("H")).probabilities() == pytest.approx([0.5, 0.5])
    assert ket("-").evolve(gate("H")) == ket("1")
    singlet = (ket("01") - ket("10")) * HALF
    assert singlet.evolve(gate("HH")) == -singlet


def test_no_gate_does_what_half_cancelling_does():
    total = np.sum(np.square([HALF * (HALF - 1), HALF * HALF, -HALF, HALF]))
    assert total == pytest.approx(2 - HALF)
    assert (round(total, 2), round(0.5 / total, 2)) == (1.29, 0.39)
    # Three squares of three states each: the target, the open square and the other half.
    squares = (3, 3, 3)
    spread = (Statevector.from_int(1, squares) + Statevector.from_int(9, squares)) * HALF
    for seed in range(5):
        after = spread.evolve(random_unitary((3, 3), seed), [0, 1])
        assert after.probabilities([2]) == pytest.approx([0.5, 0.5, 0])


def test_what_the_code_prints():
    assert printed("penny-flip").splitlines() == [
        "Alice plays I: Bob wins 100%",
        "Alice plays X: Bob wins 100%",
        "Alice plays Y: Bob wins 0%",
        "Alice plays Z: Bob wins 0%",
    ]
    assert printed("entangled-games").splitlines() == [
        "C against Q earns 1.00",
        "D against Q earns 0.00",
        "Q against Q earns 3.00",
        "iY against Q earns 5.00",
    ]
    assert printed("tiqtaqtoe").splitlines() == [
        "classical, standard: XO 100%",
        "classical, skew: XX 25% XO 25% OX 25% OO 25%",
        "spun, standard: XX 25% XO 25% OX 25% OO 25%",
        "spun, skew: XO 100%",
        "entangled, standard: XO 50% OX 50%",
        "entangled, skew: XO 50% OX 50%",
    ]
