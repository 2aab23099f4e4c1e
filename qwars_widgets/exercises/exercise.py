"""An exercise, what every kind of goal offers, and a student's attempt."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple

from ..engine.circuit import Circuit
from ..engine.notation import Placement
from ..game.hand import Hand
from ..game.placing import place
from ..game.rules import OPEN_RULES, Rules
from ..search.budget import Budget


class Solutions(NamedTuple):
    """The shortest answers to an exercise."""

    length: int  # the student's moves; 0 if the goal is met from the start
    number: int
    example: tuple[str, ...]


class Goal:
    """What the student is to achieve. Answers are judged by it, never by a stored solution."""

    kind: ClassVar[str]
    # The search effort at which each level of difficulty after the first begins.
    efforts: ClassVar[tuple[float, float, float, float]]

    # Whether the answer is a single guess, so that par counts tries and there is no hand.
    guessed: ClassVar[bool] = False

    @property
    def name(self) -> str:
        """Its label, such as "Mate in 2"."""
        return self.kind.capitalize()

    @property
    def stated_moves(self) -> int:
        """How many moves the goal itself says are needed, or 0."""
        return 0

    def particulars(self) -> object:
        """What else tells it from another goal of its kind, whatever the wires' numbers."""
        return None

    def task(self) -> str:
        """The goal in a sentence."""
        raise NotImplementedError

    def search(self, exercise: "Exercise", budget: Budget) -> Solutions | None:
        """The shortest answers, or None if there is none. The budget counts the effort."""
        raise NotImplementedError

    def strings(self) -> tuple[tuple[str, str], ...]:
        """Its Pauli strings, in pairs of one at the left edge and one at the right, or ""."""
        raise NotImplementedError


@dataclass(frozen=True)
class Exercise:
    """A board, a goal and a hand, with the words that go with them."""

    terrain: Circuit
    goal: Goal
    hand: Hand = field(default_factory=Hand)
    rules: Rules = OPEN_RULES
    id: str = ""
    title: str = ""
    par: int = 0  # moves, or tries where the answer is one guess; 0 if it is not stated
    prompt: str = ""
    hints: tuple[str, ...] = ()
    explanation: str = ""
    points: float = 1  # what it is worth in a grade
    reveal: bool = True  # whether the student may ask for the answer


@dataclass(frozen=True)
class Attempt:
    """Gates that the student has placed from a hand, and any that were placed in reply."""

    circuit: Circuit
    hand: Hand
    rules: Rules = OPEN_RULES
    placed: tuple[Placement, ...] = ()
    moves: tuple[str, ...] = ()  # all that the student did, as text
    replies: tuple[Placement | None, ...] = ()  # None is a pass
    refuted: bool = False  # the last reply is proven to stop the goal

    @classmethod
    def at(cls, exercise: Exercise) -> "Attempt":
        return cls(exercise.terrain, exercise.hand, exercise.rules)

    def play(self, placed: Placement) -> "Attempt":
        """The attempt with one more gate, or a refusal with the reason."""
        circuit = place(self.circuit, placed, self.hand, self.rules)
        hand = self.hand.without(placed.gate)
        gates, moves = (*self.placed, placed), (*self.moves, str(placed))
        return replace(self, circuit=circuit, hand=hand, placed=gates, moves=moves)

    def answered(self, reply: Placement | None) -> "Attempt":
        """The attempt after the opponent's move."""
        circuit = self.circuit.place(reply) if reply else self.circuit
        return replace(self, circuit=circuit, replies=(*self.replies, reply))
