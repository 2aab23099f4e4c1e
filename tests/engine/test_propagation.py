from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from qiskit.quantum_info import Clifford, Pauli

from qwars_widgets import Board, QwarsError
from qwars_widgets.engine.gates import GATES
from qwars_widgets.engine.pauli import commute
from tests import oracles
from tests.oracles import CLIFFORD, MEASURING, qiskit_circuit, qiskit_evolve, random_moves

randoms = st.integers(0, 2**32).map(Random)


def carry(board, error, backward):
    return board.backward(error) if backward else board.forward(error)


def test_the_table_keeps_every_gate_that_a_stored_file_may_name():
    released = "CX CY CZ H ID MR MZ R S SDG SWAP SX SXDG T TDG X Y Z"
    assert set(GATES) >= set(released.split())


@pytest.mark.parametrize("backward", [False, True])
@pytest.mark.parametrize("name", CLIFFORD)
def test_every_gate_on_every_pauli_matches_qiskit(name, backward):
    for cells in ["a0", "a1"] if GATES[name].size == 1 else ["a0 a1", "a1 a0"]:
        move = f"{name} {cells}"
        board, circuit = Board(2, 1).place(move), qiskit_circuit(2, [move])
        for error in oracles.all_paulis(2):
            result = str(carry(board, error, backward))
            assert result == qiskit_evolve(error, circuit, backward)
            assert result == qiskit_evolve(error, Clifford(circuit), backward)


@pytest.mark.parametrize("seed", range(40))
def test_random_boards_match_qiskit(seed):
    random = Random(seed)
    wires, columns = random.randint(1, 17), random.randint(1, 40)
    moves = random_moves(random, wires, columns)
    board = Board(wires, columns).place(*random.sample(moves, len(moves)))
    circuit, error = qiskit_circuit(wires, moves), oracles.random_pauli(random, wires)
    for backward in (False, True):
        result = str(carry(board, error, backward))
        assert result == qiskit_evolve(error, circuit, backward)
        assert result == qiskit_evolve(error, Clifford(circuit), backward)


@pytest.mark.parametrize("seed", range(10))
def test_each_column_of_a_trace_matches_qiskit(seed):
    random = Random(seed)
    moves, error = random_moves(random, 4, 6), oracles.random_pauli(random, 4)
    board = Board(4, 6).place(*moves)
    for backward, columns in ((False, "abcdef"), (True, "fedcba")):
        behind = [[m for m in moves if m.split()[1][0] in columns[:n]] for n in range(7)]
        expected = [qiskit_evolve(error, qiskit_circuit(4, gates), backward) for gates in behind]
        assert [str(army) for army in board.trace(error, backward=backward)] == expected


@pytest.mark.parametrize("name", MEASURING)
@pytest.mark.parametrize("error", "IXYZ")
def test_measurements_and_resets_match_stim(name, error):
    result = Board(1, 1).place(f"{name} a0").forward(error)
    assert (str(result), result.flips) == oracles.stim_frame(error, [f"{name} a0"])


@pytest.mark.parametrize("seed", range(60))
def test_random_boards_with_measurements_match_stim(seed):
    random = Random(seed)
    wires, columns = random.randint(1, 8), random.randint(1, 8)
    moves = random_moves(random, wires, columns, CLIFFORD + MEASURING)
    board, error = Board(wires, columns).place(*moves), oracles.random_pauli(random, wires)
    for result in (board.forward(error), board.trace(error)[-1]):
        assert (result.pauli, result.flips) == oracles.stim_frame(error, moves)
    assert board.backward(error, game_rules=True).pauli == oracles.stim_frame(error, moves, True)[0]


def test_a_plain_measurement_lets_x_flip_the_next_readout_too():
    twice = Board(1, 2).place("MZ a0", "MZ b0").forward("X")
    once = Board(1, 2).place("M a0", "MZ b0").forward("X")
    assert (str(twice), twice.flips, str(once), once.flips) == ("X", (0, 1), "I", (0,))


@pytest.mark.parametrize("name", MEASURING)
def test_a_backward_trace_stops_at_a_measurement_and_says_why(name):
    board = Board(2, 3).place("H a0", f"{name} b0", "H c0")
    for result in (board.backward("XI"), board.trace("XI", backward=True)[-1]):
        assert result.pauli == "ZI"
        assert f"stops at {name} b0" in result.stopped
    assert board.backward("IX").stopped is None


@given(randoms)
def test_backward_undoes_forward(random):
    board = Board(6, 8).place(*random_moves(random, 6, 8))
    error = random.choice("+-") + oracles.random_pauli(random, 6)
    assert str(board.backward(str(board.forward(error)))) == error
    assert str(board.forward(str(board.backward(error)))) == error


@given(randoms)
def test_commutation_is_kept(random):
    board = Board(5, 6).place(*random_moves(random, 5, 6))
    first, second = oracles.random_pauli(random, 5), oracles.random_pauli(random, 5)
    expected = Pauli(first).commutes(Pauli(second))
    assert commute(first, second) == expected
    for backward in (False, True):
        ends = (carry(board, error, backward).pauli for error in (first, second))
        assert commute(*ends) == expected


def test_the_largest_board_carries_an_error_from_end_to_end():
    board = Board(1024, 2).place("CX a0 a1023", "H b1023")
    assert board.forward("X0").pauli == "X" + "I" * 1022 + "Z"


@pytest.mark.parametrize("typed", ["XIZ", "xiz", "+X_Z", " X I Z ", "X0*Z2", "X0 Z2", "z2 * x0"])
def test_a_pauli_is_typed_dense_or_sparse(typed):
    assert str(Board(3, 1).forward(typed)) == "+XIZ"


@pytest.mark.parametrize("typed", ["-X_Z", "−XIZ", "-X0*Z2"])
def test_a_typed_sign_is_kept(typed):
    assert str(Board(3, 1).forward(typed)) == "-XIZ"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("XZ", "2 letters, but the board has 3 wires"),
        ("", "0 letters"),
        ("XQZ", "the letter “Q”"),
        ("X3", "wire 3, but the wires are numbered 0 to 2"),
        ("X0 Z0", "wire 0 twice"),
        ("X0 Z", "not a Pauli string"),
        (7, "is text"),
    ],
)
def test_a_wrong_pauli_names_the_cause(typed, cause):
    with pytest.raises(QwarsError, match=cause):
        Board(3, 1).forward(typed)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("H z0", "no cell z0: the columns run from a to b"),
        ("H a3", "no cell a3: the wires are numbered 0 to 2"),
        ("H 0a", "“0a” is not a cell"),
        ("SWP b0 b1", "no gate “SWP”. Did you mean SWAP"),
        ("CX b0", "CX takes 2 cells"),
        ("H b0 b1", "H takes 1 cell"),
        ("CX a1 b1", "one column"),
        ("CX b1 b1", "two different cells"),
        ("CX a1 a0", "Cell a0 is taken by H a0"),
        ("  ", "A move is a gate and its cells"),
    ],
)
def test_a_wrong_move_names_the_cause_and_leaves_the_board(move, cause):
    board = Board(3, 2).place("H a0")
    with pytest.raises(QwarsError, match=cause):
        board.place("H b2", move)
    assert board.gates == ("H a0",)


def test_two_gates_of_one_call_cannot_share_a_cell():
    with pytest.raises(QwarsError, match="Cell a0 is taken by H a0"):
        Board(1, 1).place("H a0", "S a0")


def test_cells_between_a_two_wire_gate_stay_free():
    assert str(Board(3, 1).place("CX a0 a2", "H a1").forward("XXI")) == "+XZX"


@pytest.mark.parametrize(
    ("size", "cause"),
    [
        ((1025, 1), "1,024 wires"),
        ((1, 10**9), "200,000"),
        ((0, 1), "from 1 up"),
        ((2, 1.5), "whole"),
    ],
)
def test_a_size_past_the_limits_is_refused(size, cause):
    with pytest.raises(QwarsError, match=cause):
        Board(*size)
