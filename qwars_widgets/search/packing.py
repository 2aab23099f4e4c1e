"""A game as the flat arrays that compiled code reads.

An army is 12 bits: bit w is an X on wire w, and bit 6 + w a Z. Without signs every gate is linear
on those bits, and the same in both directions. So a column is two tables of 64 entries, for the X
bits and for the Z bits, and placing a gate XORs that gate's own tables into them.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.gates import Gate
from ..engine.notation import Placement
from ..engine.pauli import LETTERS
from ..game.hand import Hand
from ..game.placing import placements
from ..game.state import Game

MAX_WIRES = 6
MAX_FREE_CELLS = 62
UNLIMITED = 1_000

Ints = NDArray[np.int64]
Tables = NDArray[np.int16]


class Packed(NamedTuple):
    columns: Tables  # by column: what each set of X bits, then of Z bits, becomes
    changes: Tables  # by move: what it XORs into its column
    cells: Ints  # by move: its cells, as bits
    column_of: Ints  # by move
    kind_of: Ints  # by move: its gate's index in `hands`
    hands: Ints  # by side and kind
    movers: Ints  # by the number of moves from now, modulo 4
    armies: Ints  # by side


def can_pack(game: Game) -> bool:
    """Whether the rest of the game is one crossing of Clifford gates and M, on a narrow board."""
    return (
        not game.choosing
        and all(variant.only_before_play for variant in game.setup.variants)
        and game.circuit.wires <= MAX_WIRES
        and len(game.circuit.free) <= MAX_FREE_CELLS
    )


def pack(game: Game) -> tuple[Packed, list[Placement]]:
    """The arrays, and the gate that each move's index stands for."""
    circuit, rules = game.circuit, game.setup.rules
    kinds = list(dict.fromkeys(gate for hand in game.hands for gate in hand.playable))
    moves = list(placements(circuit, Hand(tuple((gate, None) for gate in kinds)), rules))
    bit_of = {cell: 1 << index for index, cell in enumerate(circuit.free)}
    identity = np.concatenate([np.arange(64), np.arange(64) << MAX_WIRES]).astype(np.int16)
    columns = np.tile(identity, (circuit.columns, 1))
    for placed in circuit.gates:
        columns[placed.column] ^= _change(placed.gate, placed.wires)
    counts = [[hand.total(gate) for gate in kinds] for hand in game.hands]

    def ints(values: object) -> Ints:
        return np.array(values, dtype=np.int64)

    packed = Packed(
        columns=columns,
        changes=np.array([_change(p.gate, p.wires) for p in moves], np.int16).reshape(-1, 128),
        cells=ints([sum(bit_of[cell] for cell in p.cells) for p in moves]),
        column_of=ints([p.column for p in moves]),
        kind_of=ints([kinds.index(p.gate) for p in moves]),
        hands=ints([[UNLIMITED if n >= len(bit_of) else n for n in held] for held in counts]),
        movers=ints([rules.mover(game.turn + ahead, game.starter) for ahead in range(4)]),
        armies=ints(
            [sum(_bits(LETTERS.index(c), w) for w, c in enumerate(a)) for a in game.armies]
        ),
    )
    return packed, moves


def _bits(code: int, wire: int) -> int:
    return (code & 1) << wire | (code >> 1 & 1) << MAX_WIRES + wire


@cache
def _change(gate: Gate, wires: tuple[int, ...]) -> Tables:
    table = np.zeros((2, 64), np.int16)
    for end, wire in enumerate(wires):
        for half, soldier in enumerate((1, 2)):
            code = soldier << 2 * end
            ((_, image),) = gate.forward[code]
            moved = sum(_bits((code ^ image) >> 2 * i, w) for i, w in enumerate(wires))
            table[half, np.arange(64) >> wire & 1 == 1] ^= np.int16(moved)
    return table.reshape(128)
