"""Taking one Qiskit instruction apart into the table's gates, barriers and branches."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from qiskit import QuantumCircuit
from qiskit import circuit as qk
from qiskit.circuit import library
from qiskit.quantum_info import Clifford, Operator
from qiskit.synthesis import synth_permutation_basic

from ...engine.circuit import check_gates
from ...engine.errors import LimitError, QwarsError, quoted
from ...engine.gates import GATES, Gate, product_measurement
from ...engine.limits import MAX_GATES
from .calls import NAMED
from .conditions import bits_read
from .unitaries import Applied, Unitary, clifford_word, respell

MAX_MATRIX_WIRES = 8
MAX_CONTROLS = 4
# Qiskit takes milliseconds to control each gate.
MAX_MODIFIED_GATES = 1_000

_STANDARD = library.get_standard_gate_name_mapping()
_TABLED = {_STANDARD[name].base_class: gate for name, gate in NAMED.items()}


@dataclass(frozen=True)
class Branch:
    """An `if`. Its part's bits are those of its bodies, followed by those that it `reads`."""

    condition: Any
    reads: tuple[qk.Clbit, ...]
    bodies: tuple[Sequence["Piece"], ...]


class Piece(NamedTuple):
    """A barrier has no operation. An `inverted` measurement stores the opposite of its readout."""

    operation: Gate | Unitary | Branch | None
    wires: tuple[int, ...]
    bits: tuple[int, ...] = ()
    inverted: bool = False

    def on(self, wires: Sequence[int], bits: Sequence[int] = ()) -> "Piece":
        """The part as the circuit around it numbers wires and bits."""
        moved = tuple([wires[w] for w in self.wires]), tuple([bits[b] for b in self.bits])
        return Piece(self.operation, *moved, self.inverted)


def unitary_steps(parts: Iterable[Piece]) -> list[Applied] | None:
    """The parts without their barriers, if all of them are unitary."""
    steps: list[Applied] = []
    for operation, wires, *_ in parts:
        if isinstance(operation, Unitary) or (isinstance(operation, Gate) and operation.unitary):
            steps.append((operation, wires))
        elif operation:
            return None
    return steps


class Expander:
    """Remembers what it has taken apart. A name in `defined` stands for one definition only."""

    def __init__(self, defined: Collection[str] = ()) -> None:
        self._defined = defined
        self._seen: dict[object, tuple[Any, Sequence[Piece]]] = {}

    def instruction(self, instruction: Any, circuit: QuantumCircuit) -> list[Piece]:
        """Its parts, on the wires and bits of the circuit that holds it."""
        wires = [circuit.find_bit(qubit).index for qubit in instruction.qubits]
        clbits = instruction.clbits
        parts = self._remembered(instruction.operation, instruction.is_standard_gate())
        if isinstance(instruction.operation, qk.IfElseOp):
            clbits += bits_read(instruction.operation.condition)
        bits = [circuit.find_bit(clbit).index for clbit in clbits]
        return [part.on(wires, bits) for part in parts]

    def _circuit(self, circuit: QuantumCircuit) -> list[Piece]:
        parts: list[Piece] = []
        for instruction in circuit.data:
            parts += self.instruction(instruction, circuit)
            check_gates(len(parts))
        return parts

    def _remembered(self, operation: Any, standard: bool = False) -> Sequence[Piece]:
        # A custom gate may borrow a standard name, so the name alone proves nothing.
        key: object = id(operation)
        if standard or (isinstance(operation, qk.Gate) and operation.name in self._defined):
            if operation.is_parameterized():
                raise QwarsError("It has a parameter with no value. Assign one first.")
            key = (type(operation), operation.name, *map(float, operation.params))
        if key not in self._seen:
            # The operation is kept so that no other can take its id.
            self._seen[key] = operation, self._operation(operation, standard)
        return self._seen[key][1]

    def _operation(self, operation: Any, standard: bool) -> Sequence[Piece]:
        wires = tuple(range(operation.num_qubits))
        if standard and operation.base_class in _TABLED:
            return [Piece(_TABLED[operation.base_class], wires)]
        match operation:
            case qk.Measure():
                return [Piece(GATES["MZ"], wires, (0,))]
            case qk.Reset():
                return [Piece(GATES["R"], wires)]
            case qk.Barrier():
                return [Piece(None, wires)]
            case qk.Delay():
                return [Piece(GATES["ID"], wires)]
            case library.PauliProductMeasurement():
                return [_product(operation)]
            case qk.ControlFlowOp():
                return self._control_flow(operation, wires)
        parts = _simplest(self._contents(operation, standard), standard=standard)
        return parts or [Piece(GATES["ID"], (wire,)) for wire in wires]

    def _contents(self, operation: Any, standard: bool) -> Sequence[Piece]:
        size = operation.num_qubits
        match operation:
            case Clifford():
                return [Piece(*step) for step in clifford_word(operation)]
            case library.PermutationGate():
                return self._circuit(synth_permutation_basic(operation.pattern))
            case qk.AnnotatedOperation():
                return self._modified(operation)
        by_matrix = isinstance(operation, library.UnitaryGate) or (standard and size == 1)
        if not by_matrix and getattr(operation, "definition", None) is not None:
            return self._circuit(operation.definition)
        if not hasattr(operation, "__array__"):
            raise QwarsError(f"{quoted(operation.name)} has no definition in terms of gates.")
        _check_matrix(size)
        angles = ", ".join(f"{float(angle):.6g}" for angle in operation.params) if standard else ""
        name = f"{operation.name}({angles})" if angles else operation.name
        return [Piece(Unitary(name, operation.to_matrix()), tuple(range(size)))]

    def _control_flow(self, operation: Any, wires: tuple[int, ...]) -> Sequence[Piece]:
        match operation:
            case qk.IfElseOp():
                reads = bits_read(operation.condition)
                bodies = tuple(map(self._circuit, operation.blocks))
                bits = tuple(range(operation.num_clbits + len(reads)))
                return [Piece(Branch(operation.condition, reads, bodies), wires, bits)]
            case qk.BoxOp():
                return self._circuit(operation.body)
            case qk.ForLoopOp():
                return self._loop(*operation.params)
        raise QwarsError("The only control flow that can be followed is “if” and a plain “for”.")

    def _loop(self, values: Sequence[int], counter: Any, body: QuantumCircuit) -> list[Piece]:
        turns = len(values[: MAX_GATES + 1])
        check_gates(turns * max(1, len(body.data)))
        if counter is None or counter not in body.parameters:
            return _repeated(self._circuit(body), turns)
        parts: list[Piece] = []
        for value in values:
            parts += self._circuit(body.assign_parameters({counter: value}))
            check_gates(len(parts))
        return parts

    def _modified(self, operation: Any) -> Sequence[Piece]:
        base, modifiers = operation.base_op, list(operation.modifiers)
        while isinstance(base, qk.AnnotatedOperation):
            base, modifiers = base.base_op, [*base.modifiers, *modifiers]
        parts = self._circuit(_holding(base))
        powers = [
            -1 if isinstance(m, qk.InverseModifier) else vars(m).get("power") for m in modifiers
        ]
        tabled = all(isinstance(g, Gate) and g.unitary and g.inverse for g, *_ in parts)
        if tabled and all(power is not None and float(power).is_integer() for power in powers):
            for power in map(int, powers):
                parts = _repeated(_inverse(parts) if power < 0 else parts, abs(power))
            return parts
        # A control or a root depends on the global phase, which only Qiskit's gate still has.
        if sum(vars(modifier).get("num_ctrl_qubits", 0) for modifier in modifiers) > MAX_CONTROLS:
            raise LimitError(f"A gate has at most {MAX_CONTROLS} controls.")
        if len(parts) > MAX_MODIFIED_GATES:
            raise LimitError(f"A control or a power covers at most {MAX_MODIFIED_GATES:,} gates.")
        gate = base.to_circuit().to_gate() if isinstance(base, Clifford) else base
        for modifier, power in zip(modifiers, powers, strict=True):
            if power is None:
                controls, state = modifier.num_ctrl_qubits, modifier.ctrl_state
                gate = gate.control(controls, ctrl_state=state, annotated=False)
            elif power == -1:
                gate = gate.inverse()
            else:
                _check_matrix(gate.num_qubits)
                gate = library.UnitaryGate(Operator(gate).power(power))
        return self._circuit(_holding(gate))


def _holding(operation: Any) -> QuantumCircuit:
    circuit = QuantumCircuit(operation.num_qubits)
    circuit.append(operation, circuit.qubits, copy=False)
    return circuit


def _check_matrix(wires: int) -> None:
    if wires > MAX_MATRIX_WIRES:
        raise LimitError(f"A gate given by its matrix has at most {MAX_MATRIX_WIRES} wires.")


def _repeated(parts: list[Piece], times: int) -> list[Piece]:
    check_gates(times * max(1, len(parts)))
    return parts * times


def _inverse(parts: Sequence[Piece]) -> list[Piece]:
    """Only of gates whose inverses are in the table."""
    return [Piece(cast(Gate, part.operation).inverse, part.wires) for part in reversed(parts)]


def _product(measurement: Any) -> Piece:
    label = measurement.pauli().to_label()
    letters = label.lstrip("-")[::-1]
    wires = tuple(wire for wire, letter in enumerate(letters) if letter != "I")
    return Piece(product_measurement(letters.replace("I", "")), wires, (0,), label[0] == "-")


def _simplest(parts: Sequence[Piece], *, standard: bool) -> Sequence[Piece]:
    """A user's own gates stay as written, being where faults happen, unless there is cause."""
    steps = unitary_steps(parts)
    if not steps:
        return parts
    stray = any(isinstance(operation, Unitary) for operation, _ in steps)
    splits = any(isinstance(operation, Gate) and operation.splits for operation, _ in steps)
    wide = len({wire for _, wires in steps for wire in wires}) > 2
    if not stray and (len(steps) == 1 or len(steps) < len(parts) or (wide and not splits)):
        return parts
    word = respell(steps)
    if word is None:
        return parts
    no_longer_splits = splits and not any(gate.splits for gate, _ in word)
    if stray or no_longer_splits or len(word) <= 1 or (standard and len(word) < len(steps)):
        return [Piece(*step) for step in word]
    return parts
