"""Lesson 8's claims, against Stim."""

from itertools import combinations, permutations, product

import pytest
import stim

from qwars_widgets.engine.circuit import Circuit
from qwars_widgets.engine.notation import read_placement
from tests.course.circuit_faults import (
    breaking,
    is_logical,
    lesson_exercise,
    mends,
    outcome,
    syndrome,
)
from tests.course.reading import printed, steps
from tests.exercises.naive_faults import does_its_job, least_weight, single_faults

NAME = "08-hook-errors"
TURN = lesson_exercise("08-turn-the-hook")
SURFACE = TURN.goal.hazard.code


@pytest.fixture(scope="module")
def check():
    return steps(NAME)[0]._circuit


def is_surface_logical(error):
    return is_logical(error, SURFACE.stabilizers, SURFACE.logicals)


def test_an_x_on_the_ancilla_only_flips_the_readout(check):
    assert outcome(check, "X@b4")[2:] == ((0,), "IIIIX")


@pytest.mark.parametrize(
    ("cell", "data", "times_check", "weight"),
    [
        ("a4", "ZZZZ", "IIII", 0),
        ("b4", "IZZZ", "ZIII", 1),
        ("c4", "IIZZ", "ZZII", 2),
        ("d4", "IIIZ", "ZZZI", 1),
        ("e4", "IIII", "ZZZZ", 0),
    ],
)
def test_the_table_of_hooks(check, cell, data, times_check, weight):
    assert outcome(check, f"Z@{cell}")[2:] == ((), data + "I")
    assert stim.PauliString(data) * stim.PauliString("ZZZZ") == stim.PauliString(times_check)
    assert least_weight(data, ("ZZZZ",)) == weight


def test_only_the_two_middle_gates_can_leave_weight_two(check):
    heavy = {
        f for f in single_faults(check) if least_weight(outcome(check, f).pauli[:4], ("ZZZZ",)) > 1
    }
    assert {fault[-2] for fault in heavy} == {"c", "d"}
    assert outcome(check, "X@d2*Z@d4").pauli == "IIXZI"


def test_an_x_check_has_an_x_hook():
    exercise = lesson_exercise("08-x-hook")
    assert "X@c4" in breaking(exercise)
    assert outcome(exercise.terrain, "X@c4").pauli[:4] == "IIXX"


def test_rows_and_columns_are_logical_operators():
    for n in range(3):
        assert is_surface_logical(f"Z{3 * n}*Z{3 * n + 1}*Z{3 * n + 2}")
        assert is_surface_logical(f"X{n}*X{n + 3}*X{n + 6}")
    for (a, b), (p, q) in product(combinations(range(9), 2), product("XYZ", repeat=2)):
        assert not is_surface_logical(f"{p}{a}*{q}{b}")


def test_the_decoder_completes_the_hook_into_a_row():
    hook, x_checks = outcome(TURN.terrain, "Z@b9").pauli, SURFACE.stabilizers[4:]
    assert hook == "IIIZZIIIII"
    assert syndrome(hook, x_checks) == "1000"
    assert syndrome(hook, SURFACE.stabilizers) == syndrome("Z5", SURFACE.stabilizers)
    assert is_surface_logical("Z3*Z4*Z5")
    assert mends(TURN, "exchange b c")


@pytest.mark.parametrize("order", list(permutations([0, 1, 3, 4])), ids=str)
def test_every_order_works_but_is_safe_only_if_it_ends_in_two_rows(order):
    gates = [f"CX {c}{wire} {c}9" for c, wire in zip("abcd", order, strict=True)]
    circuit = Circuit(10, 5).place(*map(read_placement, [*gates, "MZ e9"]))
    hook = stim.PauliString(outcome(circuit, "Z@b9").pauli)
    completed = any(is_surface_logical(hook * stim.PauliString(f"Z{n}")) for n in range(9))
    assert does_its_job(circuit, TURN.goal.job)
    assert completed == (order[2] // 3 == order[3] // 3)


@pytest.mark.parametrize("basis", "xz")
@pytest.mark.parametrize(("order", "distance"), [((0, 1, 2, 3), 3), ((0, 2, 1, 3), 2)])
def test_swapping_stims_middle_layers_costs_a_unit_of_distance(basis, order, distance):
    source = stim.Circuit.generated(f"surface_code:rotated_memory_{basis}", distance=3, rounds=3)
    layers = [step.targets_copy() for step in source if step.name == "CX"]
    circuit, made = stim.Circuit(), 0
    for step in source.flattened():
        if step.name == "CX":
            circuit.append("CX", layers[order[made % 4]])
            circuit.append("DEPOLARIZE2", layers[order[made % 4]], 0.001)
            made += 1
        else:
            circuit.append(step)
    shortest = circuit.search_for_undetectable_logical_errors(
        dont_explore_detection_event_sets_with_size_above=4,
        dont_explore_edges_with_degree_above=4,
        dont_explore_edges_increasing_symptom_degree=False,
    )
    assert len(shortest) == distance


@pytest.mark.parametrize("x_first", list(product((True, False), repeat=2)))
def test_an_x_check_and_a_z_check_need_compatible_orders(x_first):
    """Ancilla 2 measures XX of a Bell pair, and ancilla 3 measures ZZ."""
    simulator = stim.TableauSimulator()
    simulator.do(stim.Circuit("H 0 2\nCX 0 1"))
    for data, first in enumerate(x_first):
        for pair in [(2, data), (data, 3)][:: 1 if first else -1]:
            simulator.cx(*pair)
    fixed = int(x_first[0] == x_first[1])
    assert (simulator.peek_x(2), simulator.peek_z(3)) == (fixed, fixed)


def test_what_the_live_code_prints():
    hooks = enumerate(["ZZZZ", "IZZZ", "IIZZ", "IIIZ", "IIII"])
    assert printed(NAME).splitlines() == [
        *(f"after {done} CXs: {data}" for done, data in hooks),
        "Stim's order: 3",
        "Swapped: 2",
    ]
