"""The compiled search. Importing this loads numba.

It asks one question, "does the value reach the goal?", so every cut-off is as early as it can be.
Its stack is explicit, so that it can return to Python every few milliseconds and carry on later.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from .packing import UNLIMITED, Ints, Packed, Tables

FAR = 63  # beyond any difference in points
PASSED = -1
# Slots of `Work.registers`.
PLY, ENTERING, VALUE, GOAL, ONLY, FREE, KEY, POSITIONS = range(8)
# Slots of a row of `Work.frames`.
OPEN, OWN, NEXT, BEST, CHOICE, PLAYED, LOW, HIGH, CELLS_LEFT = range(9)
# Bits of `techniques`, which the benchmark turns off one at a time.
TABLE, HISTORY, LOOK_AHEAD = 1, 2, 4

# Nearer the end than this, a visit to the table costs more than the search that it saves.
_TABLE_FROM = 2
_LOOK_AHEAD_FROM = 6
_POINTS = np.array([army.bit_count() for army in range(4096)], np.int8)


class Work(NamedTuple):
    registers: Ints
    frames: Ints  # by ply
    lists: Ints  # by ply: the moves whose cells are free, the mover's own first
    history: Ints  # by side and move: how much work its cut-offs have saved
    keys: Ints  # by side and move: what it adds to a position's key
    turn_keys: Ints  # by ply, modulo 4
    table: Ints  # buckets of two entries, each a key and its data


@njit(cache=True, inline="always")
def lead(columns: Tables, armies: Ints, column: int, changes: Tables, move: int) -> int:
    """Left's points minus right's, with that move added to that column (-1 for none)."""
    left, right, last = armies[0], armies[1], len(columns) - 1
    for c in range(last + 1):
        x, z = left & 63, 64 + (left >> 6)
        left = columns[c, x] ^ columns[c, z]
        if c == column:
            left ^= changes[move, x] ^ changes[move, z]
        x, z = right & 63, 64 + (right >> 6)
        right = columns[last - c, x] ^ columns[last - c, z]
        if last - c == column:
            right ^= changes[move, x] ^ changes[move, z]
    return int(_POINTS[left] - _POINTS[right])


@njit(cache=True, inline="always")
def _recall(table: Ints, key: int) -> int:
    """A position's data, or 0."""
    slot = (key >> 20 & len(table) // 4 - 1) * 4
    if table[slot] == key:
        return int(table[slot + 1])
    return int(table[slot + 3]) if table[slot + 2] == key else 0


# It allocates nothing, so it can do without numba's reference counts on arrays.
@njit(cache=True, nogil=True, _nrt=False)  # type: ignore[call-overload, untyped-decorator]
def search(game: Packed, work: Work, techniques: int, positions: int) -> bool:
    """Carry on for about that many positions. Returns whether the answer is in VALUE."""
    columns, changes, cells, column_of, kind_of, hands, movers, armies = game
    registers, frames, lists, history, keys, turn_keys, table = work
    ply, entering, value = registers[PLY], registers[ENTERING] != 0, registers[VALUE]
    goal, only, free, key = registers[GOAL], registers[ONLY], registers[FREE], registers[KEY]
    visited = 0
    while ply >= 0 and visited < positions:
        side, left_over = movers[ply & 3], frames[ply, CELLS_LEFT]
        remember = techniques & TABLE and ply > 0 and left_over >= _TABLE_FROM
        settled = False
        if entering:
            visited += 1
            data = _recall(table, key + turn_keys[ply & 3]) if remember else 0
            low, high = (data & 127) - FAR, FAR - (data >> 7 & 127)
            if low >= goal or high < goal:
                value, ply, entering = low if low >= goal else high, ply - 1, False
                continue
            frames[ply, LOW], frames[ply, HIGH] = low, high
            frames[ply, BEST], frames[ply, CHOICE] = FAR if side else -FAR, PASSED

            count, own, other_can_move = 0, 0, False
            for index in range(frames[ply - 1, OPEN] if ply else len(cells)):
                move = lists[ply - 1, index] if ply else index
                if cells[move] & ~free:
                    continue
                lists[ply, count] = move
                if hands[side, kind_of[move]] and (ply > 0 or only < 0 or move == only):
                    lists[ply, count], lists[ply, own] = lists[ply, own], move
                    own += 1
                else:
                    other_can_move |= hands[1 - side, kind_of[move]] > 0
                count += 1
            frames[ply, OPEN], frames[ply, OWN], frames[ply, NEXT] = count, own, 0
            if not own and not other_can_move:
                value, ply, entering = lead(columns, armies, -1, changes, 0), ply - 1, False
                continue
            if not own:
                frames[ply, PLAYED], frames[ply + 1, CELLS_LEFT] = PASSED, left_over
                ply += 1
                continue

            # A reply that the table already knows to be good enough saves trying any other.
            if techniques & LOOK_AHEAD and left_over >= _LOOK_AHEAD_FROM:
                for index in range(own):
                    move = lists[ply, index]
                    data = _recall(table, key + keys[side, move] + turn_keys[ply + 1 & 3])
                    bound = FAR - (data >> 7 & 127) if side else (data & 127) - FAR
                    if (bound >= goal) != side:
                        frames[ply, BEST], frames[ply, CHOICE], settled = bound, move, True
                        break
        else:
            move = frames[ply, PLAYED]
            if move != PASSED:
                column = column_of[move]
                for entry in range(128):
                    columns[column, entry] ^= changes[move, entry]
                free, key = free | cells[move], key - keys[side, move]
                hands[side, kind_of[move]] += hands[side, kind_of[move]] < UNLIMITED
            if value < frames[ply, BEST] if side else value > frames[ply, BEST]:
                frames[ply, BEST], frames[ply, CHOICE] = value, move
            settled = (value >= goal) != side

        entering = False
        while not settled and not entering and frames[ply, NEXT] < frames[ply, OWN]:
            first = frames[ply, NEXT]
            frames[ply, NEXT] += 1
            pick, merit = first, -1
            for index in range(first, frames[ply, OWN]):
                worth = history[side, lists[ply, index]]
                if worth > merit:
                    pick, merit = index, worth
            move = lists[ply, pick]
            lists[ply, pick], lists[ply, first] = lists[ply, first], move
            column = column_of[move]
            if cells[move] == free:
                visited += 1
                value = lead(columns, armies, column, changes, move)
                if value < frames[ply, BEST] if side else value > frames[ply, BEST]:
                    frames[ply, BEST], frames[ply, CHOICE] = value, move
                settled = (value >= goal) != side
                continue
            for entry in range(128):
                columns[column, entry] ^= changes[move, entry]
            free, key = free ^ cells[move], key + keys[side, move]
            hands[side, kind_of[move]] -= hands[side, kind_of[move]] < UNLIMITED
            frames[ply, PLAYED] = move
            frames[ply + 1, CELLS_LEFT] = left_over - (2 if cells[move] & cells[move] - 1 else 1)
            entering = True
        if entering:
            ply += 1
            continue

        value, move = frames[ply, BEST], frames[ply, CHOICE]
        if settled and move != PASSED and techniques & HISTORY:
            history[side, move] += 1 << min(left_over, 24)
        if remember:
            low = value if value >= goal else frames[ply, LOW]
            high = value if value < goal else frames[ply, HIGH]
            whole = key + turn_keys[ply & 3]
            slot = (whole >> 20 & len(table) // 4 - 1) * 4
            # A bucket's first entry keeps the largest search, and its second the latest.
            if table[slot] != whole and (table[slot + 1] >> 14 & 127) > left_over:
                slot += 2
            table[slot] = whole
            table[slot + 1] = low + FAR | FAR - high << 7 | left_over << 14
        ply -= 1
    registers[PLY], registers[ENTERING], registers[VALUE] = ply, entering, value
    registers[FREE], registers[KEY] = free, key
    registers[POSITIONS] = visited
    return bool(ply < 0)
