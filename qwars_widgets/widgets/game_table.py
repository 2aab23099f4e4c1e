"""A game on a board: whose turn it is, the moves so far and the result."""

from dataclasses import replace

from markupsafe import Markup

from ..drawing.armies import fraction
from ..drawing.icons import soldier_icon
from ..drawing.scene import Scene
from ..engine.propagation import Trail
from ..game.hand import Hand
from ..game.moves import PASS
from ..game.rules import Pair, Side
from ..game.state import Game
from ..game.wording import describe_rules
from .history import History
from .markup import art, tag
from .panel import Event
from .table import Options
from .workbench import Workbench


def history_of(game: Game) -> History[Game]:
    """Every position of a game in which a player had a choice, so that each move can be undone."""
    history = History(Game.start(game.setup).after_forced_passes())
    for _, move in game.record:
        if move != PASS:
            history.add(history.now.play(move).after_forced_passes())
    return history


def result_words(game: Game) -> str:
    high, low = (fraction(score) for score in sorted(game.points, reverse=True))
    return f"A draw, {high}–{low}." if game.winner is None else f"{game.winner} wins {high}–{low}."


class GameTable(Workbench[Game]):
    """Forced passes play themselves, and the armies march when the game ends."""

    def __init__(self, game: Game, options: Options | None = None) -> None:
        super().__init__(history_of(game), options)
        self._crossed = self._scene().length if self._game.over else 0

    @property
    def _game(self) -> Game:
        return self._history.now

    def _scene_of(self, game: Game) -> Scene:
        last = next((move.placed for _, move in reversed(game.record) if move.placed), None)
        return Scene(game.circuit, game.forecast().trails, game=True, last=last)

    def _scene(self) -> Scene:
        facing_right = self._options.flip and self._game.mover is Side.RIGHT and not self._game.over
        return replace(super()._scene(), flipped=facing_right)

    def _after(self, move: str) -> Game:
        return self._game.play(move).after_forced_passes()

    def _check(self, move: str) -> None:
        self._game.play(move)

    def _hand(self) -> Hand:
        return Hand() if self._game.over else self._game.hands[self._game.mover]

    def _preview(self, move: str) -> tuple[Trail, ...]:
        return self._game.play(move).forecast().trails

    def _changed(self, *, played: bool) -> None:
        if self._game.over:
            self._march_to(self._scene().length)
        else:
            self._refresh()

    def _do_drop(self, event: Event) -> None:
        if not self._game.over:
            super()._do_drop(event)

    @property
    def _decided(self) -> bool:
        """Whether the game is over and its last march has been seen."""
        return self._game.over and not self._marching

    def _players(self, names: Pair[str]) -> Markup:
        game, cards = self._game, []
        for side in Side:
            active = game.winner is side if self._decided else not game.over and game.mover is side
            state = ("wins" if game.over else "to move") if active else ""
            cards.append(
                tag(
                    f"div.player.{side.key}.{'active' * active}",
                    art(soldier_icon(side, "X")),
                    tag(
                        "span.who",
                        tag("b", f"{side} {state}".strip()),
                        tag("small", f"{names[side]} · {game.setup.armies[side]}"),
                    ),
                    tag("span.score", fraction(game.points[side]) if self._decided else None),
                )
            )
        return tag("div.players", cards[::-1] if self._scene().flipped else cards)

    def _turn_status(self) -> Markup:
        game = self._game
        marched = "" if self._marching or self._anchor else self._march_words()
        if game.over:
            return self._status(f"{result_words(game)} {marched}".strip(), "good")
        passed = (
            f"{game.record[-1][0]} had to pass. "
            if game.record and game.record[-1][1] == PASS
            else ""
        )
        return self._status(
            f"{passed}{game.mover} to move. {marched or self._placing_words()}", game.mover.key
        )

    def _record(self) -> Markup:
        return self._log(
            tag(f"li.{side.key}", f"{side}: {move}") for side, move in self._game.record
        )

    def _rules_in_force(self) -> Markup:
        rules = tag("ul", (tag("li", rule) for rule in describe_rules(self._game.setup)))
        return tag("details.rules", tag("summary", "Rules of this game"), rules, open=True)
