"""Each of these games is a view of the app, or a step of a lesson."""

from typing import ClassVar

from markupsafe import Markup

from ...activities.answerable import Answerable
from ...content.step_names import StepName
from ...markup.tags import Content, tag
from ..core.controls import heading
from ..core.screen import Actions, Query, Screen
from ..lessons.step import LessonStep


class SideGame(Screen):
    """With a prompt, the game's state is saved as any step's is. With none, the address has it."""

    name: ClassVar[str]  # in its address
    title: ClassVar[str]
    pitch: ClassVar[str]
    lesson: ClassVar[str]

    def __init__(self, task: Answerable, name: StepName) -> None:
        super().__init__()
        self.task = task
        self._step = LessonStep(self, task, name) if name.words else None

    def actions(self) -> Actions:
        return self._step.actions() if self._step else {}

    def address(self) -> Query:
        return {"view": "games", "game": self.name, "state": "~".join(self.task.answer or ())}

    def _framed(self, content: Content) -> Markup:
        body = tag("div.frame", tag("div.side-game", content))
        if self._step:
            return self._step.card("Play", body)
        return tag("div", heading(self.title, self.pitch), body)
