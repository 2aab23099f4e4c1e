"""Boards to and from Qiskit circuits. Wire n is Qiskit's qubit n."""

from collections.abc import Iterator
from typing import Any

from qiskit import QuantumCircuit
from qiskit.circuit import Barrier, Measure, Reset

from ..engine.circuit import Circuit
from ..engine.errors import LimitError, QwarsError, listed, quoted
from ..engine.gates import GATES, Gate
from ..engine.limits import MAX_GATES
from ..engine.notation import Cell, Placement, on_cells, read_cell, read_placement

_UNITARY = {name.lower(): gate for name, gate in GATES.items() if not gate.removes}
# Qiskit has no columns, so the layout travels in the circuit's metadata.
_LAYOUT = "qwars"


def to_qiskit(circuit: Circuit) -> QuantumCircuit:
    """The same gates, with a classical bit for each readout. MR is a measure and then a reset."""
    readouts = circuit.readouts
    result = (
        QuantumCircuit(circuit.wires, len(readouts)) if readouts else QuantumCircuit(circuit.wires)
    )
    for placed in circuit.gates:
        gate, _, wires = placed
        if gate.reads:
            result.measure(wires[0], readouts[placed])
        if gate in (GATES["MR"], GATES["R"]):
            result.reset(wires[0])
        if not gate.removes:
            getattr(result, gate.name.lower())(*wires)
    result.metadata[_LAYOUT] = {
        "columns": circuit.columns,
        "gates": [str(placed) for placed in circuit.gates],
        "blocked": [str(cell) for cell in sorted(circuit.blocked)],
    }
    return result


def from_qiskit(source: QuantumCircuit) -> Circuit:
    """Lay a circuit out in columns, or restore the layout of one that `to_qiskit` made."""
    if not isinstance(source, QuantumCircuit):
        raise QwarsError(f"A Qiskit QuantumCircuit is needed, not {type(source).__name__}.")
    empty = Circuit(source.num_qubits, 1)
    if len(source.data) > 2 * MAX_GATES:
        raise LimitError(f"A circuit holds at most {MAX_GATES:,} gates.")
    if restored := _restore_layout(source):
        return restored
    placements = _pack(_instructions(source), empty.wires)
    columns = max((placed.column for placed in placements), default=0) + 1
    return Circuit(empty.wires, columns).place(*placements)


def _restore_layout(source: QuantumCircuit) -> Circuit | None:
    try:
        layout = source.metadata[_LAYOUT]
        circuit = Circuit(source.num_qubits, layout["columns"])
        circuit = circuit.block(map(read_cell, layout["blocked"]))
        circuit = circuit.place(*map(read_placement, layout["gates"]))
    except (KeyError, TypeError, QwarsError):
        return None
    # The circuit may have been edited since.
    return (
        circuit if list(_instructions(to_qiskit(circuit))) == list(_instructions(source)) else None
    )


def _instructions(source: QuantumCircuit) -> Iterator[tuple[Gate | None, list[int]]]:
    """Each instruction's gate and wires. A barrier has no gate."""
    wire_of = {qubit: wire for wire, qubit in enumerate(source.qubits)}
    for index, instruction in enumerate(source.data):
        wires = [wire_of[qubit] for qubit in instruction.qubits]
        yield _gate_of(instruction, index, wires), wires


def _gate_of(instruction: Any, index: int, wires: list[int]) -> Gate | None:
    # A custom gate may borrow a standard name, so the name alone proves nothing.
    if instruction.is_standard_gate() and instruction.name in _UNITARY:
        return _UNITARY[instruction.name]
    for kind, gate in ((Measure, GATES["MZ"]), (Reset, GATES["R"]), (Barrier, None)):
        if isinstance(instruction.operation, kind):
            return gate
    raise QwarsError(
        f"Instruction {index + 1}, {quoted(instruction.name)} on qubit {listed(wires)}, "
        "can't go on a board. Boards take Qiskit's own "
        f"{listed([*_UNITARY, 'measure', 'reset', 'barrier'])}."
    )


def _pack(instructions: Iterator[tuple[Gate | None, list[int]]], wires: int) -> list[Placement]:
    """Put each gate as far left as it goes, keeping measurements in their order."""
    placements: list[Placement] = []
    next_free = [0] * wires
    just_measured: dict[int, int] = {}
    last_readout = Cell(0, -1)
    for gate, targets in instructions:
        column = max((next_free[wire] for wire in targets), default=0)
        measurements = [just_measured.pop(wire) for wire in targets if wire in just_measured]
        if gate is GATES["R"] and measurements:
            placements[measurements[0]] = placements[measurements[0]]._replace(gate=GATES["MR"])
            continue
        if gate and gate.reads:
            column = max(column, last_readout.column + (targets[0] <= last_readout.wire))
            last_readout = Cell(column, targets[0])
            just_measured[targets[0]] = len(placements)
        if gate:
            placements.append(on_cells(gate, *(Cell(column, wire) for wire in targets)))
        for wire in targets:
            next_free[wire] = column + (gate is not None)
    return placements
