"""Compiled Monte Carlo tree search. Importing this loads numba."""

from math import log, sqrt

import numpy as np
from numba import njit
from numpy.typing import NDArray

from .kernel import lead
from .packing import Ints, Packed

_EXPLORATION = 0.45
# A node gets children once it has been visited this often, which keeps the tree small.
_EXPAND_AT = 4
# How many playouts of its own a move needs before they count as much as those that used it later.
_TRUST = 200.0
_NODES = 600_000


@njit(cache=True, inline="always")
def _own_moves(
    game: Packed, hands: Ints, side: int, free: int, open_moves: Ints, count: int
) -> tuple[int, int]:
    """Drop moves whose cells are taken, and put that side's first. Returns both counts."""
    kept = own = 0
    for index in range(count):
        move = open_moves[index]
        if not game.cells[move] & ~free:
            open_moves[kept] = move
            if hands[side, game.kind_of[move]] > 0:
                open_moves[kept], open_moves[own] = open_moves[own], move
                own += 1
            kept += 1
    return kept, own


@njit(cache=True, nogil=True)
def tree_search(
    game: Packed, all_free: int, playouts: int, seed: int
) -> tuple[Ints, NDArray[np.float64]]:
    """For each move: its visits, and the share of them that the mover won."""
    np.random.seed(seed)
    moves = len(game.cells)
    size = min(_NODES, moves * (playouts // _EXPAND_AT + 2) + 1)
    move_of, first, children = (
        np.zeros(size, np.int32),
        np.zeros(size, np.int32),
        np.zeros(size, np.int32),
    )
    visits, wins = np.zeros(size, np.float32), np.zeros(size, np.float32)
    # The order of gates doesn't matter to the armies, so a move's worth anywhere is a fair guess.
    used, used_wins = np.ones(moves), np.full(moves, 0.5)
    path, sides, played = np.zeros(64, np.int64), np.zeros(64, np.int64), np.zeros(64, np.int64)
    columns, hands, open_moves = game.columns.copy(), game.hands.copy(), np.arange(moves)
    nodes = 1
    for _ in range(playouts):
        for index in range(moves):
            open_moves[index] = index
        free, count, node, depth, placed, turn, passes = all_free, moves, 0, 0, 0, 0, 0
        while free and passes < 3:
            side, turn = game.movers[turn & 3], turn + 1
            count, own = _own_moves(game, hands, side, free, open_moves, count)
            passes = 0 if own else passes + 1
            if not own:
                continue
            grown_enough = node == 0 or visits[node] >= _EXPAND_AT
            if node >= 0 and not children[node] and grown_enough and nodes + own <= size:
                first[node], children[node] = nodes, own
                move_of[nodes : nodes + own] = open_moves[:own]
                nodes += own
            if node >= 0 and children[node]:
                best, urge = -1.0, _EXPLORATION * sqrt(log(visits[node] + 2))
                for child in range(first[node], first[node] + children[node]):
                    tried, guess = visits[child], used_wins[move_of[child]] / used[move_of[child]]
                    guess = 1 - guess if side else guess
                    weight = _TRUST / (_TRUST + 20 * tried)
                    own_share = (wins[child] + guess) / (tried + 1)
                    merit = weight * guess + (1 - weight) * own_share + urge / sqrt(tried + 1)
                    if merit > best:
                        best, path[depth] = merit, child
                node, sides[depth] = path[depth], side
                move, depth = move_of[node], depth + 1
            else:
                node, move = -1, open_moves[np.random.randint(own)]
            column = game.column_of[move]
            for entry in range(128):
                columns[column, entry] ^= game.changes[move, entry]
            hands[side, game.kind_of[move]] -= 1
            free, played[placed], placed = free ^ game.cells[move], move, placed + 1
        left_won = (np.sign(lead(columns, game.armies, -1, game.changes, 0)) + 1) / 2
        visits[0] += 1
        for step in range(depth):
            visits[path[step]] += 1
            wins[path[step]] += 1 - left_won if sides[step] else left_won
        for move in played[:placed]:
            used[move] += 1
            used_wins[move] += left_won
            column = game.column_of[move]
            for entry in range(128):
                columns[column, entry] ^= game.changes[move, entry]
        for side in range(2):
            for kind in range(hands.shape[1]):
                hands[side, kind] = game.hands[side, kind]
    counts, shares = np.zeros(moves, np.int64), np.zeros(moves)
    for child in range(first[0], first[0] + children[0]):
        counts[move_of[child]] = visits[child] + 1
        shares[move_of[child]] = (wins[child] + 0.5) / (visits[child] + 1)
    return counts, shares
