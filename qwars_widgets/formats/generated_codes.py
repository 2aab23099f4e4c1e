"""Memory experiments in the Z basis, numbered and scheduled as Stim's generated circuits are.

Links hold large ones by name alone, so what a name makes must never change.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ..engine.circuit import Circuit
from ..engine.errors import LimitError, quoted
from ..engine.gates import GATES
from .columns import CircuitBuilder

MAX_DISTANCE = {"repetition": 29, "surface": 15}
MAX_ROUNDS = 30

_Place = tuple[int, ...]
# An ancilla's last two gates lie across the logical operator that its hook error could shorten.
_CORNERS = {"X": ((1, 1), (-1, 1), (1, -1), (-1, -1)), "Z": ((1, 1), (1, -1), (-1, 1), (-1, -1))}


class _Check(NamedTuple):
    place: _Place
    ancilla: int
    basis: str
    partners: tuple[int | None, ...]  # its data qubit in each layer of CX


def repetition_code(distance: int, rounds: int) -> Circuit:
    """Without noise.

    >>> [str(placed) for placed in repetition_code(2, 1).gates][3:]
    ['CX b0 b1', 'CX c2 c1', 'MZ d0', 'MR d1', 'MZ d2']
    """
    return generated_code("repetition", distance, rounds)


def surface_code(distance: int, rounds: int) -> Circuit:
    """The rotated one, without noise."""
    return generated_code("surface", distance, rounds)


@lru_cache(maxsize=4)
def _generated(kind: str, distance: int, rounds: int) -> Circuit:
    data, checks = _line(distance) if kind == "repetition" else _square(distance)
    logical = [max(data)] if kind == "repetition" else [w for w in data if data[w][1] == 1]
    circuit = _memory(data, checks, logical, rounds)
    recipe = (f"{kind} code {distance} rounds {rounds}",)
    return replace(circuit, notes=replace(circuit.notes, recipe=recipe))


def generated_code(kind: str, distance: int, rounds: int | None) -> Circuit:
    """With as many rounds as its distance, unless they are given."""
    rounds = distance if rounds is None else rounds
    limits = (
        ("distance", distance, 2, MAX_DISTANCE[kind]),
        ("number of rounds", rounds, 1, MAX_ROUNDS),
    )
    for what, value, least, most in limits:
        if type(value) is not int or not least <= value <= most:
            raise LimitError(
                f"A {kind} code's {what} is a whole number from {least} to {most}, "
                f"not {quoted(value)}."
            )
    return _generated(kind, distance, rounds)


def _line(distance: int) -> tuple[dict[int, _Place], list[_Check]]:
    size = 2 * distance - 1
    checks = [_Check((wire,), wire, "Z", (wire - 1, wire + 1)) for wire in range(1, size, 2)]
    return {wire: (wire,) for wire in range(0, size, 2)}, checks


def _square(distance: int) -> tuple[dict[int, _Place], list[_Check]]:
    """Data qubits stand at odd coordinates, and ancillas at even ones."""
    edge = 2 * distance

    def wire(x: int, y: int) -> int:
        return x + y // 2 * (edge + 1)

    data = {(x, y): wire(x, y) for y, x in product(range(1, edge, 2), repeat=2)}
    checks = []
    for y, x in product(range(0, edge + 1, 2), repeat=2):
        basis = "X" if (x + y) % 4 else "Z"
        if 0 < (x if basis == "X" else y) < edge:
            partners = tuple(data.get((x + dx, y + dy)) for dx, dy in _CORNERS[basis])
            checks.append(_Check((x, y), wire(x, y), basis, partners))
    return {number: place for place, number in data.items()}, checks


def _memory(
    data: dict[int, _Place], checks: list[_Check], logical: list[int], rounds: int
) -> Circuit:
    places = data | {check.ancilla: check.place for check in checks}
    builder = CircuitBuilder(max(places) + 1)
    builder.coordinates = {wire: tuple(map(float, place)) for wire, place in places.items()}
    for wire in places:
        builder.reset(wire)

    def measured(name: str, wires: list[int]) -> dict[int, int]:
        for wire in wires:
            builder.gate(GATES[name], wire)
        return {wire: index for index, wire in enumerate(wires, builder.readouts - len(wires))}

    def detector(check: _Check, time: int, readouts: list[int]) -> None:
        builder.detector(readouts, (*builder.coordinates[check.ancilla], float(time)))

    # At the start and the end, only the Z checks have a known value.
    known = sorted(check for check in checks if check.basis == "Z")
    latest: dict[int, int] = {}
    for time in range(rounds):
        _entangle(builder, checks)
        before, latest = latest, measured("MR", [check.ancilla for check in checks])
        for check in checks if before else known:
            detector(check, time, [each[check.ancilla] for each in (before, latest) if each])
    final = measured("MZ", list(data))
    for check in known:
        around = [final[wire] for wire in check.partners if wire is not None]
        detector(check, rounds, [latest[check.ancilla], *around])
    builder.observable(0, [final[wire] for wire in logical])
    return builder.circuit()


def _entangle(builder: CircuitBuilder, checks: list[_Check]) -> None:
    """A round's gates, up to the layer that measures the ancillas."""
    turned = [(check.ancilla,) for check in checks if check.basis == "X"]
    layers: list[tuple[str, list[tuple[int, ...]]]] = [("H", list(turned))]
    for step in range(len(checks[0].partners)):
        pairs: list[tuple[int, ...]] = [
            (ancilla, partner) if basis == "X" else (partner, ancilla)
            for _, ancilla, basis, partners in sorted(checks, key=lambda c: (c.basis, c.place))
            if (partner := partners[step]) is not None
        ]
        layers.append(("CX", pairs))
    builder.tick()
    for name, targets in [*layers, layers[0]]:
        for wires in targets:
            builder.gate(GATES[name], *wires)
        if targets:
            builder.tick()
