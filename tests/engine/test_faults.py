from dataclasses import replace
from random import Random

import pytest
import stim

from qwars_widgets import Board, QwarsError
from qwars_widgets.engine.annotations import START, Condition, Site, every_pauli
from qwars_widgets.engine.faults import Fault, combined, fault_sites, gate_sites, read_fault
from qwars_widgets.engine.notation import Cell, read_placement
from qwars_widgets.engine.propagation import no_error, propagate, trace
from qwars_widgets.engine.reference import UnfollowableError, condition_bits
from qwars_widgets.engine.sweep import Sweep, random_outcomes
from qwars_widgets.formats.stim.circuits import read_stim
from tests.fault_oracles import (
    applies,
    flip_frame,
    model_symptoms,
    random_board,
    real_run,
    swept_symptoms,
    with_tables,
)
from tests.oracles import circuit_of

# Mostly gates that keep readouts fixed, so that conditions on them can be followed.
CLASSICAL = ("X", "Y", "S", "CX", "CY", "CZ", "SWAP", "MZ", "MZ", "MR", "R", "if", "if")


def every_site(circuit):
    points = (Cell(c, w) for c in range(START, circuit.columns) for w in range(circuit.wires))
    return [*gate_sites(circuit), *(Site((point,), every_pauli(1)) for point in points)]


def forward(circuit, fault):
    end = propagate(circuit, no_error(circuit), fault=fault)
    return end.detectors, end.observables, end.flips, end.pauli


def generated(task, distance, rounds):
    return stim.Circuit.generated(
        task,
        distance=distance,
        rounds=rounds,
        after_clifford_depolarization=0.001,
        before_round_data_depolarization=0.001,
        before_measure_flip_probability=0.001,
        after_reset_flip_probability=0.001,
    )


@pytest.mark.parametrize("seed", range(30))
def test_faults_on_the_way_go_as_in_stim(seed):
    random = Random(seed)
    circuit = random_board(random)
    singles = [fault for fault, _ in Sweep(circuit, every_site(circuit))]
    for size in (1, 1, 1, 2, 3) * 3:
        fault = combined(random.sample(singles, size))
        assert forward(circuit, fault) == flip_frame(circuit, fault)
        assert read_fault(str(fault), circuit) == fault
        for backward in (False, True):
            start = no_error(circuit)
            trail = trace(circuit, start, backward=backward, fault=fault)
            end = propagate(circuit, start, backward=backward, fault=fault)
            assert trail.stopped == end.stopped
            assert end.stopped or trail.end == end


@pytest.mark.parametrize("seed", range(15))
def test_the_sweep_agrees_with_following_each_fault_forward(seed):
    circuit = random_board(Random(seed))
    sites = every_site(circuit)
    brief, quiet = Sweep(circuit, sites), Sweep(circuit, sites, ends=True, flips=False)
    full = list(Sweep(circuit, sites, ends=True))
    assert len(full) == sum(len(site.faults) for site in sites) > 0
    for (fault, effect), (_, short), (_, unflipped) in zip(full, brief, quiet, strict=True):
        assert effect == forward(circuit, fault)
        assert (short, unflipped) == ((*effect[:2], (), ""), effect._replace(flips=()))


@pytest.mark.parametrize(
    ("task", "distance", "rounds"),
    [
        ("repetition_code:memory", 3, 3),
        ("repetition_code:memory", 5, 120),
        ("surface_code:rotated_memory_x", 3, 50),
        ("surface_code:rotated_memory_z", 5, 3),
        ("surface_code:unrotated_memory_z", 3, 2),
        ("color_code:memory_xyz", 5, 4),
    ],
)
def test_symptoms_are_those_of_stims_error_model(task, distance, rounds):
    theirs = generated(task, distance, rounds)
    assert swept_symptoms(read_stim("c.stim", str(theirs))) == model_symptoms(theirs) != set()


def test_a_longer_circuit_needs_no_larger_sets():
    def widest(rounds):
        circuit = read_stim("c.stim", str(generated("repetition_code:memory", 3, rounds)))
        return max(max(sets) for *_, sets in Sweep(circuit, fault_sites(circuit)).rows).bit_length()

    assert widest(500) <= widest(100) + 4


def test_a_detector_that_spans_the_whole_circuit_is_not_dropped():
    text = "M(0.1) 1\nREPEAT 300 {\nMR(0.1) 0\nDETECTOR rec[-1]\nTICK\n}\nM 1\n"
    text += "DETECTOR rec[-1] rec[-302]\nREPEAT 300 {\nMR(0.1) 0\nDETECTOR rec[-1]\n}"
    assert swept_symptoms(read_stim("c.stim", text)) == model_symptoms(stim.Circuit(text))


def test_random_detectors_are_remembered_after_they_are_dropped():
    text = "REPEAT 200 {\nMR 0\nDETECTOR rec[-1]\nH 0\nMR 0\nDETECTOR rec[-1]\n}"
    assert random_outcomes(read_stim("c.stim", text)).detectors == tuple(range(1, 400, 2))


@pytest.mark.parametrize("seed", range(30))
def test_random_outcomes_are_those_that_vary_between_real_runs(seed):
    circuit = random_board(Random(seed))
    runs = [real_run(circuit, run) for run in range(24)]

    def varying(groups):
        parities = ({sum(run[cell] for cell in cells) % 2 for run in runs} for cells in groups)
        return tuple(index for index, seen in enumerate(parities) if len(seen) > 1)

    found = random_outcomes(circuit)
    assert found.flips == varying([cell] for cell in runs[0])
    assert found.detectors == varying(parity.readouts for parity in circuit.notes.detectors)


@pytest.mark.parametrize("seed", range(60))
def test_reference_readouts_are_those_of_real_runs(seed):
    names = ("H", "S", "SX", "Y", "CX", "CY", "MPP", "MPP", "MZ", "MR", "if")
    plain = random_board(Random(seed), wires=3, columns=14, names=names)
    runs = [real_run(plain, run) for run in range(24)]
    last = Cell(plain.columns, 0)
    longer = replace(plain, columns=plain.columns + 1).place(read_placement(f"X {last}"))
    assert runs[0]
    for readout in runs[0]:
        conditions = *plain.notes.conditions, (last, Condition((readout,), frozenset({1})))
        circuit = replace(longer, notes=replace(plain.notes, conditions=conditions))
        if len({run[readout] for run in runs}) == 1:
            assert condition_bits(circuit)[last] == runs[0][readout]
        else:
            with pytest.raises(UnfollowableError, match=f"readout of {readout}"):
                condition_bits(circuit)


@pytest.mark.parametrize("seed", range(20))
def test_conditions_that_are_not_parities_are_judged_against_a_real_run(seed):
    random = Random(seed)
    circuit = with_tables(random, random_board(random, names=CLASSICAL))
    reference = real_run(circuit, seed)
    for fault, effect in random.sample(list(Sweep(circuit, every_site(circuit), ends=True)), 25):
        assert effect == forward(circuit, fault) == flip_frame(circuit, fault, reference)


@pytest.mark.parametrize("negated", [False, True])
def test_simplifying_keeps_a_condition_and_finds_every_parity(negated):
    cells = tuple(Cell(0, wire) for wire in range(3))
    runs = [{cell: value >> n & 1 for n, cell in enumerate(cells)} for value in range(8)]
    parities = 0
    for table in range(256):
        condition = Condition(cells, frozenset(v for v in range(8) if table >> v & 1), negated)
        simple = condition.simplified()
        assert [applies(simple, run) for run in runs] == [applies(condition, run) for run in runs]
        parities += simple.values is None
    # Odd or even, of each subset of the three.
    assert parities == 16


def test_without_noise_the_faults_are_those_of_gates_preparations_and_readouts():
    circuit = circuit_of(2, 3, "H a0", "R a1", "CX b0 b1", "MR c0", "MZ c1")
    names = [str(fault) for fault, _ in Sweep(circuit, fault_sites(circuit))]
    assert len(set(names)) == len(names) == 3 + 15 + 3 + 2
    assert {"X0", "Y@a0", "X@a1", "Z@b0*Y@b1", "X@c0", "flip@c0", "flip@c1"} <= set(names)


def test_faults_that_a_t_would_split_are_refused():
    circuit = circuit_of(1, 2, "H a0", "T b0")
    with pytest.raises(QwarsError, match="T b0 turns some faults into sums"):
        iter(Sweep(circuit, fault_sites(circuit), ends=True))


def test_a_fault_goes_backward_as_far_as_a_measurement():
    measured = Board(wires=2, columns=3).place("H a1", "MZ a0", "CX b0 b1")
    assert measured.backward("X@c1").pauli == "IZ"
    for fault, pauli in (("X@b0", "XX"), ("X@a0", "XI"), ("flip@a0", "II")):
        end = measured.backward(fault)
        assert (end.pauli, end.stopped.startswith("The trace stops at MZ a0")) == (pauli, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X@c0", "no cell c0"),
        ("flip@a0", "no measurement"),
        ("Q@a0", "not a fault"),
        ("X@", "not a"),
    ],
)
def test_a_fault_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(QwarsError, match=cause):
        read_fault(text, circuit_of(1, 2, "H a0"))


def test_faults_that_cancel_leave_none():
    circuit = circuit_of(2, 1)
    assert read_fault("X@a0*Y@a0*Z@a0", circuit) == read_fault(str(Fault()), circuit) == Fault()
