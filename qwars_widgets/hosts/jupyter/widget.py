"""The ipywidget that shows a screen, and the public classes that are made from it."""

import os
from functools import wraps
from typing import Any

import traitlets
from anywidget import AnyWidget

from ...ui.core import assets
from ...ui.core.page import Page
from ...ui.core.screen import Event, Screen
from . import OWN_PAGE_VARIABLE, SCRIPT
from .host import JupyterHost

_IMPORT = """
const { href } = document.querySelector('link[href$="/widget.js"]');
export default (await import(href)).default;
"""


def _script_and_style() -> tuple[str, str]:
    """The app's page links to both, once. Anywhere else each widget brings its own copies."""
    if os.environ.get(OWN_PAGE_VARIABLE):
        return _IMPORT, ""
    return assets.script(SCRIPT), assets.style()


class ScreenWidget(AnyWidget):
    _esm, _css = _script_and_style()
    _html = traitlets.Unicode().tag(sync=True)

    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self._page = Page(screen, JupyterHost(self))
        self.on_msg(self._receive)
        self._page.draw()

    def _receive(self, _widget: object, event: Event, buffers: list[memoryview]) -> None:
        self._page.receive({**event, "buffers": buffers})
        if event.get("do") == "rejoined":
            self.send_state("_html")

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The widget, and a picture of its board for viewers that can't run it."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        # The app's own page always runs it.
        if not os.environ.get(OWN_PAGE_VARIABLE) and (poster := self._page.root.poster()):
            data["image/svg+xml"] = poster
            self._page.draw()
        return data, metadata

    def close(self) -> None:
        # A constructor that refused its arguments leaves a widget with no page.
        if page := getattr(self, "_page", None):
            page.close()
        super().close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def widget_class(kind: type[Screen]) -> type[ScreenWidget]:
    """A widget with the screen's name, arguments, docstring and public members."""

    @wraps(kind.__init__)
    def construct(self: ScreenWidget, *arguments: Any, **keywords: Any) -> None:
        ScreenWidget.__init__(self, kind(*arguments, **keywords))
        self._made_with = arguments, keywords

    def passed_on(name: str) -> property:
        about = getattr(kind, name).__doc__
        return property(lambda widget: getattr(widget._page.root, name), doc=about)

    members = {"__init__": construct, "__doc__": kind.__doc__, "__module__": "qwars_widgets"}
    return type(kind.__name__, (ScreenWidget,), members | {n: passed_on(n) for n in kind.public})
