"""A game for two at one screen, or for one against the computer."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from markupsafe import Markup

from ..drawing.armies import fraction
from ..engine.errors import QwarsError
from ..formats.links import game_query
from ..formats.toml.document import Document
from ..formats.toml.positions import read_game, write_game
from ..game.rules import Pair, Side, with_side
from ..game.state import Game
from ..game.variants.chosen_armies import is_secret
from ..markup.tags import Content, address, button, tag, upload
from ..search.levels import LEVELS
from .choosing import ChoosingTable
from .game_words import outlook_chips, rule_list
from .lifting import LiftingTable
from .opponent import Computer, OpponentTable
from .panel import Event, uploaded
from .table import Options


def first_game_points(query: Mapping[str, str]) -> Pair[float] | None:
    """The score of a match's first game, from the address of its second."""
    with suppress(ValueError):
        left, right = map(float, query.get("match", "").split(","))
        if 0 <= left < 10**6 and 0 <= right < 10**6:
            return left, right
    return None


class PlayView(OpponentTable, ChoosingTable, LiftingTable):
    """`first_game` is the left and right score of the game before, if this one is its rematch."""

    def __init__(
        self,
        game: Game,
        first_game: Pair[float] | None,
        options: Options,
        on_change: Callable[[], None],
        open_view: Callable[[dict[str, str]], None],
        computer: Computer | None = None,
    ) -> None:
        super().__init__(game, options)
        self._computer, self._shared_screen = computer, computer is None
        self._first_game, self._on_change, self._open_view = first_game, on_change, open_view
        self._refresh()

    def query(self) -> dict[str, str]:
        """The address that brings this game back."""
        query = {"view": "play", **self._seats(), **game_query(self._game)}
        if self._first_game:
            query["match"] = "{:g},{:g}".format(*self._first_game)
        return query

    def _seats(self, *, exchanged: bool = False) -> dict[str, str]:
        if not (computer := self._computer):
            return {}
        return (computer._replace(side=computer.side.other) if exchanged else computer).query()

    @property
    def _names(self) -> Pair[str]:
        if computer := self._computer:
            return with_side(("You", "You"), computer.side, LEVELS[computer.level].name)
        return ("Player 2", "Player 1") if self._first_game else ("Player 1", "Player 2")

    def _changed(self, *, played: bool) -> None:
        super()._changed(played=played)
        self._on_change()

    def _do_option(self, event: Event) -> None:
        super()._do_option(event)
        self._on_change()

    def _do_rematch(self, _event: Event) -> None:
        query = {
            "view": "play",
            **self._seats(exchanged=True),
            **game_query(Game.start(self._game.setup)),
        }
        if self._game.over and not self._first_game:
            query["match"] = "{:g},{:g}".format(*self._game.points)
        self._open_view(query)

    def _do_invite(self, _event: Event) -> None:
        """Carry the game into a room, where the guest takes the place of the computer, if any."""
        game, side = self._game, self._computer.side.other if self._computer else Side.LEFT
        # The guest must not be handed an army that was chosen at this screen.
        if game.over or (is_secret(game) and not game.armies[side]):
            game = Game.start(game.setup)
        self._open_view({"view": "room", "invite": side.key, **game_query(game)})

    def _do_save(self, _event: Event) -> None:
        if is_secret(self._game) and self._game.record:
            raise QwarsError("The file would show the secret army. Save once both are chosen.")
        self._download("quantum-wars-game.toml", write_game(self._game))
        self._refresh()

    def _do_load(self, event: Event) -> None:
        game = read_game(Document(*uploaded(event)))
        self._open_view({"view": "play", **self._seats(), **game_query(game)})

    def _match_words(self) -> str:
        if not self._first_game:
            return "A deal can favour one side, so play it again with the seats exchanged."
        (then_left, then_right), (left, right) = self._first_game, self._names
        if not self._decided:
            first_game = f"{left} {fraction(then_right)}, {right} {fraction(then_left)}"
            return f"Second game, with the seats exchanged. The first ended: {first_game}."
        totals = then_right + self._game.points[0], then_left + self._game.points[1]
        score = f"{fraction(max(totals))}–{fraction(min(totals))} over both games"
        if totals[0] == totals[1]:
            return f"The match is drawn, {score}."
        winner = left if totals[0] > totals[1] else right
        return f"{winner} {'take' if winner == 'You' else 'takes'} the match, {score}."

    def _match(self) -> Content:
        if not (self._decided or self._first_game):
            return None
        review = tag("a.button", "Review", href=address(**{**self.query(), "view": "review"}))
        again = [button("Rematch", "rematch", "primary"), review] if self._decided else None
        return [tag("p.note", self._match_words()), tag("div.row", again)]

    def _tray(self) -> Content:
        if self._game.over:
            return self._match()
        return None if self._computers_turn else self._choices()

    def _render(self) -> Markup:
        main = [
            self._players(self._names),
            self._stage(editable=self._gate is not None),
            self._controls(),
        ]
        files = tag(
            "div.row",
            tag("a.button", "New game", href=address(view="new", **self._seats())),
            button("Save", "save"),
            upload("Load", "load", ".toml,.txt"),
        )
        others = tag(
            "div.row",
            button("Invite a player", "invite"),
            tag("a.button", "Join with a code", href=address(view="room")),
        )
        side = [
            outlook_chips(self._announced, self._scorings_seen),
            self._turn_status(),
            # The end of the game takes the gates' place, so that the controls below stay put.
            tag("div.menu.tray", self._tray()),
            tag("div.notes", self._lifted_note(), aria_live="polite"),
            self._move_box(self._hint_button()),
            tag("div.notes", self._hint_note(), aria_live="polite"),
            tag("div.notes", None if self._game.over else self._match()),
            self._record(),
            self._switches("preview", "symbols", "flip", "slow"),
            others,
            files,
        ]
        summary = tag("summary", "Rules of this game")
        rules = tag("details.rules", summary, rule_list(self._game.setup), open=True)
        return tag("div", self._table(main, side), rules)
