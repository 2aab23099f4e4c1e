"""Boards to Qiskit and back. Qiskit has no columns or detectors, so they travel as metadata."""

import warnings

from qiskit import QuantumCircuit

from ..engine.circuit import Circuit
from ..engine.errors import QwarsError
from .qiskit.calls import left_out
from .qiskit.reader import read_qiskit, same_instructions
from .qiskit.writer import write_qiskit
from .toml.board_files import circuit_keys, read_circuit
from .toml.document import FORMAT, Document

_LAYOUT = "qwars"


def to_qiskit(circuit: Circuit) -> QuantumCircuit:
    result = write_qiskit(circuit)
    result.metadata[_LAYOUT] = {key: value for key, value in circuit_keys(circuit).items() if value}
    return result


def from_qiskit(source: QuantumCircuit) -> Circuit:
    """Restore the layout of a circuit that `to_qiskit` made, and lay any other out afresh."""
    if not isinstance(source, QuantumCircuit):
        raise QwarsError(f"A Qiskit QuantumCircuit is needed, not {type(source).__name__}.")
    if saved := _saved_layout(source):
        # The circuit may have been edited since.
        if same_instructions(source, write_qiskit(saved)):
            return saved
        if lost := left_out(saved):
            warnings.warn(f"The circuit was edited, so its board loses {lost}.", stacklevel=3)
    return read_qiskit(source)


def _saved_layout(source: QuantumCircuit) -> Circuit | None:
    keys = source.metadata.get(_LAYOUT)
    if not isinstance(keys, dict) or "circuit" in keys:
        return None
    document = Document("metadata", f"format = {FORMAT}".encode())
    document.data.update(keys, wires=source.num_qubits)
    try:
        return read_circuit(document)
    except QwarsError:
        return None
