"""A board from a Qiskit circuit. Wire n is Qiskit's qubit n."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from qiskit import QuantumCircuit
from qiskit.exceptions import QiskitError

from ...engine.circuit import Circuit, check_gates
from ...engine.errors import LimitError, QwarsError, listed, quoted
from ...engine.gates import GATES, Gate
from ..columns import CircuitBuilder
from .conditions import Guards, ReadoutCondition, readout_condition
from .parts import Branch, Expander, Piece, unitary_steps
from .unitaries import Unitary, respell

_PAULIS = [GATES[name] for name in ("ID", "X", "Y", "Z")]
_MOST_NAMED_WIRES = 6
# Says where a refusal arose, given the index of its instruction in the circuit's `data`.
Locator = Callable[[int, QwarsError], QwarsError]


class _Item(NamedTuple):
    """What the builder is given. A barrier has no gate."""

    gate: Gate | None
    wires: tuple[int, ...]
    when: ReadoutCondition | None = None


def read_qiskit(
    source: QuantumCircuit, defined: Collection[str] = (), locate: Locator | None = None
) -> Circuit:
    """Lay a circuit out in columns.

    Gates whose name is in `defined` are known to share a definition, as those of a file do.
    """
    builder = CircuitBuilder(source.num_qubits)
    locate = locate or partial(_at_instruction, source)
    for index, (gate, wires, when) in _items(source, locate, defined):
        if gate is None:
            builder.barrier(None if len(wires) == source.num_qubits else wires)
        elif when:
            builder.correction(gate.name, wires[0], *when, locate=partial(locate, index))
        elif gate is GATES["R"]:
            builder.reset(*wires)
        else:
            builder.gate(gate, *wires)
    return builder.circuit()


def same_instructions(first: QuantumCircuit, second: QuantumCircuit) -> bool:
    """Whether they would put the same things on a board."""
    one, other = (
        [item for _, item in _items(source, partial(_at_instruction, source))]
        for source in (first, second)
    )
    return one == other


def _at_instruction(source: QuantumCircuit, index: int, cause: QwarsError) -> QwarsError:
    instruction = source.data[index]
    wires = [source.find_bit(qubit).index for qubit in instruction.qubits]
    where = f" on qubit {listed(wires)}" if 0 < len(wires) <= _MOST_NAMED_WIRES else ""
    kind = LimitError if isinstance(cause, LimitError) else QwarsError
    return kind(
        f"Instruction {index + 1}, {quoted(instruction.name)}{where}, can't go on a board. {cause}"
    )


def _items(
    source: QuantumCircuit, locate: Locator, defined: Collection[str] = ()
) -> Iterator[tuple[int, _Item]]:
    """Everything for the board, each with the index of its instruction."""
    check_gates(len(source.data) // 2)
    expander, follower = Expander(defined), _Follower()
    for index, instruction in enumerate(source.data):
        try:
            items = follower.follow(expander.instruction(instruction, source))
        except QwarsError as error:
            raise locate(index, error) from None
        except RecursionError:
            raise locate(index, QwarsError("It is nested too deeply.")) from None
        except (QiskitError, ArithmeticError, TypeError, ValueError) as error:
            cause = f"Qiskit can't work out what it does: {str(error).strip('.')}."
            raise locate(index, QwarsError(cause)) from None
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
