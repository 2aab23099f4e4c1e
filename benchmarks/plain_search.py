"""Peers in plain Python, for games of one crossing.

The exact one has a transposition table, history ordering and a lookup table for each column.
"""

from collections import defaultdict
from functools import cache

from qwars_widgets.engine.pauli import LETTERS
from qwars_widgets.game.hand import Hand
from qwars_widgets.game.placing import placements


def prepare(game):
    """The game as plain lists, and a function that scores the columns as they stand."""
    circuit, rules = game.circuit, game.setup.rules
    kinds = list(dict.fromkeys(gate for hand in game.hands for gate in hand.playable))
    free_gates = list(placements(circuit, Hand(tuple((gate, None) for gate in kinds)), rules))
    gates = [*free_gates, *circuit.gates]
    bit_of = {cell: 1 << index for index, cell in enumerate(circuit.free)}
    moves = [
        (index, sum(bit_of[cell] for cell in p.cells), p.column, kinds.index(p.gate))
        for index, p in enumerate(free_gates)
    ]
    hands = [[hand.total(gate) for gate in kinds] for hand in game.hands]
    columns = [0] * circuit.columns
    for index, placed in enumerate(circuit.gates, len(free_gates)):
        columns[placed.column] |= 1 << index
    armies = [sum(LETTERS.index(c) << 2 * w for w, c in enumerate(army)) for army in game.armies]
    movers = [int(rules.mover(game.turn + ahead, game.starter)) for ahead in range(4)]

    @cache
    def cross(contents, army):
        for index, (gate, _, wires) in enumerate(gates):
            if contents >> index & 1:
                code = sum((army >> 2 * wire & 3) << 2 * end for end, wire in enumerate(wires))
                change = code ^ gate.forward[code][0][1]
                army ^= sum((change >> 2 * end & 3) << 2 * wire for end, wire in enumerate(wires))
        return army

    def lead():
        left, right = armies
        for contents in columns:
            left = cross(contents, left)
        for contents in reversed(columns):
            right = cross(contents, right)
        return left.bit_count() - right.bit_count()

    return free_gates, moves, hands, columns, movers, lead


def plain_alpha_beta(game):
    """The game's value, and how many positions were visited."""
    _, moves, hands, columns, movers, lead = prepare(game)
    rules = game.setup.rules
    table, history, visited = {}, (defaultdict(int), defaultdict(int)), 0

    def search(free, open_moves, turn, alpha, beta):
        nonlocal visited
        visited += 1
        if not free:
            return lead()
        side, phase = movers[turn & 3], turn % (2 if rules.order == "1-1" else 4)
        key = (*columns, *hands[0], *hands[1], phase)
        low, high = table.get(key, (-99, 99))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        alpha, beta = max(alpha, low), min(beta, high)
        open_moves = [move for move in open_moves if not move[1] & ~free]
        hand, merit = hands[side], history[side]
        own = sorted((move for move in open_moves if hand[move[3]]), key=lambda m: -merit[m[0]])
        if not own:
            stuck = not any(hands[1 - side][move[3]] for move in open_moves)
            return lead() if stuck else search(free, open_moves, turn + 1, alpha, beta)
        best, a, b = 99 if side else -99, alpha, beta
        for index, cells, column, kind in own:
            columns[column] ^= 1 << index
            hand[kind] -= 1
            value = search(free ^ cells, open_moves, turn + 1, a, b)
            hand[kind] += 1
            columns[column] ^= 1 << index
            if side:
                best = min(best, value)
                b = min(b, best)
            else:
                best = max(best, value)
                a = max(a, best)
            if a >= b:
                merit[index] += 1 << free.bit_count()
                break
        table[key] = (best if best > alpha else low, best if best < beta else high)
        return best

    return search(2 ** len(game.circuit.free) - 1, moves, 0, -99, 99), visited


def depth_limited_move(game, depth, random):
    """The gate with the best lead that many moves on. Neither side may have to pass."""
    gates, moves, hands, columns, movers, lead = prepare(game)
    random.shuffle(moves)

    def search(free, turn, alpha, beta):
        if not free or turn == depth:
            return lead(), None
        side, choice = movers[turn & 3], None
        for index, cells, column, kind in moves:
            if cells & ~free or not hands[side][kind]:
                continue
            columns[column] ^= 1 << index
            hands[side][kind] -= 1
            value, _ = search(free ^ cells, turn + 1, alpha, beta)
            hands[side][kind] += 1
            columns[column] ^= 1 << index
            if value < beta if side else value > alpha:
                alpha, beta, choice = (alpha, value, index) if side else (value, beta, index)
                if alpha >= beta:
                    break
        return beta if side else alpha, choice

    return gates[search(2 ** len(game.circuit.free) - 1, 0, -99, 99)[1]]
