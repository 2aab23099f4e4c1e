import re
import subprocess
import sys
from random import Random

import pytest
from qiskit.quantum_info import Operator

from qwars_widgets.engine.faults import Fault, combined, fault_at, gate_sites, read_fault
from qwars_widgets.engine.pauli import single
from qwars_widgets.formats.qiskit import code as qiskit_code
from qwars_widgets.formats.qiskit.check_script import check_code
from qwars_widgets.formats.qiskit.code import circuit_code, compare_with_qiskit
from qwars_widgets.formats.qiskit_metadata import from_qiskit
from tests.formats.random_circuits import input_effects, random_circuit
from tests.oracles import (
    CLIFFORD,
    MEASURING,
    circuit_of,
    qiskit_circuit,
    qiskit_conjugate,
    random_moves,
    random_pauli,
    stim_frame,
)


def run(code):
    exec(code, names := {})
    return names


def random_fault(random, circuit):
    site = random.choice(gate_sites(circuit))
    return fault_at(site, random.choice(site.faults))


@pytest.mark.parametrize("seed", range(10))
def test_the_code_builds_the_same_unitary(seed):
    moves = random_moves(Random(seed), 4, 8, [*CLIFFORD, "T", "TDG"])
    built = run(circuit_code(circuit_of(4, 8, *moves)))["circuit"]
    assert Operator(built).equiv(Operator(qiskit_circuit(4, moves)))


@pytest.mark.parametrize("seed", range(20))
def test_the_code_builds_products_and_conditions(seed):
    circuit = random_circuit(Random(seed))
    built = run(circuit_code(circuit))["circuit"]
    assert input_effects(from_qiskit(built), 4) == input_effects(circuit, 4)


@pytest.mark.parametrize("seed", range(10))
def test_the_check_finds_the_sum_that_matrices_give(seed):
    random = Random(seed)
    moves, error = (
        random_moves(random, 3, 8, [*CLIFFORD, *["T", "TDG"] * 3]),
        random_pauli(random, 3),
    )
    circuit = circuit_of(3, 8, *moves)
    terms = run(check_code(circuit, read_fault(error, circuit)))["terms"]
    assert terms == pytest.approx(qiskit_conjugate(error, qiskit_circuit(3, moves)))


@pytest.mark.parametrize("seed", range(10))
def test_the_check_flips_the_readouts_that_stim_does(seed):
    random = Random(seed)
    moves, error = random_moves(random, 5, 9, CLIFFORD + MEASURING), random_pauli(random, 5)
    circuit = circuit_of(5, 9, *moves)
    found = run(check_code(circuit, read_fault(error, circuit)))
    assert (*found["terms"], tuple(found["flips"])) == stim_frame(error, moves)


@pytest.mark.parametrize("seed", range(30))
def test_qiskit_agrees_on_any_fault(seed):
    random, splits = Random(seed), seed % 2 == 1
    circuit = random_circuit(random, splits=splits)
    for count in (1, 1, 1, 1 if splits else 3):
        fault = combined(random_fault(random, circuit) for _ in range(count))
        assert compare_with_qiskit(circuit, fault).agrees, fault


def test_the_check_stops_where_a_sum_meets_a_measurement():
    circuit = circuit_of(2, 3, "T a0", "MZ b0", "H c0")
    comparison = compare_with_qiskit(circuit, read_fault("XI", circuit))
    assert comparison.agrees
    assert re.match(r"Stopped before column b.*\n\+0.7071 XI\n\+0.7071 YI\n", comparison.printed)


def test_no_fault_changes_nothing():
    assert compare_with_qiskit(circuit_of(1, 1, "H a0"), Fault()).printed.startswith("+1 I\n")


@pytest.mark.parametrize("wrong", [single("Y"), single("X", -1.0)])
def test_a_wrong_sign_or_letter_would_be_caught(wrong, monkeypatch):
    circuit = circuit_of(1, 1, "H a0")
    monkeypatch.setattr(qiskit_code, "propagate", lambda *_, **__: wrong)
    assert not compare_with_qiskit(circuit, read_fault("Y", circuit)).agrees


def test_a_layer_takes_one_call_and_the_script_needs_only_qiskit():
    circuit = circuit_of(60, 1, *(f"H a{wire}" for wire in range(60)))
    code = check_code(circuit, read_fault("X0", circuit))
    assert code.count(".h(") == 1
    assert max(map(len, code.split("\n"))) <= 100
    assert set(re.findall(r"^(?:from|import) (\w+)", code, re.MULTILINE)) == {"qiskit"}


def test_writing_code_does_not_load_qiskit():
    modules = "qwars_widgets.formats.qiskit.code, qwars_widgets.formats.qasm.writer"
    script = f"import sys, {modules}; assert 'qiskit' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
