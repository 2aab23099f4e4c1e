"""Boards to and from Qiskit circuits. Wire n is Qiskit's qubit n."""

import warnings
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, cast

from qiskit import ClassicalRegister, QuantumCircuit
from qiskit.circuit.library import PauliProductMeasurement
from qiskit.exceptions import QiskitError
from qiskit.quantum_info import Pauli

from ...engine.circuit import Circuit
from ...engine.errors import LimitError, QwarsError, listed, quoted
from ...engine.gates import GATES, Gate
from ..columns import Builder, ConditionError
from ..toml.board_files import circuit_keys, read_circuit
from ..toml.document import FORMAT, Document
from .calls import calls, left_out
from .conditions import Guards, Reading, reading
from .parts import Branch, Expander, Part, check_gates, unitary_steps
from .unitaries import Unitary, respell

# Qiskit has no columns or detectors, so they travel in the circuit's metadata.
_LAYOUT = "qwars"
_PAULIS = [GATES[name] for name in ("ID", "X", "Y", "Z")]
_MOST_NAMED_WIRES = 6


class InstructionError(QwarsError):
    """An instruction that can't be followed: number `index` of the circuit's `data`."""

    def __init__(self, source: QuantumCircuit, index: int, cause: str) -> None:
        instruction = source.data[index]
        wires = [source.find_bit(qubit).index for qubit in instruction.qubits]
        where = f" on qubit {listed(wires)}" if 0 < len(wires) <= _MOST_NAMED_WIRES else ""
        super().__init__(
            f"Instruction {index + 1}, {quoted(instruction.name)}{where}, "
            f"can't go on a board. {cause}"
        )
        self.index, self.cause = index, cause


class _InstructionLimitError(InstructionError, LimitError):
    pass


class _Item(NamedTuple):
    """What the builder is given. A barrier has no gate."""

    gate: Gate | None
    wires: tuple[int, ...]
    when: Reading | None = None


def to_qiskit(circuit: Circuit) -> QuantumCircuit:
    """The same gates, with a classical bit for each readout. MR is a measure and then a reset."""
    bits = len(circuit.readouts)
    result = QuantumCircuit(circuit.wires, bits) if bits else QuantumCircuit(circuit.wires)
    registers: dict[tuple[int, ...], ClassicalRegister] = {}
    for call in calls(circuit):
        if call.product:
            measurement = PauliProductMeasurement(Pauli(call.product[::-1]))
            result.append(measurement, call.wires, [call.readout])
        elif call.readout is not None:
            result.measure(*call.wires, call.readout)
        elif not call.bits:
            getattr(result, call.name)(*call.wires)
        else:
            if len(call.bits) > 1 and call.bits not in registers:
                clbits = [result.clbits[bit] for bit in call.bits]
                registers[call.bits] = ClassicalRegister(name=f"syn{len(registers)}", bits=clbits)
                result.add_register(registers[call.bits])
            with result.if_test((registers.get(call.bits, call.bits[0]), call.value)):
                getattr(result, call.name)(*call.wires)
    result.metadata[_LAYOUT] = {key: value for key, value in circuit_keys(circuit).items() if value}
    return result


def from_qiskit(source: QuantumCircuit, defined: Collection[str] = ()) -> Circuit:
    """Lay a circuit out in columns, or restore the layout of one that `to_qiskit` made.

    Gates whose name is in `defined` are known to share a definition, as those of a file do.
    """
    if not isinstance(source, QuantumCircuit):
        raise QwarsError(f"A Qiskit QuantumCircuit is needed, not {type(source).__name__}.")
    builder = Builder(source.num_qubits)
    check_gates(len(source.data) // 2)
    items = list(_items(source, defined))
    if saved := _saved_layout(source):
        # The circuit may have been edited since.
        if [item for _, item in _items(to_qiskit(saved))] == [item for _, item in items]:
            return saved
        if lost := left_out(saved):
            warnings.warn(f"The circuit was edited, so its board loses {lost}.", stacklevel=3)
    for index, (gate, wires, when) in items:
        if gate is None:
            builder.barrier(None if len(wires) == source.num_qubits else wires)
        elif when:
            readouts, values, negated = when
            builder.correction(gate.name, wires[0], readouts, values, negated=negated, source=index)
        elif gate is GATES["R"]:
            builder.reset(*wires)
        else:
            builder.gate(gate, *wires)
    try:
        return builder.circuit()
    except ConditionError as error:
        raise InstructionError(source, cast(int, error.source), str(error)) from None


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


def _items(source: QuantumCircuit, defined: Collection[str] = ()) -> Iterator[tuple[int, _Item]]:
    """Everything for the board, each with the index of its instruction."""
    expander, follower = Expander(defined), _Follower()
    for index, instruction in enumerate(source.data):
        try:
            items = follower.follow(expander.instruction(instruction, source))
        except LimitError as error:
            raise _InstructionLimitError(source, index, str(error)) from None
        except QwarsError as error:
            raise InstructionError(source, index, str(error)) from None
        except RecursionError:
            raise InstructionError(source, index, "It is nested too deeply.") from None
        except (QiskitError, ArithmeticError, TypeError, ValueError) as error:
            cause = f"Qiskit can't work out what it does: {str(error).strip('.')}."
            raise InstructionError(source, index, cause) from None
        yield from ((index, item) for item in items)


class _Follower:
    """Knows which readout each classical bit holds."""

    def __init__(self) -> None:
        self._latest: dict[int, tuple[int, bool]] = {}
        self._readouts = self._items = 0

    def follow(self, parts: Sequence[Part]) -> list[_Item]:
        items: list[_Item] = []
        for part in parts:
            operation, wires, bits, inverted = part
            if isinstance(operation, Unitary):
                raise _not_clifford(operation)
            if isinstance(operation, Branch):
                items += self._corrections(operation, part, ())
                continue
            items.append(_Item(operation, wires))
            if bits:
                self._latest[bits[0]] = self._readouts, inverted
                self._readouts += 1
        self._items += sum(item.gate is not None for item in items)
        check_gates(self._items)
        return items

    def _corrections(self, branch: Branch, part: Part, outer: Guards) -> Iterator[_Item]:
        read = zip(reversed(branch.reads), reversed(part.bits), strict=False)
        latest = {clbit: self._latest[bit] for clbit, bit in read if bit in self._latest}
        for body, wanted in zip(branch.bodies, (True, False), strict=False):
            guards = (*outer, (branch.condition, wanted, latest))
            parts = (inner.on(part.wires, part.bits) for inner in body)
            for nested, run in groupby(parts, lambda inner: isinstance(inner.operation, Branch)):
                if not nested:
                    paulis, when = _paulis(list(run)), reading(guards)
                    yield from (_Item(gate, wires, when) for gate, wires in paulis)
                    continue
                for inner in run:
                    assert isinstance(inner.operation, Branch)
                    yield from self._corrections(inner.operation, inner, guards)


def _paulis(parts: Sequence[Part]) -> list[tuple[Gate, tuple[int, ...]]]:
    steps = unitary_steps(parts)
    if steps and any(operation not in _PAULIS for operation, _ in steps):
        word = respell(steps)
        steps = None if word is None else list(word)
    if steps is None or any(operation not in _PAULIS for operation, _ in steps):
        raise QwarsError("Only X, Y and Z can be followed under a condition.")
    return [(gate, wires) for gate, wires in steps if isinstance(gate, Gate) and gate.name != "ID"]


def _not_clifford(stray: Unitary) -> QwarsError:
    return QwarsError(
        f"It needs {quoted(stray.name)}, which is not made of Clifford and T gates: "
        "a board can follow rotations by multiples of π/4 only."
    )
