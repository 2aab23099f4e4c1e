"""The gates that a player may still place."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

from ..engine.errors import IllegalMoveError, QwarsError, listed, quoted
from ..engine.gates import GATES, Gate, find_gate
from ..engine.limits import MAX_GATES


@dataclass(frozen=True)
class Hand:
    """How many of each gate are left. None is "any".

    >>> Hand.of({"h": "any", "M": 1}).without(find_gate("M")).as_table()
    {'H': 'any', 'M': 0}
    """

    counts: tuple[tuple[Gate, int | None], ...] = ()

    @classmethod
    def of(cls, table: Mapping[str, object]) -> "Hand":
        """The hand that a table such as `{"H": "any", "M": 1}` describes."""
        if not isinstance(table, Mapping):
            raise QwarsError(
                f'A hand is a table such as {{ H = "any", M = 1 }}, not {quoted(table)}.'
            )
        counts: dict[Gate, int | None] = {}
        for name, count in table.items():
            gate = find_gate(name)
            if gate in counts:
                raise QwarsError(f"The hand lists {gate.game_name} twice.")
            if isinstance(count, str) and count.strip().lower() == "any":
                counts[gate] = None
            elif type(count) is int and 0 <= count <= MAX_GATES:
                counts[gate] = count
            else:
                raise QwarsError(
                    f"The number of {gate.game_name} gates is {quoted(count)}. "
                    'Give a whole number, without quotation marks, or "any".'
                )
        return cls(tuple(counts.items()))

    def as_table(self) -> dict[str, int | str]:
        return {gate.game_name: "any" if n is None else n for gate, n in self.counts}

    @property
    def playable(self) -> list[Gate]:
        """The gates of which one or more is left."""
        return [gate for gate, count in self.counts if count != 0]

    def check(self, gate: Gate) -> None:
        """Refuse a gate that isn't there."""
        if gate not in self.playable:
            gone = "left " if gate in dict(self.counts) else ""
            raise IllegalMoveError(
                f"There is no {gate.game_name} {gone}in the hand. It holds {self}."
            )

    def without(self, gate: Gate) -> "Hand":
        """The hand after one such gate is placed."""
        return Hand(tuple((g, n - 1 if n and g is gate else n) for g, n in self.counts))

    def plus(self, gate: Gate) -> "Hand":
        """The hand with one more such gate."""
        counts = dict(self.counts)
        held = counts.get(gate, 0)
        return Hand(tuple({**counts, gate: None if held is None else held + 1}.items()))

    def total(self, *gates: Gate) -> float:
        """How many of those gates it holds, or of all gates if none is named."""
        return sum(inf if n is None else n for g, n in self.counts if g in gates or not gates)

    def __str__(self) -> str:
        held = [f"{n or 'unlimited'} {gate.game_name}" for gate, n in self.counts if n != 0]
        return listed(held) if held else "no gates"


EVERY_GATE = Hand(tuple((gate, None) for gate in GATES.values()))
