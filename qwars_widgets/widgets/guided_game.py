"""A first game, against a gentle opponent and with a coach."""

from collections.abc import Iterator
from random import Random

from markupsafe import Markup

from ..drawing.scene import Cursor
from ..engine.circuit import Circuit
from ..engine.gates import GATES
from ..game.moves import Move
from ..game.rules import Side
from ..game.setup import Setup
from ..game.state import Game
from ..markup.tags import button, lesson_step, tag
from ..search.lookahead import ranked
from .game_table import GameTable
from .game_words import effect
from .panel import Event
from .step import Step

_SETUP = Setup(Circuit(4, 4), ("XZYX", "ZXYZ"))


_ARMIES = ("your army", "theirs")


def modest_move(game: Game) -> Move:
    """A fair move, but seldom the best. It is always the same, so that undo and retry teach."""
    options = ranked(game, Random(0))
    return options[len(options) // 4][1]


class GuidedGame(GameTable, Step):
    """A lesson step: a whole game on a small board, with a coach who explains each move.

    >>> GuidedGame("Beat the right army.")
    <GuidedGame>
    """

    def __init__(self, prompt: str) -> None:
        super().__init__(Game.start(_SETUP))
        self._name = self._prompt = prompt
        self._advice: tuple[Game, Move] | None = None
        self._picked = GATES["CX"]
        self._refresh()

    def _after(self, move: str) -> Game:
        game = super()._after(move)
        return game if game.over else game.play(modest_move(game))

    def _content(self) -> object:
        return "guided game"

    def _answer(self) -> list[str]:
        return self._own_moves()

    def _restore(self, answer: list[str]) -> None:
        self._replay(self._history.past[0], answer)

    @property
    def _done(self) -> bool:
        return self._game.over

    def _do_advise(self, _event: Event) -> None:
        move = ranked(self._game, Random(0))[0][1]
        self._advice, self._anchor = (self._game, move), None
        self._picked = move.placed.gate if move.placed else None
        self._refresh()

    @property
    def _advised(self) -> Move | None:
        return self._advice[1] if self._advice and self._advice[0] is self._game else None

    def _cursor(self) -> Cursor | None:
        placed = self._advised.placed if self._advised else None
        return super()._cursor() or (Cursor(placed.gate, placed.cells) if placed else None)

    def _coaching(self) -> Iterator[Markup]:
        game = self._game
        if not self._history.can_undo:
            yield tag(
                "p.note",
                "You lead the orange army on the left. The outlined soldiers show who would arrive "
                "if the armies marched now. Start with a CX: it can add soldiers.",
            )
        else:
            before, told = self._history.past[-2], []
            for side, move in game.record[len(before.record) :]:
                told.append(
                    tag(
                        "span.told",
                        tag("b", "You: " if side is Side.LEFT else "They: "),
                        effect(before, move, _ARMIES),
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
        elif self._advised:
            yield tag("p.note.good", tag("b", "Coach: "), effect(game, self._advised, _ARMIES))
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
        return lesson_step("Play", self._prompt, self._table(main, side, "inline"), done=self._done)
