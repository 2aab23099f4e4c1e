"""A game for two at one screen."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from markupsafe import Markup

from ..drawing.armies import fraction
from ..formats.document import Document, check_file_size
from ..formats.links import game_query
from ..formats.positions import read_game, write_game
from ..game.rules import Pair
from ..game.state import Game
from .choosing import ChoosingTable
from .game_words import outlook_chips, rule_list
from .lifting import LiftingTable
from .markup import Content, address, button, tag
from .panel import Event
from .table import Options


def first_game_points(query: Mapping[str, str]) -> Pair[float] | None:
    """The score of a match's first game, from the address of its second."""
    with suppress(ValueError):
        left, right = map(float, query.get("match", "").split(","))
        if 0 <= left < 10**6 and 0 <= right < 10**6:
            return left, right
    return None


class PlayView(ChoosingTable, LiftingTable):
    """`first_game` is the left and right score of the game before, if this one is its rematch."""

    def __init__(
        self,
        game: Game,
        first_game: Pair[float] | None,
        options: Options,
        on_change: Callable[[], None],
        open_view: Callable[[dict[str, str]], None],
    ) -> None:
        super().__init__(game, options)
        self._first_game, self._on_change, self._open_view = first_game, on_change, open_view
        self._refresh()

    def query(self) -> dict[str, str]:
        """The address that brings this game back."""
        query = {"view": "play", **game_query(self._game)}
        if self._first_game:
            query["match"] = "{:g},{:g}".format(*self._first_game)
        return query

    def _changed(self, *, played: bool) -> None:
        super()._changed(played=played)
        self._on_change()

    def _do_option(self, event: Event) -> None:
        super()._do_option(event)
        self._on_change()

    def _do_rematch(self, _event: Event) -> None:
        query = {"view": "play", **game_query(Game.start(self._game.setup))}
        if self._game.over and not self._first_game:
            query["match"] = "{:g},{:g}".format(*self._game.points)
        self._open_view(query)

    def _do_save(self, _event: Event) -> None:
        self.send(
            {"do": "download", "name": "quantum-wars-game.toml", "text": write_game(self._game)}
        )
        self._refresh()

    def _do_load(self, event: Event) -> None:
        check_file_size(event["name"], event["size"])
        game = read_game(Document(event["name"], b"".join(event["buffers"])))
        self._open_view({"view": "play", **game_query(game)})

    def _match_words(self) -> str:
        if not self._first_game:
            return "A deal can favour one side, so play it again with the seats exchanged."
        one, two = self._first_game
        if not self._decided:
            return (
                "Second game, seats exchanged: Player 2 now leads Left. In the first, "
                f"Player 1 scored {fraction(one)} and Player 2 scored {fraction(two)}."
            )
        one, two = one + self._game.points[1], two + self._game.points[0]
        verdict = (
            "The match is drawn"
            if one == two
            else f"Player {1 if one > two else 2} takes the match"
        )
        return f"{verdict}, {fraction(max(one, two))}–{fraction(min(one, two))} over both games."

    def _match(self) -> Content:
        if not (self._decided or self._first_game):
            return None
        again = button("Rematch", "rematch", "primary") if self._decided else None
        return [tag("p.note", self._match_words()), tag("div.row", again)]

    def _render(self) -> Markup:
        names = ("Player 2", "Player 1") if self._first_game else ("Player 1", "Player 2")
        main = [
            self._players(names),
            self._stage(editable=self._gate is not None),
            self._controls(),
        ]
        files = tag(
            "div.row",
            tag("a.button", "New game", href=address(view="new")),
            button("Save", "save"),
            tag(
                "label.button.upload",
                "Load",
                tag("input", type="file", accept=".toml,.txt", data_do="load"),
            ),
        )
        side = [
            outlook_chips(self._game, self._scorings_seen),
            self._turn_status(),
            # The end of the game takes the gates' place, so that the controls below stay put.
            tag("div.menu.tray", self._match() if self._game.over else self._choices()),
            tag("div.notes", self._lifted_note(), aria_live="polite"),
            self._move_box(),
            tag("div.notes", None if self._game.over else self._match()),
            self._record(),
            self._switches("preview", "symbols", "flip", "slow"),
            files,
        ]
        summary = tag("summary", "Rules of this game")
        rules = tag("details.rules", summary, rule_list(self._game.setup), open=True)
        return tag("div", self._table(main, side), rules)
