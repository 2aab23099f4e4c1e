"""Raising an army to order."""

from collections.abc import Sequence

from markupsafe import Markup

from ..board import Board
from ..engine.errors import QwarsError
from ..engine.limits import MAX_GAME_SIZE
from ..engine.pauli import read_pauli
from ..exercises.recruiting import Requirements
from ..markup.prose import prose
from ..markup.tags import lesson_step, tag, text_entry
from .army_entry import army_picker, cycled
from .panel import Event
from .step import Step


class Muster(Step):
    """A lesson step: choose a soldier for each wire so that the army meets every requirement.

    >>> Muster("Score 2 on one wire.", wires=3, points=2, weight=1)
    <Muster>
    """

    def __init__(
        self,
        prompt: str,
        *,
        wires: int,
        points: int | None = None,
        weight: int | None = None,
        commutes_with: Sequence[str] = (),
        anticommutes_with: Sequence[str] = (),
        explanation: str = "",
    ) -> None:
        if Board(wires, 1).wires > MAX_GAME_SIZE:
            raise QwarsError(f"An army to muster has at most {MAX_GAME_SIZE} wires, not {wires}.")
        friends, foes = (
            tuple(read_pauli(p, wires).pauli for p in group)
            for group in (commutes_with, anticommutes_with)
        )
        super().__init__()
        self._name = self._prompt = prompt
        self._explanation = explanation
        self._requirements = Requirements(points, weight, friends, foes)
        self._army = "I" * wires
        self._refresh()

    def _do_cycle(self, event: Event) -> None:
        self._army = cycled(self._army, int(event["value"]))
        self._refresh()

    def _do_answer(self, event: Event) -> None:
        self._army = read_pauli(event["text"], len(self._army)).pauli
        self._refresh()

    def _content(self) -> object:
        wanted = self._requirements
        counts = [len(self._army), wanted.points, wanted.weight]
        return [*counts, wanted.commutes_with, wanted.anticommutes_with]

    def _answer(self) -> list[str]:
        return [self._army]

    def _restore(self, answer: list[str]) -> None:
        (text,) = answer
        self._army = read_pauli(text, len(self._army)).pauli

    @property
    def _done(self) -> bool:
        return all(met for met, _ in self._requirements.checklist(self._army))

    def _render(self) -> Markup:
        checks, done = self._requirements.checklist(self._army), self._done
        status = (
            self._status(f"Right! {self._army} meets every requirement.", "good")
            if done
            else self._status(
                f"Your army is {self._army}. Click a wire to change who stands there."
            )
        )
        items = (tag(f"li.{'met' * met}", "✓ " if met else "○ ", words) for met, words in checks)
        left = [army_picker(self._army), text_entry("Answer", "answer", "or type it", "Enter")]
        right = [
            status,
            tag("ul.checklist", items),
            tag("div.note", prose(self._explanation)) if done and self._explanation else None,
        ]
        body = tag("div.halves", tag("div.stack", left), tag("div.stack", right))
        return lesson_step("Build", self._prompt, body, done=done)
