import sys
from itertools import combinations

import pymatching
import pytest
import stim

from qwars_widgets import QwarsError
from qwars_widgets.decoding.error_model import ErrorModel, symptom_of
from qwars_widgets.decoding.matching import BOUNDARY, MatchingGraph, NotMatchableError
from qwars_widgets.engine.faults import read_fault
from tests.decoding.codes import colour_code, memory, ours, stim_errors

BELL = "R 0 1\nH 0\nCX 0 1\n{}\nMPP X0*X1 Z0*Z1\nDETECTOR rec[-1]\nDETECTOR rec[-2]"
CHAIN = """X_ERROR({}) 0 1 2
M 0 1 2
DETECTOR rec[-3] rec[-2]
DETECTOR rec[-2] rec[-1]
OBSERVABLE_INCLUDE(0) rec[-3]"""
CIRCUITS = [
    memory(3),
    memory(5),
    memory(3, code="surface_code:unrotated_memory_x"),
    memory(5, code="repetition_code:memory"),
    *(
        stim.Circuit(BELL.format(noise))
        for noise in (
            "PAULI_CHANNEL_1(0.1, 0.05, 0.2) 0",
            "PAULI_CHANNEL_1(0.1, 0, 0.2) 0",
            "DEPOLARIZE1(0.75) 0",
            "Y_ERROR(0.1) 0",
            f"PAULI_CHANNEL_2({', '.join(str(n / 1000) for n in range(15))}) 0 1",
        )
    ),
]


def graph_of(circuit):
    return MatchingGraph(ErrorModel(ours(circuit)))


def stim_matching(circuit):
    model = circuit.detector_error_model(decompose_errors=True, approximate_disjoint_errors=True)
    return pymatching.Matching.from_detector_error_model(model)


@pytest.fixture(params=["pymatching", "networkx"])
def either_library(request, monkeypatch):
    if request.param == "networkx":
        monkeypatch.setitem(sys.modules, "pymatching", None)


@pytest.mark.parametrize("circuit", [*CIRCUITS, colour_code(3)])
def test_the_error_model_is_stims(circuit):
    found = {(m.detectors, m.observables): m.chance for m in ErrorModel(ours(circuit)).mechanisms}
    assert found == pytest.approx(stim_errors(circuit))


@pytest.mark.parametrize(("distance", "mechanisms"), [(3, 219), (5, 1677), (7, 6023)])
def test_the_number_of_mechanisms(distance, mechanisms):
    circuit = memory(distance)
    assert circuit.detector_error_model().num_errors == mechanisms
    # Stim lists some twice where it folds rounds into a loop.
    unfolded = circuit.detector_error_model(flatten_loops=True).num_errors
    assert len(ErrorModel(ours(circuit)).mechanisms) == unfolded


@pytest.mark.parametrize("circuit", CIRCUITS)
def test_the_graph_is_that_of_stim_and_pymatching(circuit):
    theirs = {tuple(sorted({a, b} - {None})): edge for a, b, edge in stim_matching(circuit).edges()}
    edges = graph_of(circuit).edges
    weights = {detectors: edge["weight"] for detectors, edge in theirs.items()}
    assert {ends: edge.weight for ends, edge in edges.items()} == pytest.approx(weights)
    assert all(set(edge.observables) == theirs[ends]["fault_ids"] for ends, edge in edges.items())


def test_an_edge_leads_to_its_faults():
    graph = graph_of(memory(3))
    assert len(graph.edges) == stim_matching(memory(3)).num_edges
    for edge in graph.edges.values():
        assert symptom_of(graph.circuit, edge.faults[-1:]) == (edge.detectors, edge.observables)
        for fault in edge.shared_faults[:1]:
            assert set(symptom_of(graph.circuit, [fault]).detectors) > set(edge.detectors)


@pytest.mark.parametrize("distance", [3, 5])
def test_decoding_finds_the_least_weight(distance, either_library):
    circuit = memory(distance)
    graph, theirs = graph_of(circuit), stim_matching(circuit)
    shots = circuit.compile_detector_sampler(seed=1).sample(60)
    assert shots.any()
    for shot in shots:
        fired = tuple(shot.nonzero()[0].tolist())
        correction = graph.decode(fired)
        assert correction.detectors == fired
        _, weight = theirs.decode(shot, return_weight=True)
        assert correction.weight == pytest.approx(weight, abs=1e-4)


@pytest.mark.parametrize(("p", "fooled_by"), [(0.1, (2, 3)), (0.9, (0, 1)), (1, (0, 1))])
def test_the_likelier_of_two_explanations_is_chosen(p, fooled_by, either_library):
    graph = graph_of(CHAIN.format(p))
    flips = [edge.faults[0] for edge in graph.edges.values()]
    assert len(flips) == 3
    for size in range(4):
        for faults in combinations(flips, size):
            assert bool(graph.decode_faults(faults).logical_errors) == (size in fooled_by)


def test_without_noise_any_gate_may_fail_and_edges_weigh_the_same(either_library):
    graph = graph_of(memory(3, p=0))
    assert graph.edges.keys() == graph_of(memory(3)).edges.keys()
    assert {(edge.weight, edge.chance) for edge in graph.edges.values()} == {(1, None)}
    assert not any(graph.decode_faults(e.faults[:1]).logical_errors for e in graph.edges.values())


def test_a_students_pairing_is_weighed():
    graph = graph_of(CHAIN.format(0.1))
    error = symptom_of(graph.circuit, [read_fault("IXI", graph.circuit)])
    across, apart = graph.pair_up([(0, 1)]), graph.pair_up([(0, BOUNDARY), (BOUNDARY, 1)])
    assert (across.weight, apart.weight) == pytest.approx((2.19722, 4.39445), abs=1e-5)
    assert (across.remaining(error), apart.remaining(error)) == (((), ()), ((), (0,)))


@pytest.mark.parametrize("distance", [3, 5])
def test_a_colour_code_is_not_matched(distance):
    with pytest.raises(NotMatchableError, match=r"the fault \S+ fires \d detectors"):
        graph_of(colour_code(distance))


def test_detectors_that_nothing_explains_are_refused(either_library):
    graph = graph_of("X_ERROR(0.1) 0\nM 0 1\n" + "DETECTOR rec[-2]\n" * 2 + "DETECTOR rec[-1]")
    for fired in ([0], [2]):
        with pytest.raises(QwarsError, match="No faults of this circuit"):
            graph.decode(fired)
    with pytest.raises(QwarsError, match="no detector “3”"):
        graph.decode([3])
    with pytest.raises(QwarsError, match="No path joins D0 to the boundary"):
        graph.pair_up([(0, BOUNDARY)])
    assert graph.decode([0, 1]).detectors == (0, 1)
