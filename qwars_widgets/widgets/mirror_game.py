"""A game against the mirror player."""

from random import Random

from markupsafe import Markup

from ..engine.errors import QwarsError, quoted
from ..game.rules import Side
from ..game.state import Game
from ..markup.tags import button, lesson_step, tag
from ..search.mirror import MIRROR_TRIALS, mirror_move
from .game_table import GameTable, history_of
from .panel import Event
from .step import Step


class MirrorGame(GameTable, Step):
    """A lesson step: play someone who copies your gates, with or without a symmetry breaker.

    >>> MirrorGame("Try to win.")
    <MirrorGame>
    """

    def __init__(self, prompt: str) -> None:
        self._trial = next(iter(MIRROR_TRIALS))
        super().__init__(Game.start(MIRROR_TRIALS[self._trial].setup()))
        self._name = self._prompt = prompt
        self._refresh()

    def _after(self, move: str) -> Game:
        game = super()._after(move)
        while not game.over and game.mover is Side.RIGHT:
            game = game.play(mirror_move(game, Random(0)))
        return game

    def _do_trial(self, event: Event) -> None:
        self._history = history_of(Game.start(MIRROR_TRIALS[event["value"]].setup()))
        self._trial = event["value"]
        self._settle(played=False)

    def _content(self) -> object:
        return "mirror game"

    def _answer(self) -> list[str]:
        return [self._trial, *self._own_moves()]

    def _restore(self, answer: list[str]) -> None:
        trial, *moves = answer
        if trial not in MIRROR_TRIALS:
            raise QwarsError(f"There is no set-up {quoted(trial)}.")
        self._replay(Game.start(MIRROR_TRIALS[trial].setup()), moves)
        self._trial = trial

    @property
    def _done(self) -> bool:
        return self._game.winner is Side.LEFT

    def _render(self) -> Markup:
        trials = (
            button(name, "trial", value=name, aria_pressed=str(name == self._trial).lower())
            for name in MIRROR_TRIALS
        )
        main = [
            self._players(("You", "Mirror")),
            self._stage(editable=not self._game.over),
            self._controls(),
        ]
        side = [self._turn_status(), self._menu("Your gates"), self._move_box(), self._record()]
        body = tag("div.stack", tag("div.row", trials), self._table(main, side, "inline"))
        return lesson_step("Play", self._prompt, body, done=self._done)
