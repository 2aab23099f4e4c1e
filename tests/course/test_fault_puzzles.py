"""What the hints and explanations of the fault-tolerance pack say, against Stim."""

from itertools import combinations

import pytest

from qwars_widgets.content import library
from tests.course.circuit_faults import after, breaking, is_logical, mends, outcome, syndrome
from tests.exercises.naive_faults import does_its_job

PUZZLES = {puzzle.id: puzzle for pack in library.packs()[0] for puzzle in pack.puzzles}


@pytest.mark.parametrize(
    ("name", "fault", "data"),
    [
        ("crying-wolf", "flip@e4", "III"),
        ("crying-wolf", "X@d4", "III"),
        ("between-patrols", "X@b1", "IXI"),
        ("false-economy", "X@a0", "XXII"),
        ("changing-seats", "X@b1*X@b2", "IXX"),
        ("split-cat", "X@c2", "IIXX"),
        ("cat-inspector", "X@b0", "XXII"),
        ("cat-inspector", "X@b2", "IIXX"),
        ("bad-medicine", "flip@c1", "IIXX"),
        ("odd-plaquette-out", "X@g10", "IIXIIXIII"),
        ("across-the-grain", "X@c9", "IIIIXIIXI"),
        ("double-cover", "Z@e6", "IIIZZZ"),
        ("flag-of-convenience", "X@d5", "IIZXI"),
        ("past-the-customs", "X@f1", "IXIIIXI"),
        ("teach-to-the-test", "X@c0", "XIIIIIX"),
        ("teach-to-the-test", "X@f1", "IXXIIII"),
        ("right-of-way", "X@c10", "IXIIXIIII"),
    ],
)
def test_the_fault_that_is_named_does_the_harm(name, fault, data):
    assert fault in breaking(PUZZLES[name])
    assert outcome(PUZZLES[name].terrain, fault).pauli.startswith(data)


@pytest.mark.parametrize(
    ("name", "fault", "data", "detectors"),
    [
        ("split-cat", "X@b1", "IXXX", ()),
        ("bad-medicine", "flip@b0", "IXXX", ()),
        ("bad-medicine", "flip@b2", "IIIX", ()),
        ("odd-plaquette-out", "Z@c9", "IIIIIZIIZ", ()),
        ("past-the-customs", "X@c0", "XIXIIII", (0,)),
        ("past-the-customs", "X@i3", "IIIXIXI", (0,)),
    ],
)
def test_the_near_misses_do_not(name, fault, data, detectors):
    found = outcome(PUZZLES[name].terrain, fault)
    assert fault not in breaking(PUZZLES[name])
    assert (found.pauli[: len(data)], found.detectors) == (data, detectors)


@pytest.mark.parametrize(
    ("name", "moves", "right"),
    [
        *(
            ("cat-inspector", f"CX e{a} e4, CX f{b} f4", a < 2 <= b)
            for a, b in combinations(range(4), 2)
        ),
        ("close-the-bracket", "CX i7 i6", True),
        ("close-the-bracket", "CX g7 g6", False),
        ("across-the-grain", "exchange c d", True),
        ("across-the-grain", "exchange d e", False),
        ("flag-of-convenience", "CZ c5 c6, CZ g5 g6", True),
        ("flag-of-convenience", "CZ c5 c6, CZ e5 e6", False),
        ("teach-to-the-test", "exchange b g", True),
        ("teach-to-the-test", "exchange c d, exchange f g", True),
        ("right-of-way", "exchange b f, exchange b i", True),
        ("watching-the-watchmen", "exchange c h", True),
    ],
)
def test_the_repairs(name, moves, right):
    assert mends(PUZZLES[name], *moves.split(", ")) == right


def test_only_a_two_wire_fault_breaks_the_swaps():
    assert all("*" in fault for fault in breaking(PUZZLES["changing-seats"]))


def test_the_hook_down_a_column_needs_one_more_error():
    code = PUZZLES["odd-plaquette-out"].goal.hazard.code
    assert is_logical("X2*X5*X8", code.stabilizers, code.logicals)
    assert "1" not in syndrome("Z4*Z7*Z5*Z8", code.stabilizers + code.logicals)


def test_the_outer_pair_alone_would_have_raised_the_flag():
    single = after(PUZZLES["close-the-bracket"], "CX i7 i6")
    assert outcome(single, "Z@d6")[::3] == ((0,), "IIIZZZIX")


def test_neighbouring_checks_have_to_meet_both_shared_qubits_in_one_order():
    puzzle = PUZZLES["right-of-way"]
    assert not does_its_job(after(puzzle, "exchange b i"), puzzle.goal.job)


def test_each_check_sees_the_hook_of_the_other():
    circuit = after(PUZZLES["watching-the-watchmen"], "exchange c h")
    assert outcome(circuit, "Z@d4")[::3] == ((1,), "IZIZIX")
    assert outcome(circuit, "X@f5")[::3] == ((0,), "IXIXXI")
