"""A canvas that lasts for as long as its screen is on a page."""

from markupsafe import Markup

from ...markup.tags import tag
from ..core.host import Canvas
from ..core.screen import Event, Part, Screen


class Surface(Part):
    """Anything drawn before the page shows a canvas is lost, so the page says when it does."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._canvas: Canvas | None = None
        self._shown = False
        self.calm = False  # whether the user has asked their system for less motion

    @property
    def canvas(self) -> Canvas | None:
        """None until there is something to paint on."""
        return self._canvas if self._shown else None

    def shown(self, event: Event) -> None:
        """The action by which the page says that it shows the canvas, or has resized it."""
        assert self._canvas
        self._canvas.reset(max(1, int(event["pixels"])))
        self._shown, self.calm = True, bool(event.get("calm"))

    def update(self) -> None:
        self._canvas = self._canvas or self.screen.host.canvas()

    def leave(self) -> None:
        if self._canvas:
            self._canvas.close()
        self._canvas, self._shown = None, False

    def slot(self, action: str | None = None) -> Markup:
        """A screen's further canvases each name the action that they send instead of "shown"."""
        assert self._canvas
        return tag("div", data_canvas=self._canvas.key, data_do=action)
