import re
from itertools import permutations

import pytest
import stim

from tests.course.answers import circuit, march, predicted, times
from tests.course.circuit_faults import breaks, is_logical, outcome, repairs, sparse, syndrome
from tests.course.reading import NUMBERS, Lesson
from tests.exercises.naive_faults import least_weight
from tests.oracles import circuit_of

LESSON = Lesson("08-hook-errors")
CHECK = circuit(LESSON["hooks-z-on-ancilla"].board)
HOOKS = [outcome(CHECK, f"Z@{column}4").pauli[:4] for column in "abcde"]
SURFACE = LESSON["hooks-turn"].exercise.goal.hazard.code


def weight(error):
    return least_weight(error, ("ZZZZ",))


def is_surface_logical(error):
    return is_logical(error, SURFACE.stabilizers, SURFACE.logicals)


def test_only_a_z_on_the_ancilla_reaches_the_data():
    x, z = LESSON["hooks-x-on-ancilla"], LESSON["hooks-z-on-ancilla"]
    assert outcome(CHECK, x.army)[2:] == ((0,), "IIIIX")
    assert "It flips the readout and never touches the data" in x
    assert f"so {NUMBERS[predicted(z).count('Z')]} data qubits are hit" in z
    control, target = march("IZ", ["CX a0 a1"])
    assert rf"CX}} = {control} \otimes {target}" in LESSON


@pytest.mark.parametrize(
    ("done", "label"), list(enumerate(["no CX", "1 CX", "2 CXs", "3 CXs", "4 CXs"]))
)
def test_the_table_of_hooks(done, label):
    data = HOOKS[done]
    assert f"| {label} | {data} | {times(data, 'ZZZZ')} | {weight(data)} |" in LESSON


def test_the_worst_error():
    step = LESSON["hooks-worst-error"]
    (worst,) = (error for error in step.choices if weight(error) > 1)
    assert step.right_choices() == [worst]
    assert f"turns it into {times(worst, 'ZZZZ')}. It has weight {weight(worst)}" in step
    assert (
        "Of {}, {}, {} and {},".format(*HOOKS) + f" only {worst} has weight {weight(worst)}"
        in LESSON
    )


def test_the_third_cx_can_spoil_the_same_two_qubits():
    step = LESSON["hooks-heat-map"]
    typed = re.search(r"type (\S+)\.", step.prompt)[1]
    hook, spoiled = (outcome(circuit(step.board), fault).pauli for fault in (step.error, typed))
    assert weight(hook[:4]) == weight(spoiled[:4]) == 2
    assert stim.PauliString(hook).pauli_indices() == stim.PauliString(spoiled).pauli_indices()


def test_an_x_check_has_an_x_hook():
    step = LESSON["hooks-x-check"]
    (done,) = (n for n, column in enumerate("bcd", 1) if breaks(step, f"X@{column}4"))
    data = outcome(step.exercise.terrain, f"X@{'abcd'[done]}4").pauli[:4]
    assert f"An X on the ancilla after {NUMBERS[done]} CXs leaves {data}" in step


def test_the_surface_codes_checks_and_logical_operators():
    checks = [re.sub(r"(\d)", r"_\1", sparse(check)) for check in SURFACE.stabilizers]
    assert "- {}, {}, {} and {}; - {}, {}, {} and {}.".format(*checks) in LESSON
    lines = {"row": [(0, 1, 2), (3, 4, 5), (6, 7, 8)], "column": [(0, 3, 6), (1, 4, 7), (2, 5, 8)]}
    for letter, words in ("Z", "along"), ("X", "down"):
        (kind,) = (
            kind
            for kind, threes in lines.items()
            if all(is_surface_logical("*".join(f"{letter}{n}" for n in ns)) for ns in threes)
        )
        assert f"Three {letter}s {words} any {kind}" in LESSON


def test_the_decoder_completes_the_hook_into_a_row():
    step, question = LESSON["hooks-surface-syndrome"], LESSON["hooks-surface-decoder"]
    hook = outcome(circuit(step.board), step.army).pauli
    assert f"The hook is {sparse(hook)}" in step
    assert f"once with {step.stabilizers[predicted(step).index('1')]}, which fires" in step
    (lone,) = (n for n in range(3, 9) if syndrome(f"Z{n}", step.stabilizers) == predicted(step))
    assert f"A lone Z{lone} has that same syndrome, so the decoder applies Z{lone}" in question
    assert is_surface_logical(f"{sparse(hook)} Z{lone}".replace(" ", "*"))
    assert f"{sparse(hook)} Z{lone} is a whole row" in question
    assert question.right_choices() == ["A logical error"]


def test_an_order_is_safe_only_if_it_ends_in_two_rows():
    step, safe = LESSON["hooks-turn"], set()
    for order in permutations([0, 1, 3, 4]):
        gates = [f"CX {c}{wire} {c}9" for c, wire in zip("abcd", order, strict=True)]
        hook = stim.PauliString(outcome(circuit_of(10, 5, *gates, "MZ e9"), "Z@b9").pauli)
        if not any(is_surface_logical(hook * stim.PauliString(f"Z{n}")) for n in range(9)):
            safe.add("in" if order[2] // 3 == order[3] // 3 else "not in")
    assert f"Finish on two qubits that are {' or '.join(safe)} the same row" in step
    assert repairs(step, "exchange b c")
    assert not repairs(step, "exchange a b")


def test_an_x_check_and_a_z_check_need_compatible_orders():
    """Ancilla 2 measures XX of a Bell pair, and ancilla 3 measures ZZ."""
    orders = {"the same": "2 0 0 3 2 1 1 3", "a different": "2 0 0 3 1 3 2 1"}

    def is_fixed(targets):
        return stim.Circuit(f"R 0 1 2 3\nH 0 2\nCX 0 1 {targets}").has_flow(stim.Flow("1 -> Z3"))

    (which,) = (words for words, targets in orders.items() if is_fixed(targets))
    assert f"{which} ancilla must come first on both" in LESSON


def test_what_the_code_prints():
    lines = [f"after {done} CXs: {data}" for done, data in enumerate(HOOKS)]
    assert LESSON["hooks-qiskit"].printed() == lines
    assert LESSON["hooks-stim"].printed() == ["Stim's order: 3", "Swapped: 2"]
    assert "The code has distance 3, but this circuit has only 2" in LESSON
    assert "decides whether the distance is 3 or 2" in LESSON
