"""The addresses of rooms: one that makes a room, one that enters it, and a form for a code."""

from collections.abc import Callable

from markupsafe import Markup

from ...engine.errors import QwarsError, quoted
from ...formats.links import game_from_query
from ...game.presets import preset_setup
from ...game.rules import Side
from ...game.state import Game
from ...markup.tags import tag
from ...rooms.codes import read_code
from ...rooms.lobby import change_room, invite, read_room
from ...rooms.room import Room
from ..core.controls import address, heading, text_entry
from ..core.screen import Actions, Event, Query, Screen
from ..core.shared import SharedData
from ..core.visit import View, Visit
from .room_screen import RoomScreen


def open_view(query: Query, visit: Visit) -> View:
    shared, learner = visit.host.shared, visit.host.learner
    if "room" not in query and "invite" not in query:
        return JoinForm(visit.go, {"view": "room"})
    if not learner.known:
        return None
    student = learner.progress.student
    typed = query["room"] if "room" in query else _invite(shared, query, student)
    try:
        room = _enter(shared, read_code(typed), student)
    except QwarsError as refusal:
        # The address stays, so that a reload tries again.
        return JoinForm(visit.go, {"room": typed}, str(refusal))
    return RoomScreen(room, student, visit.options)


def _invite(shared: SharedData, query: Query, student: str | None) -> str:
    """A room with the game in the address, where the visitor sits on the side that it names."""
    side = query["invite"].upper()
    if side not in Side.__members__:
        raise QwarsError(f"A seat is left or right, not {quoted(query['invite'])}.")
    if student is None:
        raise QwarsError("This browser's token can't be used. Clear this site's data, and reload.")
    if "setup" in query:
        game = game_from_query(query)
    else:
        game = Game.start(preset_setup(query.get("preset", "standard"), query.get("seed")))
    with shared.writing() as rows:
        return invite(rows.rooms, game, student, Side[side])


def _enter(shared: SharedData, code: str, student: str | None) -> Room:
    """Only a visitor who would take a seat waits for the other writers."""
    with shared.reading() as rows:
        room = read_room(rows.rooms, code)
    if student is None or room.joined(student) == room:
        return room
    with shared.writing(code) as rows:
        return change_room(rows.rooms, code, lambda stored: stored.joined(student))


class JoinForm(Screen):
    def __init__(self, go: Callable[[Query], None], query: Query, refusal: str = "") -> None:
        super().__init__()
        self._go, self._query, self.refusal = go, query, refusal

    def actions(self) -> Actions:
        return {"join": self._join}

    def address(self) -> Query:
        return self._query

    def _join(self, event: Event) -> None:
        code = read_code(str(event["text"]))
        with self.host.shared.reading() as rows:
            read_room(rows.rooms, code)
        self._go({"room": code})

    def render(self) -> Markup:
        start = tag("a", "start a game", href=address(view="play"))
        return tag(
            "div.stack.joining",
            heading("Join with a code", "Play someone at another computer, or watch their game."),
            text_entry("Code", "join", "such as K7Q4-2MXB", "Join"),
            self.status("Type the code that the other player sees."),
            tag("p", "To get a code of your own, ", start, " and invite a player."),
        )
