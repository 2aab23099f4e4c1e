from collections import Counter
from itertools import combinations

import pytest
import stim

from qwars_widgets import Board
from qwars_widgets.decoding.error_model import ErrorModel
from qwars_widgets.decoding.matching import MatchingGraph
from qwars_widgets.drawing.lattice.graph import GraphPlan
from qwars_widgets.drawing.lattice.plan import Plan


def generated(code, distance, rounds):
    source = stim.Circuit.generated(
        code,
        distance=distance,
        rounds=rounds,
        after_clifford_depolarization=0.01,
        before_measure_flip_probability=0.01,
    )
    return source, Plan(Board.from_text(str(source))._circuit)


@pytest.mark.parametrize("basis", "xz")
@pytest.mark.parametrize("d", [3, 5])
def test_a_surface_code_has_its_squares_and_half_discs(basis, d):
    _, plan = generated(f"surface_code:rotated_memory_{basis}", d, 3)
    squares, halves = (d - 1) ** 2 // 2, d - 1
    kinds = Counter((tile.bases, len(tile.wires)) for tile in plan.tiles)
    assert kinds == {("X", 4): squares, ("Z", 4): squares, ("X", 2): halves, ("Z", 2): halves}
    assert len(plan.data) == d * d
    xs, ys = zip(*(plan.places[wire] for wire in plan.data), strict=True)
    outside = [
        len(tile.wires)
        for tile in plan.tiles
        if not (min(xs) < tile.centre[0] < max(xs) and min(ys) < tile.centre[1] < max(ys))
    ]
    assert outside == [2] * 2 * halves


def test_a_colour_code_s_neighbouring_faces_differ_in_colour():
    _, plan = generated("color_code:memory_xyz", 7, 4)
    assert len(plan.tiles) == (37 - 1) // 2
    assert {tile.colour for tile in plan.tiles} == {0, 1, 2}
    touching = [(a, b) for a, b in combinations(plan.tiles, 2) if set(a.wires) & set(b.wires)]
    assert touching
    assert all(a.colour != b.colour for a, b in touching)


def test_kinds_of_edge_agree_with_stim_s_coordinates():
    source, plan = generated("surface_code:rotated_memory_z", 3, 3)
    whole = GraphPlan(plan, MatchingGraph(ErrorModel(plan.circuit)))
    at = source.get_detector_coordinates()

    def kind(a, b=None):
        if b is None:
            return "boundary"
        if at[a][2] == at[b][2]:
            return "space-like"
        return "time-like" if at[a][:2] == at[b][:2] else "diagonal"

    expected = {ends: kind(*ends) for ends in whole.graph.edges}
    assert len(set(expected.values())) == 4
    assert {ends: whole.kind(ends) for ends in expected} == expected
    assert whole.sheet == [at[index][2] for index in range(source.num_detectors)]
