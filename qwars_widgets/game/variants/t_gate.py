"""T splits an army into lines. The engine does that; the game only limits how many."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.gates import GATES, Gate
from ..hand import Hand
from ..rules import RuleError
from .base import Variant

if TYPE_CHECKING:
    from ..setup import Setup


_SPLITTING = [gate for gate in GATES.values() if gate.splits]


class SplittingT(Variant):
    def applies(self, setup: Setup) -> bool:
        return any(gate.splits for gate in setup.gates)

    def describe(self, setup: Setup) -> str:
        return (
            "T splits an army with an X or a Y on its wire into two lines, each with half the "
            "share. Equal lines merge, and can cancel, unless an M took different soldiers from "
            "them. Each line scores its share of its points; that is a game rule, and not the "
            "chance of any readout."
        )

    def check(self, setup: Setup) -> None:
        held = [hand.total(*_SPLITTING) for hand in setup.hands]
        if max(held) > 1:
            raise RuleError(
                "Each player may hold only one T, so that an army has at most four lines."
            )
        placeable = min(2, sum(held) + setup.rules.pool.total(*_SPLITTING))
        if placeable + sum(placed.gate.splits for placed in setup.terrain.gates) > 2:
            raise RuleError(
                "A game has at most two Ts, terrain included, "
                "so that an army has at most four lines."
            )
        if setup.rules.single_use_m:
            raise RuleError(
                "T does not combine with single-use M: "
                "one line could use up an M that another misses.",
                "single_use_m",
            )
        if setup.rules.rounds > 1:
            raise RuleError(
                "T does not combine with carried armies: "
                "a sum of lines is not an army to carry on.",
                "rounds",
            )


def has_room(hand: Hand, gate: Gate) -> bool:
    """Whether a hand may gain the gate."""
    return not (gate.splits and hand.total(*_SPLITTING))
