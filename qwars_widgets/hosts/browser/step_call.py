"""A lesson's widget as data, so that no code of a notebook has to run in the browser."""

from pathlib import Path
from typing import Any, NamedTuple

from ...ui.core.screen import Screen
from ...ui.public import screen_class


class StepCall(NamedTuple):
    name: str
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]
    files: dict[str, str]  # the text of each file that it opens
    attributes: dict[str, Any]  # set on the screen once it is made

    def screen(self) -> Screen:
        for name, text in self.files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")
        screen: Screen = screen_class(self.name)(*self.arguments, **self.keywords)
        vars(screen).update(self.attributes)
        return screen
