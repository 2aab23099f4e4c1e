from itertools import combinations, product

import numpy as np
import pytest
from qiskit import QiskitError
from qiskit.quantum_info import Operator, Pauli, SparsePauliOp, Statevector, random_unitary

from qwars_widgets import Board
from tests.course.reading import printed
from tests.oracles import all_paulis, qiskit_circuit, qiskit_conjugate, qiskit_evolve

SHORTCUT = ["CX a0 a3", "CX b0 b4", "CX c0 c5"]
TRANSVERSAL = ["CX a0 a3", "CX b1 b4", "CX c2 c5"]
X_CHECKS = ["IIIXXXX", "IXXIIXX", "XIXIXIX"]
HALF = 0.5**0.5


def column(gate):
    return [f"{gate} a{wire}" for wire in range(7)]


def steane_states():
    """Logical 0 and logical 1, as the columns of a matrix."""
    zero = Statevector.from_label("0" * 7)
    for check in X_CHECKS:
        zero = (zero + zero.evolve(Pauli(check[::-1]))) * HALF
    return np.column_stack([zero.data, zero.evolve(Pauli("X" * 7)).data])


def logical(moves):
    """What the gates do within the Steane code. It is unitary only if they stay inside."""
    states = steane_states()
    return Operator(states.conj().T @ Operator(qiskit_circuit(7, moves)).data @ states)


def gate(name):
    return Operator(qiskit_circuit(1, [f"{name} a0"]))


@pytest.mark.parametrize(("moves", "arrives"), [(SHORTCUT, "+XIIXXX"), (TRANSVERSAL, "+XIIXII")])
def test_two_logical_cxs_spread_an_x_differently(moves, arrives):
    circuit = qiskit_circuit(6, moves)
    for control, target in product((0, 1), repeat=2):
        before, after = (f"{bit}" * 3 + f"{control}" * 3 for bit in (target, target ^ control))
        assert Statevector.from_label(before).evolve(circuit) == Statevector.from_label(after)
    assert qiskit_evolve("XIIIII", circuit) == arrives
    assert all(Pauli("XXX").commutes(Pauli(check)) for check in ("ZZI", "IZZ"))


def test_a_fault_on_a_transversal_pair_stays_on_that_pair():
    circuit = qiskit_circuit(6, TRANSVERSAL)
    for wire, (first, second) in product(range(3), all_paulis(2)):
        error = "".join("I" * wire + letter + "I" * (2 - wire) for letter in (first, second))
        arrives = qiskit_evolve(error, circuit)[1:]
        assert min(arrives[:3].count("I"), arrives[3:].count("I")) >= 2


@pytest.mark.parametrize("check", X_CHECKS)
def test_seven_s_gates_keep_the_stabilizers(check):
    circuit = qiskit_circuit(7, column("S"))
    ys, zs = check.replace("X", "Y"), check.replace("X", "Z")
    assert qiskit_evolve(check, circuit) == "+" + ys
    assert qiskit_evolve(zs, circuit) == "+" + zs
    assert Pauli(check).dot(Pauli(zs)) == Pauli(ys)


@pytest.mark.parametrize(("physical", "made"), [("S", "SDG"), ("SDG", "S"), ("H", "H"), ("Z", "Z")])
def test_the_logical_gate_of_a_column(physical, made):
    assert logical(column(physical)) == gate(made)


def test_three_zs_that_meet_the_goal_make_the_logical_s():
    targets = {check: "+" + check.replace("X", "Y") for check in X_CHECKS} | {"X" * 7: "-YYYYYYY"}
    answers = []
    for wires in combinations(range(7), 3):
        moves = column("S") + [f"Z b{wire}" for wire in wires]
        if all(qiskit_evolve(a, qiskit_circuit(7, moves)) == t for a, t in targets.items()):
            answers.append(wires)
            assert logical(moves) == gate("S")
    assert len(answers) == 7
    assert (0, 1, 2) in answers


def test_the_steane_code_has_a_transversal_cx():
    circuit = qiskit_circuit(14, [f"CX a{wire} a{wire + 7}" for wire in range(7)])
    states = steane_states().T
    for control, target in product((0, 1), repeat=2):
        before, after = (np.kron(states[t], states[control]) for t in (target, target ^ control))
        assert Statevector(before).evolve(circuit) == Statevector(after)


@pytest.mark.parametrize(
    ("moves", "army", "terms"),
    [
        (["T a0"], "X", {"X": HALF, "Y": HALF}),
        (["T a0"], "Y", {"X": -HALF, "Y": HALF}),
        (["T a0"], "Z", {"Z": 1}),
        (["T a0", "T b0"], "X", {"Y": 1}),
        (column("T"), "X" * 7, {"".join(p): HALF**7 for p in product("XY", repeat=7)}),
    ],
)
def test_t_makes_sums(moves, army, terms):
    assert qiskit_conjugate(army, qiskit_circuit(len(army), moves)) == pytest.approx(terms)
    ours = Board(len(army), 2).place(*moves).forward(army).terms
    assert {pauli: factor for factor, pauli in ours} == pytest.approx(terms)


def test_t_is_half_an_s_and_no_clifford():
    assert gate("T") == Operator(np.diag([1, np.exp(1j * np.pi / 4)]))
    assert gate("T").power(2) == gate("S")
    with pytest.raises(QiskitError):
        Pauli("X").evolve(qiskit_circuit(1, ["T a0"]), frame="s")


def test_seven_ts_leave_the_code():
    assert not logical(column("T")).is_unitary()


@pytest.mark.parametrize(
    "error", [Operator([[0, 1 - 1j], [1 + 1j, 0]]) * HALF, random_unitary(2, 1)]
)
def test_measuring_the_checks_picks_a_term_with_its_share(error):
    stored = Statevector(steane_states() @ [0.6, 0.8j])
    checks = [Pauli(c.replace("X", letter)[::-1]) for letter in "XZ" for c in X_CHECKS]
    for letter, amplitude in SparsePauliOp.from_operator(error).to_list():
        term, state = Pauli("I" * 6 + letter), stored.evolve(error, [0])
        for check in checks:
            state = (state + state.evolve(check) * (1 if check.commutes(term) else -1)) / 2
        assert state.inner(state) == pytest.approx(abs(amplitude) ** 2)
        assert state.evolve(term) == stored * amplitude


def test_shares_are_not_the_odds_of_a_readout_in_general():
    error = gate("T") @ gate("X") @ gate("T").adjoint()
    assert Statevector.from_label("0").evolve(error).probabilities() == pytest.approx([0, 1])


def test_what_the_code_prints():
    assert printed("10-transversal-gates").splitlines() == [
        "logical Y is -YYYYYYY",
        "X -> -Y: True",
        "Z -> Z: True",
        "+0.7071 X",
        "+0.7071 Y",
        "2 wires: 4 terms",
        "3 wires: 8 terms",
        "7 wires: 128 terms",
    ]
