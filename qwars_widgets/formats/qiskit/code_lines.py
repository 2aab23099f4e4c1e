"""Instructions as short lines of Python, with one call for each layer of like gates."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from textwrap import TextWrapper

from .calls import Call

_WIDTH = 88
_WRAPPER = TextWrapper(_WIDTH, " " * 4, " " * 5, break_long_words=False)
# Stands for the classical bits among an instruction's wires, to keep readouts in their order.
_BITS = -1


def layers(calls: Iterable[Call]) -> list[list[Call]]:
    """Each instruction joins the first layer of its kind that comes after all it depends on."""
    found: list[list[Call]] = []
    of_kind: dict[str, list[int]] = defaultdict(list)
    latest: dict[int, int] = {}
    for call in calls:
        classical = call.readout is not None or bool(call.bits)
        wires = (*call.wires, _BITS) if classical else call.wires
        candidates = [] if call.bits or call.product else of_kind[call.name]
        position = bisect_left(candidates, max(latest.get(wire, 0) for wire in wires))
        if position == len(candidates):
            candidates.append(len(found))
            found.append([])
        found[candidates[position]].append(call)
        latest.update(dict.fromkeys(wires, candidates[position]))
    return found


def layer_line(target: str, layer: Sequence[Call]) -> str:
    """Qiskit pairs up lists of qubits, and applies the gates in that order."""
    rows = [call.wires if call.readout is None else (*call.wires, call.readout) for call in layer]
    arguments = rows[0] if len(rows) == 1 else map(list, zip(*rows, strict=True))
    return call_line(f"{target}.{layer[0].name}", *map(str, arguments))


def call_line(function: str, *arguments: str) -> str:
    line = f"{function}({', '.join(arguments)})"
    if len(line) <= _WIDTH:
        return line
    lines = (part for argument in arguments for part in _WRAPPER.wrap(f"{argument},"))
    return "\n".join([f"{function}(", *lines, ")"])
