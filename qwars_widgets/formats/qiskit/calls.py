"""A board as a list of Qiskit's instructions, from which each kind of export is written."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from ...engine.annotations import Condition
from ...engine.circuit import Circuit
from ...engine.errors import counted, listed
from ...engine.gates import GATES
from ...engine.notation import Placement


class Call(NamedTuple):
    """An instruction by its Qiskit name, or "mpp". With `bits`, only if they spell `value`."""

    name: str
    wires: tuple[int, ...]
    readout: int | None = None
    product: str = ""
    bits: tuple[int, ...] = ()
    value: int = 0


def calls(circuit: Circuit) -> Iterator[Call]:
    """Readout n goes to bit n. MR is a measure and then a reset."""
    for placed in _in_readout_order(circuit):
        gate, _, wires = placed
        if gate.reads:
            name = "mpp" if gate.product else "measure"
            yield Call(name, wires, circuit.readouts[placed], gate.product)
        if gate in (GATES["MR"], GATES["R"]):
            yield Call("reset", wires)
        if gate.unitary:
            call = Call(gate.name.lower(), wires)
            condition = circuit.conditions.get(placed.cells[0])
            yield from _conditioned(call, condition, circuit) if condition else (call,)


def bits_of(condition: Condition, circuit: Circuit) -> tuple[int, ...]:
    return tuple(circuit.readouts[circuit.occupied[cell]] for cell in condition.readouts)


def left_out(circuit: Circuit) -> str:
    """What the board has that neither Qiskit's instructions nor OpenQASM can say, if anything."""
    notes = circuit.notes
    counts = {
        "detector": len(notes.detectors),
        "observable": len(notes.observables),
        "noise site": len(notes.noise),
        "blocked cell": len(circuit.blocked),
    }
    found = [counted(count, noun) for noun, count in counts.items() if count]
    return listed(found) if found else ""


def _conditioned(call: Call, condition: Condition, circuit: Circuit) -> Iterator[Call]:
    """A Pauli is its own inverse, so tests of equality, which every reader knows, are enough."""
    bits = bits_of(condition, circuit)
    if condition.values is None and bits:
        yield call._replace(bits=bits[:1], value=int(not condition.negated))
        yield from (call._replace(bits=(bit,), value=1) for bit in bits[1:])
        return
    if condition.negated:
        yield call
    yield from (call._replace(bits=bits, value=value) for value in sorted(condition.values or ()))


def _in_readout_order(circuit: Circuit) -> list[Placement]:
    """By column, but with measurements held back until their turn, where the wires allow it."""
    if not circuit.notes.order:
        return list(circuit.gates)
    gates, index_of = circuit.gates, {placed: n for n, placed in enumerate(circuit.gates)}
    readouts = [index_of[placed] for placed in circuit.readouts]
    needs: list[set[int]] = []
    last: dict[int, int] = {}
    for index, placed in enumerate(gates):
        needs.append({last[wire] for wire in placed.wires if wire in last})
        last.update(dict.fromkeys(placed.wires, index))
        if condition := circuit.conditions.get(placed.cells[0]):
            needs[index].update(readouts[bit] for bit in bits_of(condition, circuit))
    for earlier, later in pairwise(readouts):
        needs[later].add(earlier)
    waiting: dict[int, list[int]] = defaultdict(list)
    for index, needed in enumerate(needs):
        for earlier in needed:
            waiting[earlier].append(index)
    ordered = []
    heapify(ready := [index for index, needed in enumerate(needs) if not needed])
    while ready:
        ordered.append(gates[done := heappop(ready)])
        for index in waiting[done]:
            needs[index].remove(done)
            if not needs[index]:
                heappush(ready, index)
    return ordered if len(ordered) == len(gates) else list(gates)
