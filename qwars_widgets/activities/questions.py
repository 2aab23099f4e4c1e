"""The steps of a lesson that have no board: a choice, an army to raise, and code to run."""

from collections.abc import Mapping
from functools import partial
from io import StringIO

from ..engine.errors import QwarsError, quoted
from ..engine.pauli import cycled, read_pauli
from ..exercises.recruiting import Requirements


class Choice:
    def __init__(self, replies: Mapping[str, str], right: str) -> None:
        if right not in replies:
            raise QwarsError(f"The answer {quoted(right)} is not one of the choices.")
        self.replies, self._right = dict(replies), right
        self.chosen: str | None = None

    @property
    def content(self) -> object:
        return {"choices": sorted(self.replies), "answer": self._right}

    @property
    def answer(self) -> list[str] | None:
        return None if self.chosen is None else [self.chosen]

    @property
    def done(self) -> bool:
        return self.chosen == self._right

    def restore(self, answer: list[str]) -> None:
        (choice,) = answer
        if choice not in self.replies:
            raise QwarsError(f"{quoted(choice)} is not one of the choices.")
        self.chosen = choice


class Recruitment:
    def __init__(self, wires: int, wanted: Requirements) -> None:
        self.army, self._wanted = "I" * wires, wanted

    def cycle(self, wire: int) -> None:
        self.army = cycled(self.army, wire)

    def checklist(self) -> list[tuple[bool, str]]:
        return self._wanted.checklist(self.army)

    @property
    def content(self) -> object:
        wanted = self._wanted
        counts = [len(self.army), wanted.points, wanted.weight]
        return [*counts, wanted.commutes_with, wanted.anticommutes_with]

    @property
    def answer(self) -> list[str]:
        return [self.army]

    @property
    def done(self) -> bool:
        return all(met for met, _ in self.checklist())

    def restore(self, answer: list[str]) -> None:
        (text,) = answer
        self.army = read_pauli(text, len(self.army)).pauli


class CodeRun:
    """A lesson's own code. It is done once it has run."""

    def __init__(self, code: str) -> None:
        self.content = self.code = code
        self.done = False

    def printed(self) -> str:
        output = StringIO()
        exec(self.code, {"__name__": "lesson", "print": partial(print, file=output)})
        return output.getvalue()

    @property
    def answer(self) -> list[str] | None:
        return ["run"] if self.done else None

    def restore(self, answer: list[str]) -> None:
        """The code is not run again, so that opening a lesson never imports Qiskit."""
        if answer != ["run"]:
            raise QwarsError("That is not an answer to this step.")
        self.done = True
