"""A widget whose HTML is a function of its state in Python."""

import logging
from typing import Any

import traitlets
from anywidget import AnyWidget
from markupsafe import Markup

from ..engine.errors import QwarsError
from ..formats.files import check_file_size
from ..markup.tags import tag
from .served import script_and_style

Event = dict[str, Any]


class Panel(AnyWidget):
    """Subclasses write `_render`, and a `_do_<action>` for each action that their HTML names.

    The page only reports what was clicked or typed, so every check happens here.
    """

    _esm, _css = script_and_style()
    _html = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._refusal = ""
        self.on_msg(self._receive)

    def _render(self) -> Markup:
        raise NotImplementedError

    def _leave(self) -> None:
        """Called when the app moves on to another view."""

    def _refresh(self) -> None:
        self._html = str(self._render())

    def _receive(self, _widget: object, event: Event, buffers: list[memoryview]) -> None:
        action = str(event.get("do"))
        try:
            if event.get("by_user"):
                self._refusal = ""
            if handler := getattr(self, f"_do_{action}", None):
                handler({**event, "buffers": buffers})
        except QwarsError as refusal:
            self._refuse(str(refusal), event)
        except Exception as error:
            # Voila shows an exception in a callback nowhere, so the page would just seem dead.
            logging.getLogger(__name__).exception("The action %r failed", action)
            self._refuse(f"Something went wrong in Quantum Wars: {error!r}", event)

    def _refuse(self, reason: str, event: Event) -> None:
        self._refusal = reason
        self._refresh()
        if typed := event.get("text"):
            self.send({"do": "retype", "text": typed})

    def _download(self, name: str, text: str) -> None:
        self.send({"do": "download", "name": name, "text": text})

    def _status(self, words: str, tone: str = "") -> Markup:
        """The status line. A refusal takes it over until the next action."""
        if self._refusal:
            words, tone = self._refusal, "bad"
        return tag(f"p.status.{tone}", words, role="status")

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def uploaded(event: Event) -> tuple[str, bytes]:
    """The name and content of a file that the page has sent."""
    check_file_size(event["name"], event["size"])
    return event["name"], b"".join(event["buffers"])


def slot(child: Any, spec: str = "div") -> Markup:
    """Where the page shows another widget."""
    return tag(spec, data_widget=child.model_id)
