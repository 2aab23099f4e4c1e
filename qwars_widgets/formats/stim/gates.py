"""Stim's unitary gates in terms of ours. They are matched by tableau, never by name."""

from collections.abc import Iterator
from functools import cache
from itertools import count, permutations

import stim

from ...engine.gates import GATES, Gate

# Gates in order, each with the positions of its wires among those of the whole.
Word = tuple[tuple[Gate, tuple[int, ...]], ...]

# What turns each letter into +Z, and what turns it back.
TO_Z = {"X": (GATES["H"],), "Y": (GATES["SX"],), "Z": ()}
FROM_Z = {"X": (GATES["H"],), "Y": (GATES["SXDG"],), "Z": ()}

_CLIFFORDS = [gate for gate in GATES.values() if gate.unitary and not gate.splits]


def stim_name(gate: Gate) -> str:
    """What Stim calls one of our gates other than T."""
    if gate.product:
        return "MPP"
    return _stim_names()[gate] if gate.unitary else stim.gate_data(gate.name).name


@cache
def named_gate(name: str) -> Word:
    """A gate of Stim's on one or two qubits.

    >>> named_gate("SQRT_X_DAG"), named_gate("XCZ")
    (((SXDG, (0,)),), ((CX, (1, 0)),))
    """
    return _shortest(stim.Tableau.from_named_gate(name))


@cache
def product_root(letters: str, inverse: bool) -> Word:
    """Stim's SPP, the square root of a Pauli string."""
    if len(letters) <= 2:
        product = "*".join(f"{letter}{wire}" for wire, letter in enumerate(letters))
        return _shortest(stim.Circuit(f"SPP{'_DAG' * inverse} {product}").to_tableau())
    gather = [(GATES["CX"], (wire, 0)) for wire in range(1, len(letters))]
    return (
        *((gate, (wire,)) for wire, letter in enumerate(letters) for gate in TO_Z[letter]),
        *gather,
        (GATES["SDG" if inverse else "S"], (0,)),
        *reversed(gather),
        *((gate, (wire,)) for wire, letter in enumerate(letters) for gate in FROM_Z[letter]),
    )


@cache
def _stim_names() -> dict[Gate, str]:
    known = stim.gate_data().values()
    fixed = [each for each in known if each.is_unitary and not each.takes_pauli_targets]
    names = {_key(each.tableau): each.name for each in fixed}
    return {gate: names[_key(_tableau(gate))] for gate in _CLIFFORDS}


def _tableau(gate: Gate) -> stim.Tableau:
    images = [stim.PauliString(image) for image in gate.images]
    return stim.Tableau.from_conjugated_generators(xs=images[::2], zs=images[1::2])


def _key(tableau: stim.Tableau) -> str:
    return str(tableau)


def _shortest(target: stim.Tableau) -> Word:
    wires = len(target)
    if target == stim.Tableau(wires):
        return tuple((GATES["ID"], (wire,)) for wire in range(wires))
    if near := _within(wires, 1).get(_key(target)):
        return near[1]
    # Two-wire gates spread faults, so a word with fewer of them beats a shorter one.
    words = next(filter(None, (list(_halves(target, depth)) for depth in count(3))))
    return min(words, key=lambda word: (sum(gate.size - 1 for gate, _ in word), len(word)))


def _halves(target: stim.Tableau, depth: int) -> Iterator[Word]:
    """The words for a tableau that have two halves of up to that many gates."""
    known = _within(len(target), depth)
    for first, word in known.values():
        if rest := known.get(_key(first.inverse().then(target))):
            yield word + rest[1]


@cache
def _within(wires: int, depth: int) -> dict[str, tuple[stim.Tableau, Word]]:
    """Every tableau that so many of our gates can make, with a shortest way to make it."""
    if not depth:
        return {_key(stim.Tableau(wires)): (stim.Tableau(wires), ())}
    found = dict(_within(wires, depth - 1))
    edge = [(tableau, word) for tableau, word in found.values() if len(word) == depth - 1]
    for gate in _CLIFFORDS:
        step = _tableau(gate)
        for places in permutations(range(wires), gate.size):
            for tableau, word in edge:
                longer = tableau.copy()
                longer.append(step, places)
                found.setdefault(_key(longer), (longer, (*word, (gate, places))))
    return found
