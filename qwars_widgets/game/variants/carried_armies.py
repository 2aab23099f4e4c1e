"""Several rounds, in which those who arrived are the next army."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ...engine.pauli import weight
from .base import Variant

if TYPE_CHECKING:
    from ..setup import Setup
    from ..state import Game


class CarriedArmies(Variant):
    def applies(self, setup: Setup) -> bool:
        return setup.rules.rounds > 1

    def describe(self, setup: Setup) -> str:
        return (
            f"There are {setup.rules.rounds} rounds on cleared boards, with hands refilled and the "
            "starter alternating. Those who arrive are the next army, and an army that dies out "
            "starts afresh. The points add up."
        )

    def outlook(self, game: Game) -> str:
        return f"Round {game.round} of {game.setup.rules.rounds}"

    def after_play(self, game: Game) -> Game | None:
        opening = game.opening
        if opening is None or game.round == game.setup.rules.rounds:
            return None
        arrived = (trail.end.terms[0].pauli for trail in game.scorings[-1].crossing.trails)
        left, right = (
            army if weight(army) else first
            for army, first in zip(arrived, opening.armies, strict=True)
        )
        return replace(
            opening,
            armies=(left, right),
            starter=game.starter.other,
            round=game.round + 1,
            record=game.record,
            scorings=game.scorings,
            opening=opening,
        )
