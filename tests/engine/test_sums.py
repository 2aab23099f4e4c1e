from dataclasses import replace
from random import Random

import pytest

from qwars_widgets import Board, QwarsError
from qwars_widgets.drawing.ledger import ledger
from qwars_widgets.drawing.scene import Scene
from qwars_widgets.drawing.shapes import Text
from qwars_widgets.engine.pauli import single
from qwars_widgets.engine.propagation import descendants, propagate, trace
from qwars_widgets.game.scoring import points
from tests import oracles
from tests.oracles import CLIFFORD, circuit_of, qiskit_circuit, qiskit_conjugate, random_moves


def terms(result):
    return {pauli: coefficient for coefficient, pauli in result.terms}


@pytest.mark.parametrize("name", ["T", "TDG"])
@pytest.mark.parametrize("error", "IXYZ")
def test_t_on_every_pauli_matches_qiskit(name, error):
    board, circuit = Board(1, 1).place(f"{name} a0"), qiskit_circuit(1, [f"{name} a0"])
    assert terms(board.forward(error)) == pytest.approx(qiskit_conjugate(error, circuit))
    assert terms(board.backward(error)) == pytest.approx(qiskit_conjugate(error, circuit, True))


@pytest.mark.parametrize("seed", range(40))
def test_random_boards_with_t_match_qiskit_s_matrices(seed):
    random = Random(seed)
    moves = random_moves(random, 4, 8, CLIFFORD + ["T", "TDG"] * 3)
    board, circuit = Board(4, 8).place(*moves), qiskit_circuit(4, moves)
    error = oracles.random_pauli(random, 4)
    assert terms(board.forward(error)) == pytest.approx(qiskit_conjugate(error, circuit))
    assert terms(board.backward(error)) == pytest.approx(qiskit_conjugate(error, circuit, True))


@pytest.mark.parametrize(
    ("army", "moves", "expected"),
    [("X", ["T a0"], 1.5), ("X", ["T a0", "T b0"], 2), ("XX", ["T a0", "T a1"], 3)],
)
def test_sums_score_as_the_rules_say(army, moves, expected):
    assert points(Board(len(army), 2).place(*moves).forward(army)) == expected


@pytest.mark.parametrize("seed", range(40))
def test_lines_that_lost_different_soldiers_stay_apart(seed):
    random = Random(seed)
    moves = random_moves(random, 3, 6, ["T", "T", "H", "CX", "CX", "CZ", "MR"], fill=0.9)
    circuit, army = circuit_of(3, 6, *moves), oracles.random_pauli(random, 3)
    for backward in (False, True):
        result = propagate(circuit, single(army), backward=backward, game_rules=True)
        assert sum(factor**2 for factor, _ in result.terms) == pytest.approx(1)
        assert points(result) == pytest.approx(oracles.game_points(army, moves, backward))
        trail = trace(circuit, single(army), backward=backward, game_rules=True)
        assert len(trail.steps) == 6
        for index, step in enumerate(trail.steps):
            children = {c for each in descendants(trail.after(index), step, backward) for c in each}
            assert children >= set(range(len(step.after.terms)))


def test_physics_follows_a_sum_only_to_its_first_measurement():
    result = Board(1, 2).place("T a0", "MZ b0").forward("X")
    assert (result.pauli, set(terms(result))) == (None, {"X", "Y"})
    assert "depends on the state" in result.stopped


def test_a_sum_past_the_limit_is_refused():
    board = Board(13, 1).place(*(f"T a{wire}" for wire in range(13)))
    assert len(board.forward("X" * 12 + "I").terms) == 4096
    with pytest.raises(QwarsError, match="4,096 terms"):
        board.forward("X" * 13)


def test_the_chart_shows_lines_split_with_their_shares_and_then_merge_and_cancel():
    circuit = circuit_of(1, 2, "T a0", "T b0")
    trail = trace(circuit, replace(single("X"), signed=False))
    picture = ledger(Scene(circuit, (trail,), ledger=True), trail, 0, crossed=2)
    texts = [s.text for put in picture for s in put.figure.shapes if isinstance(s, Text)]
    assert texts == ["X", "X ½", "Y ½", "Y", "X", "+ and − cancel", "Terms, shares"]
