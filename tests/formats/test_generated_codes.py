import subprocess
import sys
from functools import reduce
from pathlib import Path

import pytest
import stim

from qwars_widgets import Board, QwarsError
from qwars_widgets.content.examples import example
from qwars_widgets.engine.circuit import Circuit
from qwars_widgets.formats.edits import edit
from qwars_widgets.formats.links import pack_text, study_from_link, study_link
from qwars_widgets.formats.stim.circuits import read_stim
from qwars_widgets.formats.stim.writer import write_stim
from qwars_widgets.formats.toml.board_files import Study
from tests.formats.error_models import PARAMETERS, TASKS, UNEVEN, assert_same_model, generated


def typed(*lines, start=None):
    return reduce(edit, lines, Study(start or Circuit(1, 1)))


def exchanged(circuit, *pairs):
    """Stim's circuit with the text between some TICKs exchanged."""
    layers = str(circuit.flattened()).split("TICK")
    for first, second in pairs:
        layers[first], layers[second] = layers[second], layers[first]
    return stim.Circuit("\nTICK\n".join(layers))


@pytest.mark.parametrize("kind", TASKS)
@pytest.mark.parametrize(("distance", "rounds"), [(2, 1), (3, 2), (4, 3), (5, 4)])
def test_a_code_is_the_one_that_stim_generates(kind, distance, rounds):
    board = getattr(Board, f"{kind}_code")(distance, rounds)
    theirs = generated(TASKS[kind], distance, rounds, **UNEVEN)
    assert_same_model(board.with_noise(**UNEVEN).to_stim(), theirs)
    assert board.gates == Board.from_text(str(theirs)).gates


@pytest.mark.parametrize("part", PARAMETERS)
def test_each_part_of_the_noise_can_be_added_to_an_imported_circuit(part):
    clean = read_stim("c.stim", str(generated(TASKS["surface"], 3, 3)))
    noisy = typed("noise 0.1", f"noise {part} 0.01", start=clean).circuit
    assert_same_model(write_stim(noisy), generated(TASKS["surface"], 3, 3, **{part: 0.01}))


def test_a_product_measurement_gets_a_wrong_readout_and_a_correction_no_noise():
    board = Board.from_text("MZZ 0 1\nCX rec[-1] 0").with_noise(0.25, data=0)
    assert stim.Circuit(board.to_stim()) == stim.Circuit("MPP(0.25) Z0*Z1\nTICK\nCX rec[-1] 0")


@pytest.mark.parametrize(
    ("distance", "counts"),
    [(3, (17, 21, 24, 219, 3, 2)), (5, (49, 35, 120, 1677, 5, 3)), (7, (97, 49, 336, 5471, 7, 4))],
)
def test_the_surface_code_has_its_known_counts(distance, counts):
    # With its loop kept, Stim lists some errors twice at distance 7, and so counts 6,023.
    theirs = generated(TASKS["surface"], distance, distance, **dict.fromkeys(PARAMETERS, 0.001))
    assert theirs.flattened().detector_error_model().num_errors == counts[3]
    board = Board.surface_code(distance, noise=0.001)
    circuit, hooked = (stim.Circuit(b.to_stim()) for b in (board, board.exchange_layers(3, 4)))
    assert counts == (
        len(circuit.get_final_qubit_coordinates()),
        circuit.num_ticks,
        circuit.num_detectors,
        circuit.detector_error_model().num_errors,
        len(circuit.shortest_graphlike_error()),
        len(hooked.shortest_graphlike_error()),
    )


@pytest.mark.parametrize(
    ("line", "pairs"),
    [
        ("exchange layers 3 4", [(3, 4), (10, 11), (17, 18)]),
        ("Exchange layers 4 and 3 in round 2", [(10, 11)]),
        ("exchange layers 1 6 in round 3", [(15, 20)]),  # only the first has noise on the data
    ],
)
def test_layers_are_exchanged_with_their_noise(line, pairs):
    theirs = stim.Circuit(str(generated(TASKS["surface"], 3, 3, **UNEVEN)))
    before = typed("Z@k2", start=read_stim("c.stim", str(theirs)))
    after = edit(before, line)
    assert_same_model(write_stim(after.circuit), exchanged(theirs, *pairs))
    assert edit(after, line) == before


def test_an_exchange_takes_errors_along_and_numbers_readouts_afresh():
    start = read_stim("c.stim", "X_ERROR(0.1) 1\nM 1 0\nTICK\nTICK\nX_ERROR(0.2) 2\nH 2\nM 2")
    study = typed("X@b2", "exchange layers 1 3", start=start)
    assert [str(error) for error in study.errors] == ["X@a2"]
    assert (
        write_stim(study.circuit) == "X_ERROR(0.2) 2\nH 2\nM 2\nTICK\nTICK\nX_ERROR(0.1) 1\nM 1 0\n"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("M 0\nTICK\nCX rec[-1] 1", "before a readout"),
        ("H 0\nOBSERVABLE_INCLUDE(0) X0\nTICK\nS 0", "observable"),
    ],
)
def test_an_exchange_that_would_lose_its_meaning_is_refused(text, cause):
    with pytest.raises(QwarsError, match=cause):
        Board.from_text(text).exchange_layers(1, 2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("surface code 16", "from 2 to 15"),
        ("repetition code 1", "from 2 to 29"),
        ("surface code 3 rounds 999999999", "from 1 to 30"),
        ("surface 3", "“surface code 5”"),
        ("noise", "“noise 0.002”"),
        ("noise idle 0.1", "noise gates"),
        ("noise gates 0.1 data", "noise gates"),
        ("noise nan", "from 0 to 0.5"),
        ("noise reset -0.1", "from 0 to 0.5"),
        ("exchange layers 3 8", "no layer 8: they are numbered 0 to 7"),
        ("exchange layers 0 3 in round 2", "no layer 0: they are numbered 1 to 7"),
        ("exchange layers 3 4 in round 4", "has 3 rounds"),
        ("exchange layers 3 3", "different"),
        ("exchange 3", "“exchange layers 3 4”"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(line, cause):
    with pytest.raises(QwarsError, match=cause):
        typed("surface code 3", line)


@pytest.mark.parametrize("bad", ["3", -1, True, [3]])
def test_bad_arguments_are_refused(bad):
    board = Board.repetition_code(3)
    for call in (Board.surface_code, board.with_noise, lambda n: board.exchange_layers(2, n)):
        with pytest.raises(QwarsError):
            call(bad)


def test_a_large_code_fits_a_link_after_edits():
    study = typed("surface code 11", "noise 0.001", "X@b1", "exchange layers 3 4", "insert c")
    assert study_from_link(study_link(study)) == study


def test_a_link_holds_changes_that_are_in_no_recipe():
    made = typed("repetition code 3").circuit
    study = Study(made.block(made.free[:1]))
    assert study_from_link(study_link(study)) == study


def test_an_imported_code_of_distance_7_fits_a_link():
    study = Study(read_stim("c.stim", str(generated(TASKS["surface"], 7, 7, **UNEVEN))))
    link = study_link(study)
    assert study_from_link(link) == study
    for damaged in (link[:-40], link[:40] + link[44:]):
        with pytest.raises(QwarsError, match="damaged"):
            study_from_link(damaged)


def test_a_long_recipe_is_refused_and_never_written():
    lines = ["repetition code 3", *["add column"] * 20]
    assert study_from_link(study_link(typed(*lines))) == typed(*lines)
    with pytest.raises(QwarsError, match="at most 20 lines"):
        study_from_link(pack_text(f"recipe = {lines}"))


def test_the_sample_link_opens():
    study = study_from_link(Path("tests/samples/recipe-link-format-1.txt").read_text().strip())
    theirs = generated(TASKS["surface"], 3, 2, **dict.fromkeys(PARAMETERS, 0.002))
    assert_same_model(write_stim(study.circuit), exchanged(theirs, (10, 11)))
    assert [str(error) for error in study.errors] == ["X@a10"]


@pytest.mark.parametrize(
    ("name", "task", "distance"),
    [
        ("surface-3", TASKS["surface"], 3),
        ("surface-5", TASKS["surface"], 5),
        ("colour", "color_code:memory_xyz", 3),
    ],
)
def test_the_noisy_examples(name, task, distance):
    theirs = generated(task, distance, distance, **dict.fromkeys(PARAMETERS, 0.001))
    assert_same_model(write_stim(example(name).circuit), theirs)


def test_a_code_comes_back_from_qiskit_whole():
    board = Board.repetition_code(3, noise=0.01)
    assert Board.from_qiskit(board.to_qiskit()) == board


def test_making_and_changing_a_code_needs_no_library_that_the_site_lacks():
    code = (
        "import sys; from qwars_widgets import Board;"
        "Board.surface_code(3, noise=0.01).exchange_layers(3, 4);"
        "sys.exit(bool({'stim', 'numpy', 'qiskit'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
