from functools import cache
from itertools import product

import numpy as np
import pytest
from qiskit.quantum_info import Operator, Pauli, SparsePauliOp, Statevector

from tests.course.answers import builds, gate, march, predicted, row, seeded_unitary, times
from tests.course.circuit_faults import STEANE_X
from tests.course.reading import NUMBERS, Lesson
from tests.oracles import qiskit_circuit, qiskit_conjugate

LESSON = Lesson("10-transversal-gates")
HALF = 0.5**0.5


def column(name):
    return [f"{name} a{wire}" for wire in range(7)]


@cache
def steane_states():
    """Logical 0 and logical 1."""
    zero = Statevector.from_label("0" * 7)
    for check in STEANE_X:
        zero = (zero + zero.evolve(Pauli(check[::-1]))) * HALF
    return zero, zero.evolve(Pauli("X" * 7))


def logical(moves):
    """The name of what the gates do within the Steane code."""
    ends = [state.evolve(qiskit_circuit(7, moves)) for state in steane_states()]
    made = Operator(np.array([[state.inner(end) for end in ends] for state in steane_states()]))
    if not made.is_unitary():
        return "out of the Steane code"
    (name,) = (name for name in ("S", "SDG", "Z", "H") if made == gate(name))
    return name.replace("DG", "†")


def through_t(army):
    """The top of the fraction over √2."""
    terms = qiskit_conjugate(army, qiskit_circuit(1, ["T a0"]))
    first, second = sorted(terms, key=lambda letter: (terms[letter] < 0, letter))
    assert (terms[first], abs(terms[second])) == pytest.approx((HALF, HALF))
    return f"{first} {'+' if terms[second] > 0 else '-'} {second}"


def test_two_logical_cxs_spread_an_x_differently():
    shortcut, partners = LESSON["transversal-shortcut"], LESSON["transversal-partners"]
    for step in (shortcut, partners):
        first_block = Statevector.from_label("000111")
        assert first_block.evolve(qiskit_circuit(6, step.board.gates)).to_dict() == {"111111": 1}
    assert f"The second block gets {predicted(shortcut)[3:]}" in shortcut
    (count,) = {predicted(partners)[start : start + 3].count("X") for start in (0, 3)}
    assert f"each block gets only {NUMBERS[count]} X" in partners


def test_seven_s_gates_keep_the_stabilizers():
    step = LESSON["transversal-check-meets-s"]
    assert "checks are {}, {} and {}".format(*STEANE_X) in LESSON
    assert f"The check {step.army} meets an S" in step
    assert f"Each X becomes {predicted(step)[0]}{predicted(step)[-1]}" in step
    assert f"gives X·Z = {times('X', 'Z')}," in LESSON
    assert f"XXXX·ZZZZ = {times('XXXX', 'ZZZZ'):+>5}" in LESSON


def test_seven_s_gates_are_the_logical_s_dagger():
    step, made = LESSON["transversal-which-gate"], logical(column("S"))
    assert step.right_choices() == [made]
    assert f"take logical X to {march('X' * 7, column('S')):+>8}" in step
    assert f"YYYYYYY = {1j * Pauli('X' * 7).dot(Pauli('Z' * 7))}" in step
    assert rf"\bar X → YYYYYYY = {march('X', row('SDG'))[:-1]}\bar Y" in LESSON
    assert f"S on all seven qubits is the logical {made}." in LESSON
    assert f"S on all seven Steane qubits is the logical {made}." in LESSON
    assert f"For the logical {logical(column('SDG'))}, you could put S† on all seven" in LESSON
    assert f"has a transversal {logical(column('H'))} and" in LESSON


def test_three_zs_mend_the_column():
    step, zs = LESSON["transversal-make-s"], ["Z b0", "Z b1", "Z b2"]
    assert builds(step, *zs)
    assert not builds(step, "Z b0", "Z b1", "Z b3")
    assert f"to make the logical {logical([*step.board.gates, *zs])}." in step
    assert f"are a logical {logical(zs)} of weight 3" in step


def test_t_makes_sums():
    assert LESSON["transversal-x-meets-t"].right_choices() == [f"({through_t('X')})/√2"]
    for army in "XY":
        assert rf"T{army}T† = \frac{{{through_t(army)}}}{{\sqrt 2}}" in LESSON
    assert rf"TXT† = ({through_t('X')})/\sqrt 2" in LESSON
    assert rf"by e^{{i\pi/{np.pi / np.angle(gate('T').data[1, 1]):g}}}" in LESSON
    step = LESSON["transversal-two-ts"]
    (left,) = qiskit_conjugate(step.error, qiskit_circuit(1, step.board.gates))
    assert f"terms cancel and leave exactly {left}," in LESSON


def test_logical_x_meets_the_s_gates():
    step = LESSON["transversal-logical-meets-s"]
    assert f"which makes {predicted(step)}." in step
    s, dagger = (march("X", row(name)) for name in ("S", "SDG"))
    assert f"S takes X to {s}, and S† takes it to {dagger}" in LESSON


def test_two_ts_on_two_wires():
    step = LESSON["transversal-two-wires"]
    terms = qiskit_conjugate("XX", qiskit_circuit(2, column("T")[:2]))
    assert step.right_choices() == ["{}, {}, {} and {}".format(*sorted(terms))]
    assert list(terms.values()) == pytest.approx([1 / 2] * 4)
    assert "has the amplitude 1/2" in step


def test_a_column_of_ts():
    step = LESSON["transversal-count-terms"]
    terms = qiskit_conjugate("X" * 7, qiskit_circuit(7, column("T")))
    assert step.right_choices() == [str(len(terms))]
    assert f"it takes the state {logical(column('T'))}" in LESSON


def test_the_steane_code_has_a_transversal_cx():
    circuit = qiskit_circuit(14, [f"CX a{wire} a{wire + 7}" for wire in range(7)])
    states = steane_states()
    for control, target in product((0, 1), repeat=2):
        before, after = (states[t].tensor(states[control]) for t in (target, target ^ control))
        assert before.evolve(circuit) == after
    assert "and a transversal CX as well" in LESSON


def test_measuring_the_checks_picks_a_term_with_its_share():
    error, (zero, one) = Operator(seeded_unitary(2, 1)), steane_states()
    terms, odds = SparsePauliOp.from_operator(error), []
    checks = [Pauli(c.replace("X", letter)[::-1]) for letter in "XZ" for c in STEANE_X]
    for letter in terms.paulis:
        term, state = Pauli("I" * 6).tensor(letter), (zero * 0.6 + one * 0.8j).evolve(error, [0])
        for check in checks:
            state = (state + state.evolve(check) * (1 if check.commutes(term) else -1)) / 2
        odds.append(state.inner(state))
    assert odds == pytest.approx(abs(terms.coeffs) ** 2)
    assert (
        "Any error on one qubit is a sum of {}, {}, {} and {}".format(*terms.paulis.to_labels())
        in LESSON
    )
    assert "picks one term, with its share as the probability" in LESSON


def test_what_the_code_prints():
    assert LESSON["transversal-qiskit-s"].printed() == [
        "logical Y is -YYYYYYY",
        "X -> -Y: True",
        "Z -> Z: True",
    ]
    assert LESSON["transversal-qiskit-t"].printed() == [
        "+0.7071 X",
        "+0.7071 Y",
        "2 wires: 4 terms",
        "3 wires: 8 terms",
        "7 wires: 128 terms",
    ]
