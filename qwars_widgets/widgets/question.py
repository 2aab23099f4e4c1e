"""A multiple-choice question."""

from collections.abc import Mapping

from markupsafe import Markup

from ..engine.errors import QwarsError, quoted
from ..markup.tags import button, lesson_step, tag
from .panel import Event
from .step import Step


class Question(Step):
    """A lesson step. `choices` maps each option to what the student reads on choosing it.

    >>> Question("Y scores…", {"1": "That is its weight.", "2": "It is X and Z."}, answer="2")
    <Question>
    """

    def __init__(self, prompt: str, choices: Mapping[str, str], *, answer: str) -> None:
        if answer not in choices:
            raise QwarsError(f"The answer {quoted(answer)} is not one of the choices.")
        super().__init__()
        self._name = self._prompt = prompt
        self._choices, self._right = dict(choices), answer
        self._chosen: str | None = None
        self._refresh()

    def _do_choose(self, event: Event) -> None:
        self._chosen = list(self._choices)[int(event["value"])]
        self._refresh()

    def _content(self) -> object:
        return {"choices": sorted(self._choices), "answer": self._right}

    def _answer(self) -> list[str] | None:
        return None if self._chosen is None else [self._chosen]

    def _restore(self, answer: list[str]) -> None:
        (choice,) = answer
        if choice not in self._choices:
            raise QwarsError(f"{quoted(choice)} is not one of the choices.")
        self._chosen = choice

    @property
    def _done(self) -> bool:
        return self._chosen == self._right

    def _render(self) -> Markup:
        right = self._done
        options = (
            button(choice, "choose", value=index, aria_pressed=str(choice == self._chosen).lower())
            for index, choice in enumerate(self._choices)
        )
        if self._chosen is None:
            status = self._status("Choose an answer.")
        else:
            verdict = "Right!" if right else "Not quite."
            status = self._status(
                f"{verdict} {self._choices[self._chosen]}", "good" if right else "bad"
            )
        return lesson_step(
            "Think", self._prompt, tag("div.stack", tag("div.row", options), status), done=right
        )
