"""TiqTaqToe with bases: moves, the observation in two stages, and lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import prod
from random import Random
from typing import NamedTuple

from ..engine.errors import IllegalMoveError, NotationError, quoted
from .dice import VACANT, Group, Reply, Superposition, occupancy, other, skewed, state_of

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
BASES = ("standard", "skew")
# The stage at which each kind of move comes in.
STAGES = {
    "classical": 1,
    "superposition": 1,
    "standard": 1,
    "entangle": 2,
    "spin": 3,
    "skew": 3,
    "cancel": 4,
}
LAST_STAGE = 4
_MOVE = re.compile(
    r"(classical|superposition|entangle|spin|cancel)? ?([0-8])(?: ([0-8]))?(?: (\+-|-\+))?"
)


class TiqMove(NamedTuple):
    kind: str
    squares: tuple[int, ...] = ()  # for a reply, the target and then the open square
    minus_on_target: bool = False

    def __str__(self) -> str:
        text = " ".join([self.kind, *map(str, self.squares)])
        signs = "-+" if self.minus_on_target else "+-"
        return f"{text} {signs}" if self.kind == "spin" else text


def read_move(text: str) -> TiqMove:
    """
    >>> [str(read_move(text)) for text in ("4", "8, 4", "Spin 4 8 -+", "skew")]
    ['classical 4', 'superposition 4 8', 'spin 4 8 -+', 'skew']
    """
    words = " ".join(text.lower().replace("−", "-").replace(",", " ").split()).removeprefix("half-")
    if words in BASES:
        return TiqMove(words)
    if match := _MOVE.fullmatch(words):
        squares = tuple(int(square) for square in match.group(2, 3) if square)
        kind = match[1] or ("classical", "superposition")[len(squares) - 1]
        if len(set(squares)) == (1 if kind == "classical" else 2) == len(squares):
            ordered = tuple(sorted(squares)) if kind == "superposition" else squares
            return TiqMove(kind, ordered, kind == "spin" and match[4] == "-+")
    raise NotationError(
        f"{quoted(text)} is not a move. Squares run from 0 to 8: write 4, or 4 8, or entangle 4 8, "
        "spin 4 8 +-, cancel 4 8, standard or skew."
    )


class TiqPosition(NamedTuple):
    """While `found` has states, the occupied squares are known and the mover picks a basis."""

    marks: str = VACANT * 9
    mover: str = "X"
    groups: tuple[Group, ...] = ()
    found: tuple[Superposition, ...] = ()
    stage: int = LAST_STAGE

    @property
    def states(self) -> tuple[Superposition, ...]:
        return self.found or tuple(map(state_of, self.groups))

    @property
    def open(self) -> list[int]:
        taken = {square for state in self.states for square in state.squares}
        return [n for n, mark in enumerate(self.marks) if mark == VACANT and n not in taken]

    @property
    def targets(self) -> list[int]:
        """The squares that hold just one die, the opponent's."""
        theirs = (group for group in self.groups if group.owner != self.mover)
        return [square for group in theirs for square, reply in group.halves if not reply]

    def prefix(self, move: TiqMove) -> str:
        """A reply to one half of a superposition is a "half-" move."""
        halves = {s for group in self.groups if len(group.halves) > 1 for s, _ in group.halves}
        return "half-" if halves.intersection(move.squares[:1]) else ""

    def lines(self, symbol: str) -> list[tuple[int, int, int]]:
        marks = self.marks
        return [(a, b, c) for a, b, c in LINES if marks[a] == marks[b] == marks[c] == symbol]

    @property
    def result(self) -> float | None:
        """1 if X has won, 0 if O has, a half for a draw, and None while the game goes on."""
        xs, os = len(self.lines("X")), len(self.lines("O"))
        if not (xs or os) and VACANT in self.marks:
            return None
        return 0.5 if xs == os else float(xs > os)

    def moves(self) -> list[TiqMove]:
        if self.found:
            moves = [TiqMove(basis) for basis in BASES]
        else:
            free = self.open if self.result is None else []
            moves = [TiqMove("classical", (square,)) for square in free]
            moves += [TiqMove("superposition", pair) for pair in combinations(free, 2)]
            for pair in product(self.targets, free):
                moves += [TiqMove(kind, pair) for kind in ("entangle", "spin", "cancel")]
                moves.append(TiqMove("spin", pair, True))
        return [move for move in moves if STAGES[move.kind] <= self.stage]

    def check(self, move: TiqMove) -> None:
        """Refuse a move, with the reason."""
        if self.result is not None:
            raise IllegalMoveError("The game is over.")
        if bool(self.found) != (move.kind in BASES):
            now = (
                "Pick a basis: standard or skew."
                if self.found
                else "A basis is picked once no square is open."
            )
            raise IllegalMoveError(now)
        if STAGES[move.kind] > self.stage:
            raise IllegalMoveError(f"That move comes in at stage {STAGES[move.kind]}.")
        replies = move.kind in ("entangle", "spin", "cancel")
        if replies and move.squares[0] not in self.targets:
            raise IllegalMoveError(
                f"Square {move.squares[0]} is no target: that has just one die, the opponent’s."
            )
        for square in move.squares[1:] if replies else move.squares:
            if square not in self.open:
                raise IllegalMoveError(f"Square {square} is not open.")

    def outcomes(self, move: TiqMove) -> Iterator[tuple[float, "TiqPosition"]]:
        """Every position that a legal move can lead to, with its chance."""
        after = self._placed(move)
        for picks in product(*(chances.items() for chances in after._lots(move))):
            yield prod(chance for _, chance in picks), after._drawn(move, [p for p, _ in picks])

    def play(self, move: TiqMove, random: Random) -> "TiqPosition":
        """One of the outcomes of a legal move."""
        after = self._placed(move)
        return after._drawn(
            move, [_pick(chances, random.random()) for chances in after._lots(move)]
        )

    def _placed(self, move: TiqMove) -> "TiqPosition":
        if move.kind in BASES:
            return self
        if move.kind in ("classical", "superposition"):
            groups = [*self.groups, Group(self.mover, tuple((s, None) for s in move.squares))]
        else:
            target, reply = move.squares[0], Reply(move.kind, move.squares[1], move.minus_on_target)
            groups = [
                group._replace(
                    halves=tuple((s, reply if s == target else r) for s, r in group.halves)
                )
                for group in self.groups
            ]
        return self._replace(groups=tuple(sorted(groups, key=lambda group: group.halves[0][0])))

    def _lots(self, move: TiqMove) -> list[dict[str, float]]:
        """What chance decides for each group: its symbols, its occupied squares, or nothing."""
        if move.kind in BASES:
            return [(skewed(s) if move.kind == "skew" else s).chances() for s in self.found]
        return [] if self.open else [state.chances(occupancy) for state in self.states]

    def _drawn(self, move: TiqMove, picks: Sequence[str]) -> "TiqPosition":
        if not picks:
            return self._replace(mover=other(self.mover))
        pairs = list(zip(self.states, picks, strict=True))
        if move.kind not in BASES:
            return self._replace(groups=(), found=tuple(state.given(pick) for state, pick in pairs))
        written = {
            s: mark for state, pick in pairs for s, mark in zip(state.squares, pick, strict=True)
        }
        marks = "".join(written.get(square, mark) for square, mark in enumerate(self.marks))
        return TiqPosition(marks, other(self.mover), stage=self.stage)


def _pick(chances: dict[str, float], roll: float) -> str:
    for outcome in sorted(chances):
        if (roll := roll - chances[outcome]) < 0:
            break
    return outcome


class TiqGame(NamedTuple):
    """A position with its past. The seed and the moves settle every observation."""

    seed: str
    positions: tuple[TiqPosition, ...] = (TiqPosition(),)
    moves: tuple[TiqMove, ...] = ()

    @property
    def now(self) -> TiqPosition:
        return self.positions[-1]

    def play(self, move: TiqMove | str) -> "TiqGame":
        move = read_move(move) if isinstance(move, str) else move
        self.now.check(move)
        after = self.now.play(move, Random(f"{self.seed} {len(self.moves)}"))
        return TiqGame(self.seed, (*self.positions, after), (*self.moves, move))

    @property
    def can_undo(self) -> bool:
        """What has been observed can't be taken back."""
        return bool(self.moves and self.now.groups)

    def undo(self) -> "TiqGame":
        return TiqGame(self.seed, self.positions[:-1], self.moves[:-1]) if self.can_undo else self
