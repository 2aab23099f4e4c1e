"""The goals of outscoring another army: win in N, with no replies, and mate in N, with them."""

from dataclasses import dataclass, field, replace
from functools import reduce

from ..engine.circuit import Circuit
from ..engine.errors import counted
from ..engine.notation import Placement
from ..engine.pauli import single
from ..engine.propagation import propagate
from ..game.hand import Hand
from ..game.placing import placements
from ..game.rules import Pair
from ..game.scoring import points
from ..search.budget import Budget, OutOfTimeError
from .duel_search import DuelSearch, Position
from .exercise import Attempt, Exercise, Goal, Solutions

MAX_MOVES = 12


@dataclass(frozen=True)
class Duel(Goal):
    armies: Pair[str]
    moves: int

    @property
    def name(self) -> str:
        return f"{super().name} in {self.moves}"

    @property
    def stated_moves(self) -> int:
        return self.moves

    def strings(self) -> tuple[tuple[str, str], ...]:
        return (self.armies,)

    def points(self, circuit: Circuit) -> Pair[float]:
        left, right = (
            points(propagate(circuit, single(army), backward=bool(side), game_rules=True))
            for side, army in enumerate(self.armies)
        )
        return left, right

    def awaits_reply(self, attempt: Attempt) -> bool:
        return False

    def is_over(self, attempt: Attempt) -> bool:
        """Whether no more moves are to come."""
        if self.awaits_reply(attempt):
            return False
        can_place = any(placements(attempt.circuit, attempt.hand, attempt.rules))
        return len(attempt.placed) >= self.moves or not can_place

    def is_met(self, attempt: Attempt) -> bool:
        left, right = self.points(attempt.circuit)
        return left > right

    def opposing_hand(self, attempt: Attempt) -> Hand:
        return Hand()

    def _search_from(self, attempt: Attempt, budget: Budget) -> DuelSearch:
        hands = attempt.hand, self.opposing_hand(attempt)
        return DuelSearch(attempt.circuit, self.armies, hands, attempt.rules, budget)


@dataclass(frozen=True)
class Win(Duel):
    kind = "win"
    efforts = (15, 60, 400, 1_500)

    def task(self) -> str:
        gates = counted(self.moves, "gate")
        return f"You are Left. Add {gates} so that you outscore Right, who makes no moves."

    def search(self, exercise: Exercise, budget: Budget) -> Solutions | None:
        search = self._search_from(Attempt.at(exercise), budget)
        for moves in range(self.moves + 1):
            wins = search.unopposed_wins(moves)
            if (first := next(wins, None)) is not None:
                example = tuple(placed.text(game=True) for placed in first)
                return Solutions(moves, 1 + sum(1 for _ in wins), example)
        return None


@dataclass(frozen=True)
class Mate(Duel):
    """Left is to be ahead after its last move. Being ahead before then settles nothing."""

    hand: Hand = field(default_factory=Hand)  # Right's

    kind = "mate"
    efforts = (40, 200, 900, 5_000)

    def task(self) -> str:
        if self.moves == 1:
            return "You are Left. Find the move that puts you ahead."
        return f"You are Left. Be ahead after {self.moves} moves, however Right answers on the way."

    def is_met(self, attempt: Attempt) -> bool:
        return self.is_over(attempt) and super().is_met(attempt)

    def awaits_reply(self, attempt: Attempt) -> bool:
        return len(attempt.replies) < len(attempt.placed) < self.moves

    def opposing_hand(self, attempt: Attempt) -> Hand:
        return reduce(Hand.without, (p.gate for p in attempt.replies if p), self.hand)

    def defend(self, attempt: Attempt, seconds: float | None = None) -> Attempt:
        """The attempt after the best defence.

        Right moves on through any turns in which Left has to pass.
        """
        search = self._search_from(attempt, Budget())
        position, refuted = search.start, False
        for moves in range(self.moves - len(attempt.placed), 0, -1):
            (reply, position), refuted = search.defence(position, moves, seconds)
            attempt = attempt.answered(reply)
            if not self.is_over(attempt):
                break
        return replace(attempt, refuted=refuted)

    def key(self, attempt: Attempt, seconds: float | None = None) -> Placement | None:
        """A move that keeps the mate from here, if one is found in time."""
        search = self._search_from(attempt, Budget(seconds))
        try:
            return next(search.keys(search.start, self.moves - len(attempt.placed)), (None,))[0]
        except OutOfTimeError:
            return None

    def search(self, exercise: Exercise, budget: Budget) -> Solutions | None:
        search = self._search_from(Attempt.at(exercise), budget)
        if search.holds(search.start, 0):
            return Solutions(0, 1, ())
        for moves in range(1, self.moves + 1):
            if keys := [placed for placed, _ in search.keys(search.start, moves) if placed]:
                if moves < self.moves:
                    return Solutions(moves, len(keys), (move_text(keys[0]),))
                return Solutions(moves, len(keys), _main_line(search, search.start, moves))
        return None


def _main_line(search: DuelSearch, position: Position, moves: int) -> tuple[str, ...]:
    """Both sides' moves, with the best defence. Finding them is no part of the effort."""
    search.budget, line = Budget(), []
    for left in reversed(range(moves)):
        placed, position = next(search.keys(position, left + 1))
        line.append(placed)
        if left:
            (placed, position), _ = search.defence(position, left)
            line.append(placed)
    while line and not line[-1]:
        line.pop()
    return tuple(map(move_text, line))


def move_text(placed: Placement | None) -> str:
    return placed.text(game=True) if placed else "pass"
