"""The armies advance during play."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ..rules import RuleError
from .base import Variant, countdown, every

if TYPE_CHECKING:
    from ..setup import Setup
    from ..state import Game


class Marching(Variant):
    def applies(self, setup: Setup) -> bool:
        return setup.rules.march_every > 0

    def describe(self, setup: Setup) -> str:
        return (
            f"After {every(setup.rules.march_every)} both armies advance one column. A gate placed "
            "behind an army doesn't affect it. Play ends when they arrive."
        )

    def check(self, setup: Setup) -> None:
        rules = setup.rules
        for clash, reason in (
            (
                rules.score_every,
                "scoring every few moves, which sends fresh armies across the whole board",
            ),
            (rules.max_columns, "a growing board, where a column could appear under the armies"),
            (
                rules.removals,
                "a dynamic circuit: one ends on a full board, and the other begins there",
            ),
        ):
            if clash:
                raise RuleError(f"Marching in steps does not combine with {reason}.", "march_every")

    def outlook(self, game: Game) -> str:
        return f"Armies advance {countdown(game, game.setup.rules.march_every)}"

    def after_move(self, game: Game) -> Game:
        if game.turn % game.setup.rules.march_every:
            return game
        march = game.crossing(1)
        return replace(game, march=march, circuit=march.circuit)

    def stops_play(self, game: Game) -> bool:
        return game.march is not None and game.march.arrived
