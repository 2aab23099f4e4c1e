import pytest
import stim

from qwars_widgets import Board
from qwars_widgets.engine.regions import regions


@pytest.mark.parametrize(
    ("code", "distance"),
    [
        ("repetition_code:memory", 3),
        ("surface_code:rotated_memory_x", 3),
        ("surface_code:rotated_memory_z", 5),
        ("surface_code:unrotated_memory_z", 3),
        ("color_code:memory_xyz", 5),
    ],
)
def test_regions_are_those_of_stim(code, distance):
    source = stim.Circuit.generated(code, distance=distance, rounds=7)
    expected = {
        (str(target), tick): {wire: "_XYZ"[string[wire]] for wire in string.pauli_indices()}
        for target, ticks in source.detecting_regions().items()
        for tick, string in ticks.items()
    }
    circuit = Board.from_text(str(source))._circuit
    ends = [columns.stop - 1 for columns in circuit.layers[:-1]]
    found = regions(circuit, ends, range(circuit.wires))
    assert len(expected) > 40
    assert expected == {
        (f"{'D' if kind == 'detectors' else 'L'}{index}", tick): region
        for tick, end in enumerate(ends)
        for (kind, index), region in found[end].items()
    }
