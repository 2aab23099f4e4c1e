"""Adds rows to the gate table, and prints the name of each that agrees with Stim and Qiskit."""

from pathlib import Path
from tempfile import TemporaryDirectory

import stim
from qiskit import QuantumCircuit, qasm2, qasm3
from qiskit.circuit.library import UnitaryGate
from qiskit.quantum_info import Operator

from qwars_widgets import Board
from qwars_widgets.engine.faults import read_fault
from qwars_widgets.engine.gates import GATES, Gate
from tests.oracles import all_paulis, circuit_of

# Each row, and the same gate in Stim on wire 1 or on wires 1 and 0.
ROWS = {
    Gate("XYZ", "has order three", ("+Y", "+X")): "C_XYZ 1",
    Gate("ROOTY", "has a name in Stim only", ("-Z", "+X")): "SQRT_Y 1",
    Gate("XCY", "has a direction", ("+XI", "+ZY", "+XX", "+XZ")): "XCY 1 0",
    Gate("ISWAP", "is in no include", ("+ZY", "+IZ", "+YZ", "+ZI"), qiskit="iswap"): "ISWAP 1 0",
    Gate("CXS", "has no name anywhere", ("+XY", "+ZI", "+IY", "+ZZ")): "CX 1 0\nS 0",
}


def check(gate, stim_text):
    from qwars_widgets.formats.qiskit.check_script import check_code
    from qwars_widgets.formats.qiskit.code import circuit_code

    move = " ".join([gate.name, *["a1", "a0"][: gate.size]])
    board, circuit = Board(2, 1).place(move), circuit_of(2, 1, move)
    tableau = stim.Circuit(stim_text).to_tableau()
    operator = Operator(tableau.to_unitary_matrix(endian="little").astype(complex))

    for letters in all_paulis(2):
        after, before = (t(stim.PauliString(letters)) for t in (tableau, tableau.inverse()))
        assert stim.PauliString(str(board.forward(letters))) == after
        assert stim.PauliString(str(board.backward(letters))) == before
        terms = run(check_code(circuit, read_fault(letters, circuit)))["terms"]
        assert terms == {str(after)[1:].replace("_", "I"): after.sign.real}

    # Overlapping conditions take OpenQASM 3.
    notes = "R b0", "R b1", "MZ c0", "MZ c1", "X d0", "Z d1", "d0 if c0 c1 is 10", "d1 if c0 is odd"
    newer = qasm3.loads(Board(2, 4).place(move, *notes).to_qasm())
    newer.data = newer.data[:1]
    older = qasm2.loads(board.to_qasm(), strict=True)
    for built in (board.to_qiskit(), run(circuit_code(circuit))["circuit"], older, newer):
        assert Operator(built).equiv(operator, atol=1e-6)
    assert stim.Circuit(board.to_stim()).to_tableau() == tableau

    by_matrix, undone = QuantumCircuit(2), QuantumCircuit(2)
    by_matrix.append(UnitaryGate(operator, check_input=False), [0, 1])
    undone.append(by_matrix.to_gate().inverse(annotated=True), [0, 1])
    assert Board.from_qiskit(board.to_qiskit()) == board
    assert Board.from_text(board.to_qasm()).gates == board.gates
    assert Board.from_qiskit(by_matrix).gates == board.gates
    assert stim.Circuit(Board.from_qiskit(undone).to_stim()).to_tableau() == tableau.inverse()
    assert Board.from_text(stim_text).gates == board.gates or gate.name == "CXS"
    with TemporaryDirectory() as folder:
        path = Path(folder, "board.toml")
        path.write_text(f'wires = 2\ncolumns = 1\ngates = ["{move}"]')
        assert Board.load(path) == board


def run(code):
    exec(code, names := {"print": lambda *_: None})
    return names


if __name__ == "__main__":
    # The table may have one of these already, under a name of its own.
    for name in [name for name, gate in GATES.items() if gate.images in {g.images for g in ROWS}]:
        del GATES[name]
    GATES.update({gate.name: gate for gate in ROWS})
    for gate, stim_text in ROWS.items():
        check(gate, stim_text)
        print(gate.name)
