"""Exact search through the compiled kernel."""

from math import ceil, log2

import numpy as np

from ..game.moves import PASS, Move
from ..game.state import Game
from . import kernel
from .budget import Budget
from .packing import UNLIMITED, pack

_POSITIONS_AT_A_TIME = 200_000
_BUCKET_BYTES = 32


class TunedSearch:
    """The same questions as `GeneralSearch`, for games that `can_pack` accepts."""

    def __init__(self, game: Game, memory_mb: float, techniques: int = ~0) -> None:
        lists, self._moves = pack(game)
        self._packed = lists.as_arrays()
        self._free, self._techniques = len(game.circuit.free), techniques
        packed, random = self._packed, np.random.default_rng(0)

        def random_keys(*shape: int) -> np.ndarray:
            return random.integers(-(2**63), 2**63, shape)

        # Who placed a gate matters only if their hand has a limit on it.
        spent = random_keys(*packed.hands.shape) * (packed.hands < UNLIMITED)
        turn_keys = random_keys(4)
        if game.setup.rules.order == "1-1":
            turn_keys[2:] = turn_keys[:2]
        buckets = 2 ** min(int(log2(memory_mb * 1e6 / _BUCKET_BYTES)), self._free + 4)
        # Under 1-2-1, each gate placed can follow two passes.
        plies = 3 * self._free + 4
        self._work = kernel.Work(
            registers=np.zeros(kernel.POSITIONS + 1, np.int64),
            frames=np.zeros((plies, kernel.CELLS_LEFT + 1), np.int64),
            lists=np.zeros((plies, len(self._moves)), np.int64),
            history=np.zeros((2, len(self._moves)), np.int64),
            keys=np.ascontiguousarray(random_keys(len(self._moves)) + spent[:, packed.kind_of]),
            turn_keys=turn_keys,
            table=np.zeros(4 * buckets, np.int64),
        )
        # Compile, or load the cached code, before anyone's clock starts.
        kernel.search(packed, self._work, techniques, 0)

    def probe(self, goal: float, budget: Budget, only: Move | None = None) -> tuple[float, Move]:
        work, packed = self._work, self._packed
        # A probe that is cut short leaves gates on its board, so each gets a copy.
        packed = packed._replace(columns=packed.columns.copy(), hands=packed.hands.copy())
        registers = work.registers
        registers[:] = 0
        registers[kernel.ENTERING], registers[kernel.GOAL] = True, ceil(goal)
        registers[kernel.ONLY] = self._moves.index(only.placed) if only and only.placed else -1
        # No key may be 0, which marks an empty entry.
        registers[kernel.FREE], registers[kernel.KEY] = 2**self._free - 1, 1
        work.frames[0, kernel.CELLS_LEFT] = self._free
        done = False
        while not done:
            done = kernel.search(packed, work, self._techniques, _POSITIONS_AT_A_TIME)
            budget.spend(int(registers[kernel.POSITIONS]))
        choice = work.frames[0, kernel.CHOICE]
        return int(registers[kernel.VALUE]), PASS if choice < 0 else Move(self._moves[choice])
