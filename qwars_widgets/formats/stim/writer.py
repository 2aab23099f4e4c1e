"""A circuit as Stim's text."""

from collections import defaultdict, deque
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

import stim

from ...engine.annotations import FLIP, Site, every_pauli
from ...engine.circuit import Circuit
from ...engine.errors import QwarsError
from ...engine.notation import Cell, Placement
from .gates import in_named_gates, stim_name

# A board knows where faults can happen, but not how likely they are.
NOMINAL = 0.001
# The order of events within a column.
_GATE, _NOISE, _PROBE = range(3)


class _Event(NamedTuple):
    column: int
    stage: int
    wires: tuple[int, ...]
    what: Placement | str


def write_stim(circuit: Circuit) -> str:
    """A TICK ends each column. A readout waits for those that are numbered before it.

    >>> from qwars_widgets import Board
    >>> print(Board(wires=2, columns=2).place("SDG a0", "MZ b0", "MZ b1").to_stim())
    S_DAG 0
    TICK
    M 0 1
    """
    _check(circuit)
    # Stim fuses neighbouring lines, as a person would.
    text = str(stim.Circuit("\n".join(_Writer(circuit).lines()))) + "\n"
    if circuit.notes.noise:
        return f"# Noise marks where faults can happen. Each {NOMINAL} is nominal.\n{text}"
    return text


def _check(circuit: Circuit) -> None:
    for placed in circuit.gates:
        if placed.gate.splits:
            raise QwarsError(
                f"Stim has only Clifford gates, so it can't hold {placed}. Use OpenQASM instead."
            )
    for cell, condition in circuit.notes.conditions:
        if condition.values is not None:
            raise QwarsError(
                f"Stim can condition a gate only on a parity of readouts, and the condition on "
                f"{cell} is not one. Use OpenQASM instead."
            )


class _Writer:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self._index = {placed.cells[0]: index for placed, index in circuit.readouts.items()}
        self._noisy = {site.points[0] for site in circuit.notes.noise if site.faults == (FLIP,)}
        self._made = 0

    def lines(self) -> Iterator[str]:
        circuit, events = self._circuit, _events(self._circuit)
        if not any(circuit.wires - 1 in event.wires for event in events):
            # Stim takes the number of qubits from the highest that is named.
            yield f"QUBIT_COORDS({circuit.wires - 1}) {circuit.wires - 1}"
        moments: dict[int, list[_Event]] = defaultdict(list)
        for event, moment in zip(events, _moments(circuit, events), strict=True):
            moments[moment].append(event)
        detectors = deque(circuit.notes.detectors)
        for moment in range(-1, max(moments, default=0) + 1):
            if moment > 0:
                yield "TICK"
            for event in sorted(moments.get(moment, ()), key=self._rank):
                yield event.what if isinstance(event.what, str) else self._gate(event.what)
            while detectors and all(self._index[r] < self._made for r in detectors[0].readouts):
                yield " ".join(["DETECTOR", *self._records(detectors.popleft().readouts)])
        for index, (readouts, paulis) in enumerate(circuit.notes.observables):
            if readouts or not paulis:
                yield " ".join([f"OBSERVABLE_INCLUDE({index})", *self._records(readouts)])

    def _rank(self, event: _Event) -> tuple[int, int, str]:
        if isinstance(event.what, str):
            return event.stage, 0, ""
        return event.stage, self._circuit.readouts.get(event.what, -1), event.what.gate.name

    def _records(self, readouts: tuple[Cell, ...]) -> list[str]:
        return [f"rec[{self._index[cell] - self._made}]" for cell in readouts]

    def _gate(self, placed: Placement) -> str:
        gate, column, wires = placed
        cell, name = placed.cells[0], stim_name(gate)
        if name is None:
            parts = (
                Placement(g, column, tuple(wires[n] for n in on)) for g, on in in_named_gates(gate)
            )
            return "\n".join(map(self._gate, parts))
        if condition := self._circuit.conditions.get(cell):
            steps = [f"C{name} {rec} {cell.wire}" for rec in self._records(condition.readouts)]
            return "\n".join([*steps, f"{name} {cell.wire}"] if condition.negated else steps)
        self._made += gate.reads
        targets = _product(wires, gate.product) if gate.product else " ".join(map(str, wires))
        return f"{name}({NOMINAL}) {targets}" if cell in self._noisy else f"{name} {targets}"


def _events(circuit: Circuit) -> list[_Event]:
    events = [_Event(placed.column, _GATE, placed.wires, placed) for placed in circuit.gates]
    for site in circuit.notes.noise:
        if site.faults != (FLIP,):
            wires = tuple(point.wire for point in site.points)
            events.append(_Event(site.points[0].column, _NOISE, wires, _noise(site, wires)))
    for column, probes in circuit.probes.items():
        for index, wire, letter in probes:
            text = f"OBSERVABLE_INCLUDE({index}) {letter}{wire}"
            events.append(_Event(column, _PROBE, (wire,), text))
    return sorted(events, key=lambda event: event[:2])


def _moments(circuit: Circuit, events: list[_Event]) -> list[int]:
    """Each event's column, or a later one where the order of the readouts demands it."""
    moments = [event.column for event in events]
    if not circuit.notes.order:
        return moments
    place = {event.what: n for n, event in enumerate(events)}
    # For each event, those that it follows, and by how many columns at least.
    follows: dict[int, dict[int, int]] = {n: {} for n in range(len(events))}
    readouts = [place[placed] for placed in circuit.readouts]
    for earlier, later in pairwise(readouts):
        follows[later][earlier] = 0
    latest: dict[int, int] = {}
    for n, (_, stage, wires, _) in enumerate(events):
        for earlier in [latest[wire] for wire in wires if wire in latest]:
            follows[n][earlier] = int(stage == _GATE or stage < events[earlier].stage)
        latest.update(dict.fromkeys(wires, n))
    for cell, condition in circuit.notes.conditions:
        for readout in condition.readouts:
            follows[place[circuit.occupied[cell]]][place[circuit.occupied[readout]]] = 1
    try:
        for n in TopologicalSorter(follows).static_order():
            moments[n] = max([moments[n], *(moments[m] + gap for m, gap in follows[n].items())])
    except CycleError:
        raise QwarsError(
            "Stim numbers readouts in the order in which they are made, and this board numbers "
            "one before another that has to come first."
        ) from None
    return moments


def _noise(site: Site, wires: tuple[int, ...]) -> str:
    size, faults, targets = len(wires), site.faults, " ".join(map(str, wires))
    if size == len(faults) == 1:
        return f"{faults[0]}_ERROR({NOMINAL}) {targets}"
    if size > 2 or len(faults) == 1:
        names = ["E", *["ELSE_CORRELATED_ERROR"] * (len(faults) - 1)]
        products = (_product(wires, fault).replace("*", " ") for fault in faults)
        return "\n".join(f"{n}({NOMINAL}) {p}" for n, p in zip(names, products, strict=True))
    if faults == every_pauli(size):
        return f"DEPOLARIZE{size}({NOMINAL}) {targets}"
    chances = ", ".join(str(NOMINAL if pauli in faults else 0) for pauli in every_pauli(size))
    return f"PAULI_CHANNEL_{size}({chances}) {targets}"


def _product(wires: tuple[int, ...], letters: str) -> str:
    return "*".join(f"{p}{wire}" for wire, p in zip(wires, letters, strict=True) if p != "I")
