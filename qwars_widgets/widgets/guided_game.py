"""A first game, against a gentle opponent and with a coach."""

from collections.abc import Iterator

from markupsafe import Markup

from ..drawing.armies import fraction
from ..engine.circuit import Circuit
from ..game.moves import Move
from ..game.rules import Side
from ..game.setup import Setup
from ..game.state import Game
from ..search.greedy import greedy_move, modest_move
from .game_table import GameTable
from .markup import button, lesson_step, tag
from .panel import Event

_SETUP = Setup(Circuit(4, 4), ("XZYX", "ZXYZ"))


def effect(before: Game, move: Move) -> str:
    """What a move does to the points that each army would score."""
    pairs = zip(
        ("your army", "theirs"),
        before.forecast().points,
        before.play(move).forecast().points,
        strict=True,
    )
    yours, theirs = (
        f"leaves {whose} at {fraction(old)}"
        if old == new
        else f"takes {whose} from {fraction(old)} to {fraction(new)}"
        for whose, old, new in pairs
    )
    return f"{move} {yours} and {theirs}."


class GuidedGame(GameTable):
    """A lesson step: a whole game on a small board, with a coach who explains each move.

    >>> GuidedGame("Beat the right army.")
    <GuidedGame>
    """

    def __init__(self, prompt: str) -> None:
        super().__init__(Game.start(_SETUP))
        self._prompt = prompt
        self._advised: Game | None = None
        self._refresh()

    def _after(self, move: str) -> Game:
        game = super()._after(move)
        return game if game.over else game.play(modest_move(game))

    def _do_advise(self, _event: Event) -> None:
        self._advised = self._game
        self._refresh()

    def _coaching(self) -> Iterator[Markup]:
        game = self._game
        if not self._history.can_undo:
            yield tag(
                "p.note",
                "You lead the orange army on the left. The outlined soldiers show who would arrive "
                "if the armies marched now. Pick a gate, then a cell. Try CX: it can add soldiers.",
            )
        else:
            before, told = self._history.past[-2], []
            for side, move in game.record[len(before.record) :]:
                told.append(
                    tag(
                        "span.told",
                        tag("b", "You: " if side is Side.LEFT else "They: "),
                        effect(before, move),
                    )
                )
                before = before.play(move)
            yield tag("p.note", told)
        if game.over:
            won = game.winner is Side.LEFT
            yield tag(
                "p.note",
                "Well played!"
                if won
                else "Undo a few moves and ask the coach: this game can be won.",
            )
        elif self._advised is game:
            yield tag("p.note.good", tag("b", "Coach: "), effect(game, greedy_move(game)))
        else:
            yield tag("div.row", button("Ask the coach", "advise"))

    def _render(self) -> Markup:
        main = [
            self._players(("You", "Computer")),
            self._stage(editable=not self._game.over),
            self._controls(),
        ]
        side = [
            self._turn_status(),
            self._menu("Your gates"),
            tag("div.notes", self._coaching(), aria_live="polite"),
            self._move_box(),
            self._record(),
            self._switches("preview", "symbols"),
        ]
        return lesson_step(
            "Play", self._prompt, self._table(main, side, "inline"), done=self._game.over
        )
