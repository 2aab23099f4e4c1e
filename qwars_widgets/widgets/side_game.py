"""What the three further games share: each is a view of the app, or a step of a lesson."""

from collections.abc import Callable

from markupsafe import Markup

from ..markup.tags import Content, heading, lesson_step, tag
from .panel import Event
from .step import Step


class SideGame(Step):
    """With a prompt its answer is saved as any step's is. Without one, the address holds it."""

    _title: str
    _pitch: str
    _on_change: Callable[[list[str]], None] | None = None

    def _body(self) -> Content:
        raise NotImplementedError

    def _receive(self, widget: object, event: Event, buffers: list[memoryview]) -> None:
        before = self._answer()
        super()._receive(widget, event, buffers)
        if self._on_change and (answer := self._answer()) and answer != before:
            self._on_change(answer)

    def _render(self) -> Markup:
        body = tag("div.frame", tag("div.side-game", self._body()))
        if self._name:
            return lesson_step("Play", self._name, body, done=self._done)
        return tag("div", heading(self._title, self._pitch), body)
