"""The pattern goal: add gates so that an army arrives as a target."""

from dataclasses import dataclass, replace

from ..engine.circuit import Circuit
from ..engine.errors import listed
from ..engine.notation import Placement
from ..engine.pauli import PauliSum
from ..engine.propagation import propagate
from ..game.hand import Hand
from ..game.placing import place
from ..game.rules import OPEN_RULES, Rules


@dataclass(frozen=True)
class Pattern:
    """The army that should arrive. Its sign counts only where the target states one."""

    target: PauliSum

    def shortfall(self, arrived: PauliSum) -> str | None:
        """How the army departs from the target, or None if it meets it."""
        if arrived.stopped:
            return arrived.stopped
        if arrived.pauli is None:
            return "The army arrives as a sum of lines, and the target is a single one."
        ((sign, wanted),) = self.target.terms
        pairs = enumerate(zip(arrived.pauli, wanted, strict=True))
        wrong = [
            f"wire {wire} has {_soldier(got)} but needs {_soldier(needed)}"
            for wire, (got, needed) in pairs
            if got != needed
        ]
        if wrong:
            return f"The army arrives as {arrived.pauli}: {listed(wrong[:3])}."
        if self.target.signed and (not arrived.signed or arrived.terms[0].coefficient != sign):
            found = f"The soldiers are right, but the army is {arrived}, not {self.target}."
            return found.replace("-", "−")
        return None


def _soldier(letter: str) -> str:
    return "no soldier" if letter == "I" else letter


@dataclass(frozen=True)
class Exercise:
    """A board, an army, a hand and a goal, with the words that go with them."""

    id: str
    title: str
    terrain: Circuit
    army: PauliSum
    hand: Hand
    goal: Pattern
    rules: Rules = OPEN_RULES
    prompt: str = ""
    hints: tuple[str, ...] = ()
    explanation: str = ""


@dataclass(frozen=True)
class Attempt:
    """Gates placed from a hand by one player, with no opponent."""

    circuit: Circuit
    hand: Hand
    rules: Rules = OPEN_RULES
    placed: tuple[Placement, ...] = ()

    @classmethod
    def at(cls, exercise: Exercise) -> "Attempt":
        return cls(exercise.terrain, exercise.hand, exercise.rules)

    def play(self, placed: Placement) -> "Attempt":
        """The attempt with one more gate, or a refusal with the reason."""
        circuit = place(self.circuit, placed, self.hand, self.rules)
        hand = self.hand.without(placed.gate)
        return replace(self, circuit=circuit, hand=hand, placed=(*self.placed, placed))

    def shortfall(self, exercise: Exercise) -> str | None:
        """Why it doesn't meet the exercise's goal, or None if it does."""
        return exercise.goal.shortfall(propagate(self.circuit, exercise.army))
