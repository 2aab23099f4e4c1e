"""Playing against the computer, and asking it for a hint."""

import time
from collections.abc import Mapping
from concurrent.futures import Future
from random import Random
from typing import NamedTuple

from markupsafe import Markup

from ..drawing.scene import Cursor
from ..engine.errors import QwarsError, quoted
from ..game.hand import Hand
from ..game.rules import Side
from ..game.state import Game
from ..game.variants.chosen_armies import is_secret
from ..markup.tags import Content, button, tag
from ..search.advice import Advice, advise, warm_up
from ..search.levels import FIRST_COMPILED_LEVEL, LEVELS, computer_move
from ..search.packing import can_pack
from .game_table import GameTable
from .game_words import effect, news, verdict
from .panel import Event
from .thinking import in_background, nudge

# Long enough to see one's own move land before the reply does.
_LEAST_SECONDS = 0.45


class Computer(NamedTuple):
    side: Side
    level: int

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> "Computer | None":
        if "level" not in query and "computer" not in query:
            return None
        side, level = query.get("computer", "right").upper(), query.get("level", "1")
        if side not in Side.__members__:
            raise QwarsError(f"The computer plays left or right, not {quoted(side.lower())}.")
        if level not in map(str, LEVELS):
            raise QwarsError(
                f"The computer's levels run from 1 to {len(LEVELS)}, not {quoted(level)}."
            )
        return cls(Side[side], int(level))

    def query(self) -> dict[str, str]:
        return {"computer": self.side.key, "level": str(self.level)}


class OpponentTable(GameTable):
    _computer: Computer | None = None
    # The position that is being searched, and the search.
    _thought: "tuple[Game, Future[Advice]] | None" = None

    @property
    def _computers_turn(self) -> bool:
        game = self._game
        return self._computer is not None and not game.over and game.mover is self._computer.side

    @property
    def _advice(self) -> Advice | None:
        if self._thought and self._thought[0] is self._game and self._thought[1].done():
            return self._thought[1].result()
        return None

    def _refresh(self) -> None:
        if self._thought and self._thought[0] is not self._game:
            self._thought[1].cancel()
            self._thought = None
        super()._refresh()
        if self._computer and self._painter.pixels:
            if self._computer.level >= FIRST_COMPILED_LEVEL and can_pack(self._game):
                warm_up()
            if self._computers_turn and not self._thought:
                self._think(self._computer.level)
            elif self._computers_turn and self._advice and not self._animating:
                nudge(self)

    def _think(self, level: int) -> None:
        game, pause = self._game, 0 if self._calm else _LEAST_SECONDS

        def work() -> Advice:
            started, move = time.monotonic(), computer_move(game, level, Random())
            time.sleep(max(0, started + pause - time.monotonic()))
            return Advice(move, 0)

        self._thought = game, in_background(self, work)

    def _do_hint(self, _event: Event) -> None:
        game = self._game
        if not (game.over or game.choosing or self._computers_turn or self._thought):
            self._thought = game, in_background(self, lambda: advise(game, Random()))
        self._refresh()

    def _do_nudged(self, _event: Event) -> None:
        advice = self._advice
        if advice and not self._computers_turn:
            self._refresh()
        elif advice and not self._animating:
            super()._play(str(advice.move))

    def _play(self, move: str) -> None:
        if self._computers_turn:
            raise QwarsError("The computer is still thinking.")
        super()._play(move)

    def _hand(self) -> Hand:
        return Hand() if self._computers_turn else super()._hand()

    def _cursor(self) -> Cursor | None:
        hint = None if self._computers_turn or self._animating else self._advice
        placed = hint.move.placed if hint else None
        return super()._cursor() or (
            Cursor(placed.gate, placed.cells, shown_only=True) if placed else None
        )

    @property
    def _can_undo(self) -> bool:
        computer = self._computer
        return any(
            not computer or game.mover is not computer.side for game in self._history.past[:-1]
        )

    def _news(self) -> str:
        """The computer replies at once, so what came before its reply is still news."""
        earlier = self._history.past[:-1]
        while len(earlier) > 1 and self._computer and earlier[-1].mover is self._computer.side:
            earlier.pop()
        return news(earlier[-1], self._game) if earlier else ""

    def _do_undo(self, event: Event) -> None:
        """Take back the computer's replies too, and its army once that has been seen."""
        history = self._history
        history.undo()
        while (
            history.can_undo and self._computer and (self._computers_turn or is_secret(self._game))
        ):
            history.undo()
        self._settle(played=False)

    def _do_redo(self, event: Event) -> None:
        self._history.redo()
        while self._computers_turn and self._history.undone:
            self._history.redo()
        self._settle(played=False)

    def _placing_words(self) -> str:
        return "The computer is thinking…" if self._computers_turn else super()._placing_words()

    def _hint_button(self) -> Markup:
        game = self._game
        return button(
            "Hint", "hint", disabled=bool(game.over or game.choosing or self._computers_turn)
        )

    def _hint_note(self) -> Content:
        if self._computers_turn or not self._thought:
            return None
        if not (advice := self._advice):
            return tag("p.note", "Looking for a good move…")
        told = effect(self._game, advice.move, ("Left’s army", "Right’s"))
        return tag("p.note.good", tag("b", "Hint: "), f"{told} {verdict(advice)}")
