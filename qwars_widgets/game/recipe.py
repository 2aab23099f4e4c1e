"""From a description of a game to its set-up, with armies and terrain dealt from a seed."""

from dataclasses import dataclass, field
from random import Random

from ..engine.circuit import Circuit
from ..engine.errors import counted
from ..engine.notation import Cell, Placement
from .hand import Hand
from .placing import placements
from .rules import Pair, RuleError, Rules
from .setup import STANDARD_HAND, Setup, check_size, deal

_SCATTERED = Hand.of({"H": "any", "CX": "any"})


@dataclass(frozen=True)
class Recipe:
    """With no `armies`, they are dealt, or left for the players to choose if the rules say so."""

    wires: int = 5
    columns: int = 5
    armies: Pair[str] | None = None
    hand: Hand = STANDARD_HAND
    rules: Rules = field(default_factory=Rules)
    gates: tuple[Placement, ...] = ()
    blocked: tuple[Cell, ...] = ()
    random_gates: int = 0
    random_blocked: int = 0

    def setup(self, seed: int | str | None = None) -> Setup:
        """The same seed gives the same set-up."""
        check_size("wires", self.wires)
        check_size("columns", self.columns)
        random = Random(None if seed is None else str(seed))
        terrain = Circuit(self.wires, self.columns).block(self.blocked).place(*self.gates)
        armies = self.armies or (("", "") if self.rules.army_budget else deal(self.wires, random))
        return Setup(self._scatter(terrain, random), armies, (self.hand, self.hand), self.rules)

    def _scatter(self, terrain: Circuit, random: Random) -> Circuit:
        wanted, room = self.random_blocked + self.random_gates, len(terrain.free)
        if wanted > room:
            raise RuleError(
                f"The board has {counted(room, 'free cell')}: "
                f"too few for {wanted} random gates and rocks."
            )
        terrain = terrain.block(random.sample(terrain.free, self.random_blocked))
        for still_wanted in range(self.random_gates, 0, -1):
            spare = len(terrain.free) - still_wanted
            fitting = [
                p for p in placements(terrain, _SCATTERED, Rules()) if p.gate.size <= spare + 1
            ]
            terrain = terrain.place(random.choice(fitting))
        return terrain
