"""The form for a room's code."""

from collections.abc import Callable

from markupsafe import Markup

from ...markup.tags import tag
from ...rooms.codes import read_code
from ...rooms.lobby import read_room
from ..core.controls import address, heading, text_entry
from ..core.screen import Actions, Event, Query, Screen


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
