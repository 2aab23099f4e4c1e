"""A board from a Qiskit circuit. Wire n is Qiskit's qubit n."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, cast

from qiskit import QuantumCircuit
from qiskit.exceptions import QiskitError

from ...engine.circuit import Circuit, check_gates
from ...engine.errors import LimitError, QwarsError, listed, quoted
from ...engine.gates import GATES, Gate
from ..columns import CircuitBuilder, ConditionError
from .conditions import Guards, ReadoutCondition, readout_condition
from .parts import Branch, Expander, Piece, unitary_steps
from .unitaries import Unitary, respell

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
    when: ReadoutCondition | None = None


def read_qiskit(source: QuantumCircuit, defined: Collection[str] = ()) -> Circuit:
    """Lay a circuit out in columns.

    Gates whose name is in `defined` are known to share a definition, as those of a file do.
    """
    builder = CircuitBuilder(source.num_qubits)
    for index, (gate, wires, when) in _items(source, defined):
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


def same_instructions(first: QuantumCircuit, second: QuantumCircuit) -> bool:
    """Whether they would put the same things on a board."""
    return [item for _, item in _items(first)] == [item for _, item in _items(second)]


def _items(source: QuantumCircuit, defined: Collection[str] = ()) -> Iterator[tuple[int, _Item]]:
    """Everything for the board, each with the index of its instruction."""
    check_gates(len(source.data) // 2)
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

    def follow(self, parts: Sequence[Piece]) -> list[_Item]:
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

    def _corrections(self, branch: Branch, part: Piece, outer: Guards) -> Iterator[_Item]:
        read = zip(reversed(branch.reads), reversed(part.bits), strict=False)
        latest = {clbit: self._latest[bit] for clbit, bit in read if bit in self._latest}
        for body, wanted in zip(branch.bodies, (True, False), strict=False):
            guards = (*outer, (branch.condition, wanted, latest))
            parts = (inner.on(part.wires, part.bits) for inner in body)
            for nested, run in groupby(parts, lambda inner: isinstance(inner.operation, Branch)):
                if not nested:
                    paulis, when = _paulis(list(run)), readout_condition(guards)
                    yield from (_Item(gate, wires, when) for gate, wires in paulis)
                    continue
                for inner in run:
                    assert isinstance(inner.operation, Branch)
                    yield from self._corrections(inner.operation, inner, guards)


def _paulis(parts: Sequence[Piece]) -> list[tuple[Gate, tuple[int, ...]]]:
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
