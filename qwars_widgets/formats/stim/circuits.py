"""Reading Stim's circuits. Importing this module loads Stim."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

import stim

from ...engine.annotations import every_pauli
from ...engine.circuit import Circuit
from ...engine.errors import QwarsError
from ...engine.gates import GATES, Gate, phase, product_measurement
from ...engine.pauli import LETTERS
from ..columns import CircuitBuilder
from ..files import FileError
from ..spelling import Word
from .gates import FROM_Z, TO_Z, named_gate, product_root
from .lines import StimProgram

_Group = Sequence[stim.GateTarget]

_DATA = stim.gate_data()
# For each gate that a readout can control: the Pauli on a qubit that is first, and on a second.
_CORRECTIONS = {"CX": " X", "CY": " Y", "CZ": "ZZ", "XCZ": "X ", "YCZ": "Y "}
_WITHOUT_EFFECT = ("I_ERROR", "II_ERROR")
_HERALDED = "Heralded noise can't be followed: its herald is a readout of no qubit."
_REFUSED = {
    "MPAD": "MPAD makes a readout of no qubit, which has no place on a board.",
    "HERALDED_ERASE": _HERALDED,
    "HERALDED_PAULI_CHANNEL_1": _HERALDED,
}


def read_stim(name: str, text: str) -> Circuit:
    """Tags are not kept, and loops are unrolled.

    >>> [str(placed) for placed in read_stim("bell.stim", "RX 0\\nCNOT 0 1\\nM 1").gates]
    ['R a0', 'H b0', 'CX c0 c1', 'MZ d1']
    """
    program = StimProgram(name, text)
    reader = _Reader(CircuitBuilder(program.wires))
    for line, instruction, turn in program:
        reader.builder.turn = turn
        try:
            reader.read(instruction)
        except QwarsError as refusal:
            raise program.error(line, str(refusal)) from None
    last = program.wires - 1
    if reader.builder.coordinates == {last: (last,)}:  # how an export names an idle last wire
        reader.builder.coordinates.clear()
    try:
        return reader.builder.circuit()
    except QwarsError as refusal:
        raise FileError(name, None, str(refusal)) from None


class _Reader:
    def __init__(self, builder: CircuitBuilder) -> None:
        self.builder = builder
        self._unspent = 1.0  # the chance that no error of this chain of correlated ones happened
        self._shift: tuple[float, ...] = ()

    def read(self, instruction: stim.CircuitInstruction) -> None:
        name, args = instruction.name, instruction.gate_args_copy()
        data = _DATA[name]
        if name in _REFUSED:
            raise QwarsError(_REFUSED[name])
        if data.is_unitary:
            for group in instruction.target_groups():
                self._unitary(name, group)
        elif data.produces_measurements or data.is_reset:
            for group in instruction.target_groups():
                if data.is_single_qubit_gate:
                    self._collapse(data, group[0])
                else:
                    self._measure_product(name, group)
                if any(args):
                    self.builder.noisy_readout(self.builder.readouts - 1, args[0])
        elif name == "TICK":
            self.builder.tick()
        elif name == "SHIFT_COORDS":
            self._shift = tuple(map(sum, zip_longest(self._shift, args, fillvalue=0.0)))
        elif name == "QUBIT_COORDS":
            wires = [target.value for target in instruction.targets_copy()] if args else []
            self.builder.coordinates.update(dict.fromkeys(wires, self._shifted(args)))
        elif name == "DETECTOR":
            self.builder.detector(self._readouts(instruction.targets_copy()), self._shifted(args))
        elif name == "OBSERVABLE_INCLUDE":
            targets = instruction.targets_copy()
            paulis = [(t.value, t.pauli_type) for t in targets if t.pauli_type != "I"]
            self.builder.observable(int(args[0]), self._readouts(targets), paulis)
        elif name in ("E", "ELSE_CORRELATED_ERROR"):
            self._correlated(name, args[0], instruction.targets_copy())
        elif name not in _WITHOUT_EFFECT and (faults := _channel(name, args)):
            probabilities = tuple(filter(None, args))
            for group in instruction.target_groups():
                self.builder.noise([target.value for target in group], faults, probabilities)

    def _shifted(self, coordinates: Sequence[float]) -> tuple[float, ...]:
        pairs = zip_longest(coordinates, self._shift[: len(coordinates)], fillvalue=0.0)
        return tuple(map(sum, pairs))

    def _readouts(self, targets: _Group) -> list[int]:
        made = self.builder.readouts
        back = [-target.value for target in targets if target.is_measurement_record_target]
        for steps in back:
            if not 0 < steps <= made:
                so_far = f"{made:,} so far, and the latest is rec[-1]" if made else "none so far"
                raise QwarsError(f"rec[-{steps}] names no readout: the circuit has made {so_far}.")
        return [made - steps for steps in back]

    def _place(self, word: Word, wires: Sequence[int]) -> None:
        for gate, places in word:
            self.builder.gate(gate, *[wires[place] for place in places])

    def _each(self, gates: Iterable[Gate], wire: int) -> None:
        for gate in gates:
            self.builder.gate(gate, wire)

    def _unitary(self, name: str, group: _Group) -> None:
        if name in ("SPP", "SPP_DAG"):
            wires, letters, negative = _hermitian(group)
            if wires:
                self._place(product_root(letters, negative != (name == "SPP_DAG")), wires)
        elif all(target.is_qubit_target for target in group):
            self._place(named_gate(name), [target.value for target in group])
        elif any(target.is_sweep_bit_target for target in group):
            raise QwarsError("A sweep bit is set outside the circuit, so it can't be followed.")
        else:
            readouts = self._readouts(group)
            for target, pauli in zip(group, _CORRECTIONS[name], strict=True):
                if target.is_qubit_target and pauli != " ":
                    self.builder.correction(pauli, target.value, readouts)
                elif not target.is_qubit_target and pauli in "XY":
                    raise QwarsError("A readout can control a gate, but can't be its target.")

    def _collapse(self, data: stim.GateData, target: stim.GateTarget) -> None:
        """A measurement or a reset of one qubit, in any basis."""
        wire, basis = target.value, data.name[-1] if data.name[-1] in "XY" else "Z"
        invert = [GATES["X"]] if target.is_inverted_result_target else []
        if not data.produces_measurements:
            self.builder.reset(wire)
        elif data.is_reset:
            self._each([*TO_Z[basis], *invert, GATES["MR"]], wire)
        else:
            self._each([*TO_Z[basis], *invert, GATES["MZ"], *invert], wire)
        self._each(FROM_Z[basis], wire)

    def _measure_product(self, name: str, group: _Group) -> None:
        wires, letters, negative = _hermitian(group, "" if name == "MPP" else name[-1])
        if not wires:
            raise QwarsError("One of its products cancels out, so it measures no qubit.")
        invert = [GATES["Z" if letters[0] == "X" else "X"]] if negative else []
        self._each(invert, wires[0])
        self.builder.gate(product_measurement(letters), *wires)
        self._each(invert, wires[0])

    def _correlated(self, name: str, probability: float, targets: _Group) -> None:
        """Each error of a chain becomes a place of its own, with its overall chance."""
        unspent = 1.0 if name == "E" else self._unspent
        self._unspent = unspent * (1 - probability)
        wires, letters, _ = _product([target for target in targets if not target.is_combiner])
        if wires and probability * unspent:
            self.builder.noise(wires, (letters,), (probability * unspent,))


def _channel(name: str, args: Sequence[float]) -> tuple[str, ...]:
    """The Paulis that a noise instruction can apply."""
    paulis = every_pauli(1 + _DATA[name].is_two_qubit_gate)
    if name.startswith("PAULI_CHANNEL"):
        possible = tuple(pauli for pauli, chance in zip(paulis, args, strict=True) if chance)
        return paulis if possible == paulis else possible
    if name.startswith("DEPOLARIZE"):
        return paulis if args[0] else ()
    if name in ("X_ERROR", "Y_ERROR", "Z_ERROR"):
        return (name[0],) if args[0] else ()
    raise QwarsError(f"Quantum Wars doesn't know what {name} does.")


def _product(group: _Group, basis: str = "") -> tuple[list[int], str, complex]:
    """Multiply targets out into wires, a letter for each, and a phase."""
    codes: dict[int, int] = {}
    factor = complex(1)
    for target in group:
        before, code = codes.get(target.value, 0), LETTERS.index(basis or target.pauli_type)
        factor *= phase(before, code) * (-1 if target.is_inverted_result_target else 1)
        codes[target.value] = before ^ code
    wires = [wire for wire, code in codes.items() if code]
    return wires, "".join(LETTERS[codes[wire]] for wire in wires), factor


def _hermitian(group: _Group, basis: str = "") -> tuple[list[int], str, bool]:
    wires, letters, factor = _product(group, basis)
    if factor.imag:
        raise QwarsError("One of its products is not Hermitian, as X0*Z0 = −iY0 is not.")
    return wires, letters, factor.real < 0
