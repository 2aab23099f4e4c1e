"""A room's game from one seat, or from none."""

from collections.abc import Callable

from ..engine.errors import QwarsError
from ..game.rules import Side, with_side
from ..rooms.room import REMATCH, UNDO, Room
from .match import Match

Act = Callable[[Room], Room]


class RoomMatch(Match):
    """It holds nothing that was not stored: `store` does an act to the stored room, or refuses."""

    def __init__(self, room: Room, student: str | None, store: Callable[[Act], Room]) -> None:
        super().__init__(*room.positions)
        self.room, self.student, self._store = room, student, store
        self.seen = room.step  # the step that was on the screen when the player acted
        self.turned_down = False  # whether this player's request has ended with nothing changed

    def adopt(self, room: Room) -> None:
        before, self.room = self.room, room
        if (room.step, room.offer) != (before.step, before.offer):
            asked = self.seat is not None and before.offered_by is self.seat
            self.turned_down = asked and (room.step, room.outcome) == (before.step, before.outcome)
        if room.step != before.step:
            self.past = list(room.positions)
            self.put_back()

    @property
    def seat(self) -> Side | None:
        """None for someone who watches."""
        return self.room.seat(self.student)

    @property
    def may_move(self) -> bool:
        return not self.room.outcome and self.now.mover is self.seat

    @property
    def may_resign(self) -> bool:
        return self.seat is not None and not self.room.outcome and None not in self.room.students

    @property
    def can_undo(self) -> bool:
        if self.seat is None or not self.may_resign or self.room.offer:
            return False
        return self.room.undo_point(self.seat) is not None

    @property
    def resigned_to(self) -> Side | None:
        """Who won because the other player resigned."""
        outcome = self.room.outcome
        return outcome.winner if outcome and outcome.resigned else None

    def visible_armies(self) -> tuple[str, str]:
        if (seat := self.seat) is None:
            return "", ""
        return with_side(("", ""), seat, self.now.armies[seat] or self.recruits)

    def _act(self, act: Act) -> None:
        self.adopt(self._store(act))

    def play(self, move: str) -> None:
        self._act(lambda room: room.played(self.student, move, self.seen))

    def undo(self) -> None:
        """It takes the other player's consent."""
        self._act(lambda room: room.offered(self.student, UNDO, self.seen))

    def redo(self) -> None:
        raise QwarsError("There is no redo in a room. Play the move again.")

    def ask_rematch(self) -> None:
        self._act(lambda room: room.offered(self.student, REMATCH, self.seen))

    def accept(self) -> None:
        self._act(lambda room: room.accepted(self.student, self.seen))

    def decline(self) -> None:
        self._act(lambda room: room.declined(self.student))

    def resign(self) -> None:
        self._act(lambda room: room.resigned(self.student))
