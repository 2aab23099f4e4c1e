"""Scoring during play, and a total to race to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..rules import RuleError
from .base import Variant, countdown, every

if TYPE_CHECKING:
    from ..setup import Setup
    from ..state import Game


class ScoringEvery(Variant):
    def applies(self, setup: Setup) -> bool:
        return setup.rules.score_every > 0

    def describe(self, setup: Setup) -> str:
        return (
            f"Fresh armies cross after {every(setup.rules.score_every)}, and when play ends, but "
            "never twice in a row. The points add up."
        )

    def outlook(self, game: Game) -> str:
        return f"Armies cross {countdown(game, game.setup.rules.score_every)}"

    def after_move(self, game: Game) -> Game:
        return game if game.turn % game.setup.rules.score_every else game.scored()


class PointsTarget(Variant):
    def applies(self, setup: Setup) -> bool:
        return setup.rules.points_target > 0

    def describe(self, setup: Setup) -> str:
        target = setup.rules.points_target
        return (
            f"The game ends at the first crossing where a total reaches {target}. "
            "The higher total wins."
        )

    def check(self, setup: Setup) -> None:
        if not setup.rules.score_every and setup.rules.rounds == 1:
            raise RuleError(
                "A points target means nothing if the armies cross only once. "
                "Score every few moves, or play several rounds.",
                "points_target",
            )

    def outlook(self, game: Game) -> str:
        return f"Target: {game.setup.rules.points_target}"

    def decides(self, game: Game) -> bool:
        return max(game.points) >= game.setup.rules.points_target
