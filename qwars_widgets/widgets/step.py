"""What every step of a lesson shares: its answer is saved, and is there again after a reload."""

import json
from contextlib import suppress
from hashlib import sha256

from ..markup.tags import join, tag
from .class_tries import report_try
from .learner import Learner
from .panel import Event, Panel

# Escape sends "cancel" to every board on the page.
_NOT_ANSWERING = ("cancel", "option")


def _digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def step_prefix(name: str) -> str:
    """How the item of any step with that prompt or path begins.

    >>> step_prefix("What arrives?")
    'step:...:'
    """
    return f"step:{_digest(name)}:"


class Reader:
    """The one student whom a kernel's steps serve."""

    def __init__(self) -> None:
        self.learner = Learner()
        self.warned: Step | None = None  # the step that says that saving fails
        self._token: object = None

    def identify(self, token: object) -> None:
        """Every step says hello, but only the first costs a read."""
        if not self.learner.known or token != self._token:
            self._token = token
            self.learner.identify(token)

    def report(self, step: "Step") -> None:
        """Have one step say so while saving fails. A cell that is run again takes over."""
        before = self.warned
        if not self.learner.progress.problem:
            self.warned = None
        elif before is None or before._item == step._item:
            self.warned = step
        for changed in {before, self.warned}:
            if changed:
                changed._refresh()


class Step(Panel):
    """Subclasses set `_name` before they first render, and write the four members below.

    Items and answers are stored, so what `_content` and `_answer` give may never change form.
    """

    _reader = Reader()
    _name: str | None = None  # the prompt or path. With none, as in a puzzle, nothing is kept.
    _settled = False  # whether it is too late to bring back an earlier answer
    _committing: tuple[str, ...] = ("choose", "answer")  # the actions that put an answer forward

    def _content(self) -> object:
        """What is asked, as JSON data, without the words that only explain it."""
        raise NotImplementedError

    def _answer(self) -> list[str] | None:
        """What the student's answer means. None leaves the last one as it was saved."""
        raise NotImplementedError

    def _restore(self, answer: list[str]) -> None:
        """Take up an answer with no animation, or raise a `ValueError` and change nothing."""
        raise NotImplementedError

    @property
    def _done(self) -> bool:
        """Whether the student's own answer is right, even if its march is still under way."""
        raise NotImplementedError

    @property
    def _item(self) -> str:
        return step_prefix(self._name or "") + _digest(self._content())

    def _refresh(self) -> None:
        if self._name is None:
            super()._refresh()
            return
        reader = self._reader
        problem = reader.learner.progress.problem if reader.warned is self else None
        warning = tag("p.note.warning", problem) if problem else None
        self._html = str(
            join(tag("div", warning, data_step=True, aria_live="polite"), self._render())
        )

    def _receive(self, widget: object, event: Event, buffers: list[memoryview]) -> None:
        if self._name is None or event.get("do") in ("hover", "hello"):
            super()._receive(widget, event, buffers)
            return
        before = self._answer(), self._done
        super()._receive(widget, event, buffers)
        if event.get("by_user") and event.get("do") not in _NOT_ANSWERING:
            self._settled = True
        if (self._answer(), self._done) != before:
            self._save()
            if event.get("do") in self._committing and not self._done:
                report_try(self._reader.learner, step_prefix(self._name), self._answer() or ())

    def _save(self) -> None:
        if (answer := self._answer()) is not None:
            self._reader.learner.keep_answer(self._item, answer, done=self._done)
            self._reader.report(self)

    def _do_hello(self, event: Event) -> None:
        """The page has painted its boards, and says whose it is."""
        if self._name is None:
            return
        self._reader.identify(event.get("token"))
        saved = self._reader.learner.answers.get(self._item)
        if saved and not self._settled:
            with suppress(ValueError):
                self._restore(list(saved.parts))
            self._refresh()
            if self._done and not saved.done:
                self._save()  # It is judged more kindly now than it was.
        self._settled = True
        self._reader.report(self)
