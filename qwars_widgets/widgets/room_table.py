"""A board that shows a room's game from one seat, and plays only through the database."""

from collections.abc import Callable
from dataclasses import replace

from ..drawing.scene import Scene
from ..engine.errors import QwarsError
from ..game.hand import Hand
from ..game.rules import Side, with_side
from ..game.state import Game
from ..game.variants.chosen_armies import is_secret
from ..store import watchers
from ..store.room import REMATCH, UNDO, Room
from ..store.rooms import change_room, read_room
from .choosing import ChoosingTable
from .history import History
from .lifting import LiftingTable
from .panel import Event
from .table import Options
from .watching import Watching, reading, writing


class RoomTable(Watching, ChoosingTable, LiftingTable):
    """It shows nothing that was not read from the database, or committed to it."""

    _shared_screen = False

    def __init__(self, room: Room, student: str | None, options: Options) -> None:
        self._room, self._student = room, student
        self._present: set[str | None] | None = None  # None until the first look
        self._seen: int | None = None  # the step on the screen that sent this event
        super().__init__(room.game, options)
        self._history = History(*room.positions)
        self._watch(room.code, student)

    @property
    def _seat(self) -> Side | None:
        """None for someone who watches."""
        return self._room.seat(self._student)

    @property
    def _own_turn(self) -> bool:
        return not self._room.outcome and self._game.mover is self._seat

    def _visible(self, game: Game) -> Game:
        if not is_secret(game):
            return super()._visible(game)
        if (seat := self._seat) is None:
            return replace(game, armies=("", ""))
        return replace(game, armies=with_side(("", ""), seat, game.armies[seat] or self._army))

    def _scene(self) -> Scene:
        return replace(super()._scene(), flipped=self._seat is Side.RIGHT)

    def _hand(self) -> Hand:
        return super()._hand() if self._own_turn else Hand()

    @property
    def _lifting(self) -> bool:
        return self._own_turn and super()._lifting

    def _example(self) -> str:
        return super()._example() if self._own_turn else ""

    def _look(self) -> None:
        with reading() as connection:
            room = read_room(connection, self._room.code)
            present = {each.student for each in watchers.present(connection, room.code)}
        present &= set(room.students)
        if (room, present) != (self._room, self._present):
            self._present = present
            self._adopt(room)

    def _adopt(self, room: Room) -> None:
        before, self._room = self._room, room
        if room.step == before.step:
            self._refresh()
            return
        self._history, self._refusal = History(*room.positions), ""
        self._settle(played=room.step == before.step + 1 and len(room.moves) > len(before.moves))

    def _act(self, act: Callable[[Room, int], Room]) -> None:
        code, seen = self._room.code, self._room.step if self._seen is None else self._seen
        try:
            with writing(code, but=self._port) as connection:
                room = change_room(connection, code, lambda stored: act(stored, seen))
        except QwarsError:
            self._woken()
            raise
        self._adopt(room)

    def _receive(self, widget: object, event: Event, buffers: list[memoryview]) -> None:
        # The second click of a double click was aimed at the screen from before the first.
        seen = str(event.get("seen"))
        self._seen = int(seen) if seen.isdecimal() and len(seen) < 10 else None
        super()._receive(widget, event, buffers)

    def _do_rejoined(self, event: Event) -> None:
        super()._do_rejoined(event)
        if pixels := self._painter.pixels:
            self._do_shown({"pixels": pixels, "calm": self._calm, "first": True})

    def _play(self, move: str) -> None:
        self._act(lambda room, seen: room.played(self._student, move, seen))

    def _do_undo(self, _event: Event) -> None:
        self._act(lambda room, seen: room.offered(self._student, UNDO, seen))

    def _do_redo(self, _event: Event) -> None:
        raise QwarsError("There is no redo in a room. Play the move again.")

    def _do_rematch(self, _event: Event) -> None:
        self._act(lambda room, seen: room.offered(self._student, REMATCH, seen))

    def _do_accept(self, _event: Event) -> None:
        self._act(lambda room, seen: room.accepted(self._student, seen))

    def _do_decline(self, _event: Event) -> None:
        self._act(lambda room, _seen: room.declined(self._student))

    def _do_resign(self, _event: Event) -> None:
        self._act(lambda room, _seen: room.resigned(self._student))
