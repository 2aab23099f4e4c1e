"""The addresses of rooms: one that makes a room, one that enters it, and a form for a code."""

from collections.abc import Callable

from markupsafe import Markup

from ..engine.errors import QwarsError, quoted
from ..formats.links import game_from_query
from ..game.moves import PASS
from ..game.presets import preset_setup
from ..game.rules import Side, with_side
from ..game.state import Game
from ..markup.tags import address, heading, tag, text_entry
from ..store.codes import read_code
from ..store.room import Room
from ..store.rooms import change_room, create_room, read_room
from .panel import Event, Panel
from .room_view import RoomView
from .visit import Opened, Query, Visit
from .watching import reading, writing


def open_view(query: Query, visit: Visit) -> Opened:
    if "room" not in query and "invite" not in query:
        return JoinForm(visit.go), {"view": "room"}
    if not visit.learner.known:
        return Markup(), query
    student = visit.learner.progress.student
    if "room" not in query:
        query = {"room": _invite(query, student)}
    try:
        room = _enter(read_code(query["room"]), student)
    except QwarsError as refusal:
        # The address stays, so that a reload tries again.
        return JoinForm(visit.go, str(refusal)), {"room": query["room"]}
    return RoomView(room, student, visit.options), {"room": room.code}


def _invite(query: Query, student: str | None) -> str:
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
    moves = [str(move) for _, move in game.record if move != PASS]
    nobody: tuple[str | None, str | None] = None, None
    with writing() as connection:
        return create_room(
            connection, game.setup, with_side(nobody, Side[side], student), moves=moves
        )


def _enter(code: str, student: str | None) -> Room:
    with reading() as connection:
        room = read_room(connection, code)
    if student is None or room.joined(student) == room:
        return room
    with writing(code) as connection:
        return change_room(connection, code, lambda stored: stored.joined(student))


class JoinForm(Panel):
    def __init__(self, go: Callable[[Query], None], refusal: str = "") -> None:
        super().__init__()
        self._go, self._refusal = go, refusal
        self._refresh()

    def _do_join(self, event: Event) -> None:
        code = read_code(str(event["text"]))
        with reading() as connection:
            read_room(connection, code)
        self._go({"room": code})

    def _render(self) -> Markup:
        start = tag("a", "start a game", href=address(view="play"))
        return tag(
            "div.stack.joining",
            heading("Join with a code", "Play someone at another computer, or watch their game."),
            text_entry("Code", "join", "such as K7Q4-2MXB", "Join"),
            self._status("Type the code that the other player sees."),
            tag("p", "To get a code of your own, ", start, " and invite a player."),
        )
