from itertools import combinations, product

from tests.course.answers import circuit, ket, predicted, times
from tests.course.circuit_faults import (
    STEANE,
    STEANE_X,
    breaks,
    is_logical,
    outcome,
    part,
    repairs,
    sparse,
    syndrome,
)
from tests.course.reading import NUMBERS, Lesson
from tests.course.running import outcomes
from tests.exercises.naive_faults import least_weight, single_faults

LESSON = Lesson("09-flags")
FLAGGED = circuit(LESSON["flags-hook"].board)
ENCODER = circuit(LESSON["flags-encoder"].board)
PAIRS = [outcome(ENCODER, fault).pauli for fault in ("X@c0", "X@f1", "X@i3")]


def zs(wires):
    return "*".join(f"Z{wire}" for wire in wires)


def logical_triples():
    triples = map("".join, combinations("0123456", 3))
    return [wires for wires in triples if is_logical(zs(wires), STEANE, ["X" * 7])]


def taken_for(error, letter):
    lone = (f"{letter}{wire}" for wire in range(7))
    return next(other for other in lone if syndrome(other, STEANE) == syndrome(error, STEANE))


def test_the_flag_is_down_on_a_perfect_run():
    seen = outcomes(LESSON["flags-hook"].board.gates, start="H 0 1 2 3")
    (flag,) = {readouts[1] for readouts in seen}
    assert f"the two couplings cancel, and the flag reads {flag}" in LESSON
    assert rf"Z\,|+⟩ = {ket('+', 'Z')}, Z\,|-⟩ = {ket('-', 'Z')}" in LESSON


def test_the_two_predictions():
    hook, early = LESSON["flags-hook"], LESSON["flags-early-z"]
    data = outcome(FLAGGED, hook.army).pauli[:4]
    flipped = {"10": "h4", "01": "h5"}[predicted(hook)]
    assert f"which flips {flipped}. The data still gets {data}" in hook
    data = outcome(FLAGGED, early.army).pauli[:4]
    assert predicted(early) == "00"
    assert "Neither. Both couplings copy the Z" in early
    assert f"The data gets {data}, which is only {times(data, 'ZZZZ')}" in early


def test_a_late_z_raises_the_flag_and_does_little_harm():
    step = LESSON["flags-late-z"]
    assert outcome(FLAGGED, step.army).flips == (1,)
    assert f"gets only {predicted(step)[:4]}, yet the {predicted(step)[5]} on wire 5" in step


def test_a_test_has_to_touch_one_wire_of_the_pair():
    step = LESSON["flags-three-tests"]
    assert step.army == predicted(LESSON["flags-encoder"])
    assert {z.replace(" ", "*") for z in step.stabilizers} < set(map(zs, logical_triples()))
    assert f"They read {predicted(step)}." in step
    earlier = (outcome(ENCODER, fault).pauli for fault in ("X@e1", "X@d1"))
    weights = (least_weight(error, STEANE_X) for error in earlier)
    assert "which is weight {} or {} up to that stabilizer".format(*weights) in LESSON


def test_the_flag_catches_every_hook_and_leaves_four_suspects():
    step = LESSON["flags-suspects"]
    found = [outcome(FLAGGED, fault) for fault in single_faults(FLAGGED)]
    unseen = max(least_weight(o.pauli[:4], ("ZZZZ",)) for o in found if 1 not in o.flips)
    assert f"Outside them, a fault leaves an error of weight {unseen} at most" in LESSON
    suspects = sorted({part("Z", o.pauli[:4]) for o in found if 1 in o.flips}, reverse=True)
    assert "are {}, {}, {} or {}".format(*suspects).replace("IIII", "none at all") in step
    assert step.right_choices() == ["It may have a hook, or less"]
    (count,) = {
        len({syndrome(check.replace("X", "{}").format(*error), STEANE) for error in suspects})
        for check in STEANE_X
    }
    assert f"the {NUMBERS[len(suspects)]} suspects have {NUMBERS[count]} different" in LESSON


def test_the_flag_of_an_x_check_has_to_enclose_both_middle_gates():
    step = LESSON["flags-x-check"]
    assert repairs(step, "CX c4 c5", "CX g4 g5")
    assert not repairs(step, "CX c4 c5", "CX e4 e5")
    assert not repairs(step, "CX c5 c4", "CX g5 g4")


def test_the_encoder_has_three_dangerous_pairs():
    step = LESSON["flags-encoder"]
    assert f"leaving {sparse(predicted(step))}" in step
    assert f"would take it for {taken_for(predicted(step), 'X')}" in step
    errors = {part("X", outcome(ENCODER, fault).pauli) for fault in single_faults(ENCODER)}
    heavy = {syndrome(e, STEANE) for e in errors if least_weight(e, STEANE_X) > 1}
    assert heavy == {syndrome(pair, STEANE) for pair in PAIRS}
    written = (sparse(pair).replace("X", "X_") for pair in PAIRS)
    assert "its last target: {}, {} and {}".format(*written) in LESSON


def test_one_logical_z_catches_every_dangerous_fault():
    step, (*most, last) = LESSON["flags-verify-zero"], logical_triples()
    assert f"sets of wires: {', '.join(most)} and {last}." in LESSON
    assert set(ENCODER.gates) < set(step.exercise.terrain.gates)
    assert "each of {}, {} and {}".format(*map(sparse, PAIRS)) in step
    (wires,) = (wires for wires in (*most, last) if syndrome(zs(wires), PAIRS) == "111")
    assert f"{zs(wires).replace('*', ' ')} is a logical Z" in step
    assert repairs(step, f"CX l{wires[1]} l7", f"CX m{wires[2]} m7")
    assert not repairs(step, "CX l0 l7", "CX m1 m7")


def test_the_late_flag_is_broken_and_mended():
    broken, mended = LESSON["flags-break-it"], LESSON["flags-mend-it"]
    assert broken.exercise.terrain == mended.exercise.terrain
    (column,) = (column for column in "bc" if breaks(broken, f"Z@{column}7"))
    data = outcome(broken.exercise.terrain, f"Z@{column}7").pauli[:7]
    assert f"just after column {column} leaves {sparse(data)}" in broken
    assert f"{sparse(data)} has the syndrome of {taken_for(data, 'Z')}" in broken
    assert repairs(mended, "exchange b c")
    assert not repairs(mended, "exchange a b")


def test_no_z_error_is_heavy_on_the_logical_zero():
    fixed = (*STEANE[3:], "ZZZIIII")
    most = max(least_weight("".join(error), fixed) for error in product("IZ", repeat=7))
    assert f"any Z error is equivalent to {NUMBERS[most]} Z or none" in LESSON


def test_what_the_code_prints():
    found = (outcome(FLAGGED, fault) for fault in ["Z4", *(f"Z@{c}4" for c in "abcdef")])
    lines = [f"{o.pauli[:4]} {'raised' if 1 in o.flips else 'down'}" for o in found]
    assert LESSON["flags-qiskit-slide"].printed() == lines
    assert LESSON["flags-qiskit-count"].printed() == ["6 dangerous faults, of which 0 pass"]
