from random import Random

from qiskit.quantum_info import Pauli

from tests.course.answers import builds, commute, march, predicted, row, verb
from tests.course.reading import Lesson
from tests.oracles import qiskit_circuit, random_moves

LESSON = Lesson("04-whole-circuits")
BELL = ["H a0", "CX b0 b1"]


def trail(step):
    """The army as it sets out, and after each column."""
    ends = "abcd"[: step.board.columns + 1]
    return [march(step.army, [g for g in step.board.gates if g.split()[1] < end]) for end in ends]


def test_column_by_column():
    short, long = LESSON["circuits-bell-forward"], LESSON["circuits-three-columns"]
    for step in (short, long):
        assert f"{step.army} sets out" in step
        assert " → ".join(trail(step)) in step
    assert f"After column a it is {trail(long)[1]}" in long


def test_forward_and_backward_differ():
    step = LESSON["circuits-bell-backward"]
    forward, backward = march("ZI", BELL), march("ZI", BELL, backward=True)
    assert f"{step.army} has arrived" in step
    assert f"the H makes it {predicted(step)}" in step
    assert f"ZI gives {forward} forward, but {backward} backward" in step
    assert f"ZI becomes {forward} forward and {backward} backward" in LESSON


def test_s_is_the_gate_that_differs_backward():
    step = LESSON["circuits-s-backward"]
    assert f"X comes from {predicted(step)}" in step
    assert " → ".join(march("X", row("S " * turns)) for turns in range(5)) in step
    moves = ["H a0", "S a0", "CX a0 a1", "CZ a0 a1", "SWAP a0 a1"]
    alike = [m.split()[0] for m in moves if march("XZ", [m]) == march("XZ", [m], backward=True)]
    assert "{}, {}, {} and {} each undo themselves".format(*alike) in LESSON


def test_the_bell_circuits_inverse():
    step = LESSON["circuits-undo-bell"]
    assert f"takes ZI to {march('ZI', BELL)}, and IZ to {march('IZ', BELL)}" in step
    assert builds(step, "CX a0 a1", "H b0")
    assert not builds(step, *BELL)


def test_armies_commute_at_both_edges_or_at_neither():
    random, at_right = Random(4), set()
    for _ in range(20):
        gates = random_moves(random, 3, 4, ["H", "S", "CX", "CZ"])
        at_right.add(f"They {verb(march('XYI', gates), march('ZYX', gates))}")
    step = LESSON["circuits-two-edges"]
    assert f"At its left edge the two armies {verb('XYI', 'ZYX')}" in step
    assert step.right_choices() == list(at_right)


def test_which_errors_set_off_the_check():
    step = LESSON["circuits-check-backward"]
    assert step.right_choices() == [e for e in step.choices if not commute(march(e, BELL), "XX")]
    for error in ("ZI", "IZ", "IX"):
        assert f"{error} arrives as {march(error, BELL)}" in step
    assert f"Backward, the check becomes {march('XX', BELL, backward=True)}" in step
    letters = [p for p in "XYZ" if not commute(march(p + "I", BELL), "XX")]
    assert "start with an {} or a {} on wire 0".format(*letters) in step


def test_qiskit_goes_backward_by_default_and_puts_qubit_0_last():
    step, bell = LESSON["circuits-which-call"], qiskit_circuit(2, BELL)
    results = {call: eval(call, {"Pauli": Pauli, "circuit": bell}) for call in step.choices}
    assert step.right_choices() == [call for call, p in results.items() if p == Pauli("XX")]
    (default,) = (f for f in "hs" if Pauli("IZ").evolve(bell, frame=f) == Pauli("IZ").evolve(bell))
    assert f'marches *backward* by default. That is frame="{default}"' in LESSON


def test_what_the_code_prints():
    assert LESSON["circuits-qiskit"].printed() == [
        "Qiskit's IZ is our ZI",
        '  frame="s": XX, our XX',
        "  default: IX, our XI",
        "Qiskit's ZI is our IZ",
        '  frame="s": ZZ, our ZZ',
        "  default: ZX, our XZ",
    ]
