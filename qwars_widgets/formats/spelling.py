"""Spelling a Clifford gate in others, up to its global phase, where it has no name of its own."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import count, permutations

from ..engine.errors import QwarsError
from ..engine.gates import GATES, Gate, Image

# Gates in order, each with the positions of its wires among those of the whole.
Word = tuple[tuple[Gate, tuple[int, ...]], ...]
# A Clifford permutes the signed Paulis. Each is numbered twice its code, plus 1 for a minus.
_Permutation = tuple[int, ...]


@cache
def spell(target: Gate, alphabet: tuple[Gate, ...]) -> Word:
    """A short equal of a Clifford gate on one or two wires. The alphabet has H, S and CX.

    >>> spell(GATES["CZ"], (GATES["H"], GATES["S"], GATES["CX"]))
    ((H, (0,)), (CX, (1, 0)), (H, (0,)))
    """
    if target.splits:
        raise QwarsError(f"{target} is not Clifford, so it can be exported only by a name.")
    wires = target.size
    goal = _permutation(target, tuple(range(wires)), wires)
    if goal in _within(alphabet, wires, 0):
        return tuple((GATES["ID"], (wire,)) for wire in range(wires))
    if word := _within(alphabet, wires, 1).get(goal):
        return word
    tries = (list(_halves(goal, _within(alphabet, wires, depth))) for depth in count(3))
    words = next(filter(None, tries))
    # Two-wire gates spread faults, so a word with fewer of them beats a shorter one.
    return min(words, key=lambda word: (sum(gate.size - 1 for gate, _ in word), len(word)))


def _halves(goal: _Permutation, known: dict[_Permutation, Word]) -> Iterator[Word]:
    """The words for a goal that are two known ones, end to end."""
    for first, word in known.items():
        rest = tuple(end for _, end in sorted(zip(first, goal, strict=True)))
        if rest in known:
            yield word + known[rest]


@cache
def _within(alphabet: tuple[Gate, ...], wires: int, depth: int) -> dict[_Permutation, Word]:
    """Every Clifford that so many gates can make, with a shortest way to make it."""
    if not depth:
        return {tuple(range(2 * 4**wires)): ()}
    found = dict(_within(alphabet, wires, depth - 1))
    edge = [(start, word) for start, word in found.items() if len(word) == depth - 1]
    for gate in (gate for gate in alphabet if not gate.splits):
        for places in permutations(range(wires), gate.size):
            step = _permutation(gate, places, wires)
            for start, word in edge:
                found.setdefault(tuple([step[pauli] for pauli in start]), (*word, (gate, places)))
    return found


def _permutation(gate: Gate, places: tuple[int, ...], wires: int) -> _Permutation:
    ends: list[int] = []
    for pauli in range(4**wires):
        ((sign, after),) = image_on(gate.forward, pauli, places)
        end = 2 * after + (sign < 0)
        ends += [end, end ^ 1]
    return tuple(ends)


def image_on(
    forward: Sequence[Image] | Mapping[int, Image], pauli: int, wires: tuple[int, ...]
) -> Iterator[tuple[float, int]]:
    """What a gate on some wires makes of a Pauli's code, which has two bits for every wire."""
    before = sum((pauli >> 2 * wire & 3) << 2 * n for n, wire in enumerate(wires))
    for factor, after in forward[before] if before else ((1.0, 0),):
        change = sum(((before ^ after) >> 2 * n & 3) << 2 * wire for n, wire in enumerate(wires))
        yield factor, pauli ^ change
