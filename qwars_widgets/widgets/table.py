"""A board on a canvas, and the controls that march armies across it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from ..drawing import march
from ..drawing.icons import ghost_icon
from ..drawing.ledger import army_words
from ..drawing.picture import backdrop, still
from ..drawing.scene import Scene, side_of
from ..drawing.shapes import Picture
from ..drawing.svg import describe, scene_svg
from ..engine.errors import listed
from ..engine.notation import Cell, column_name
from ..markup.tags import Content, art, button, switch, tag
from .canvas import Painter
from .panel import Event, Panel, slot
from .rulers import rulers

_KEY = [
    tag("span", tag("i.solid"), "X"),
    tag("span", tag("i.dotted"), "Z"),
    tag("span", art(ghost_icon()), "would arrive"),
]
# In a lesson, a board wider than this has its controls beneath it.
_BROAD = 1_150
_ZOOM_STEP, _ZOOMS = 1.3, range(-3, 6)


@dataclass
class Options:
    """How boards are shown. The views of one page share them."""

    symbols: bool = False
    preview: bool = True
    flip: bool = False
    slow: bool = False


class Table(Panel):
    """Subclasses write `_scene`, and place `_stage` and `_controls` in what they render.

    A march goes to the browser a column at a time, and the next column follows when the browser
    has played the last. So it keeps the pace of a slow screen, and any action can interrupt it.
    """

    def __init__(self, options: Options | None = None) -> None:
        super().__init__()
        self._options = options or Options()
        self._painter = Painter()
        self._crossed = self._destination = 0
        self._when_played: Callable[[], None] | None = None
        self._batch = self._zoom = 0
        self._calm = False
        self._poster = ""

    def _scene(self) -> Scene:
        raise NotImplementedError

    def _arrived(self) -> None:
        """Called when the armies have gone as far as they can."""

    def _shown_scene(self) -> Scene:
        return replace(
            self._scene(),
            symbols=self._options.symbols,
            crossed=self._crossed,
            forecast=self._forecasting,
        )

    @property
    def _rest(self) -> int:
        """How many columns in the armies stand when nobody is stepping them."""
        return 0

    @property
    def _forecasting(self) -> bool:
        return False

    @property
    def _animating(self) -> bool:
        return self._when_played is not None

    @property
    def _can_animate(self) -> bool:
        return self._painter.is_nimble and not self._calm

    def _refresh(self) -> None:
        self._paint()
        super()._refresh()

    def _paint(self) -> None:
        if self._painter.pixels and not self._animating:
            scene = self._shown_scene()
            self._painter.paint(scene.layout, still(scene))

    def _cell(self, place: list[int] | None) -> Cell | None:
        """The cell at a place on the screen."""
        layout = self._scene().layout
        return Cell(int(layout.on_screen(place[0])), layout.shown[int(place[1])]) if place else None

    def _halt(self, crossed: int) -> None:
        """Stop any animation, with the armies that many columns in."""
        self._crossed = self._destination = crossed
        self._when_played = None

    def _march_to(self, destination: int) -> None:
        under_way, self._destination = self._destination > self._crossed, destination
        if not self._can_animate:
            self._end_march()
        elif not under_way:
            self._march_on()

    def _march_on(self) -> None:
        scene = replace(self._shown_scene(), cursor=None)
        if self._crossed < self._destination:
            self._animate(scene, backdrop(scene), march.stride(scene), self._column_crossed)
        elif (
            self._crossed == scene.layout.columns and scene.game and (frames := march.tally(scene))
        ):
            self._animate(scene, backdrop(scene), frames, self._end_march, hold_ms=700)
        else:
            self._end_march()

    def _column_crossed(self) -> None:
        self._crossed += 1
        self._march_on()

    def _animate(
        self,
        scene: Scene,
        behind: Picture,
        frames: list[Picture],
        then: Callable[[], None],
        hold_ms: int = 0,
    ) -> None:
        self._batch, self._when_played = self._batch + 1, then
        frame_ms = march.FRAME_MS * (3 if self._options.slow else 1)
        self._painter.animate(scene.layout, behind, frames, frame_ms, hold_ms)
        self.send(
            {"do": "await_canvas", "canvas": self._painter.canvas.model_id, "batch": self._batch}
        )
        self._refresh()

    def _end_march(self) -> None:
        self._halt(self._destination)
        if self._crossed == self._scene().length:
            self._arrived()
        self._refresh()

    def _do_played(self, event: Event) -> None:
        if event["batch"] == self._batch and self._when_played:
            self._when_played()

    def _do_shown(self, event: Event) -> None:
        """The page has shown the canvas, or changed its size."""
        self._painter.reset(max(1, int(event["pixels"])))
        self._calm, self._poster = bool(event.get("calm")), ""
        if self._animating and event.get("first"):
            self._end_march()
        else:
            self._refresh()

    def _do_evolve(self, _event: Event) -> None:
        length = self._scene().length
        if self._crossed >= length:
            self._halt(self._rest)
        self._march_to(length)

    def _do_forward(self, _event: Event) -> None:
        self._march_to(min(self._destination + 1, self._scene().length))

    def _do_back(self, _event: Event) -> None:
        self._halt(max(self._rest, self._crossed - 1))
        self._refresh()

    def _do_option(self, event: Event) -> None:
        if event["name"] in vars(self._options):
            setattr(self._options, event["name"], bool(event["value"]))
        self._refresh()

    def _table(self, main: Content, side: Content, style: str = "") -> Markup:
        """The board's column beside a column of controls; one above the other on a phone."""
        layout = self._scene().layout
        size = f"--units:{layout.width:g};--aspect:{layout.width / layout.height:.4f}"
        style += ".broad" * (layout.width > _BROAD)
        grid = tag(f"div.table.{style}", tag("div.main", main), tag("div.side", side), style=size)
        return tag("div.frame", grid)

    def _stage(
        self,
        overlay: Content = None,
        *,
        editable: bool = False,
        camp: bool = False,
        zoomed: bool = False,
    ) -> Markup:
        """With `camp`, the left camp can be picked too. A `zoomed` board has its own window."""
        scene = self._scene()
        layout = scene.layout
        edges = (
            layout.field_left / layout.width,
            layout.top / layout.height,
            layout.field_right / layout.width,
            layout.bottom / layout.height,
        )
        stage = tag(
            "div.stage",
            tag("div", slot(self._painter.canvas), role="img", aria_label=describe(scene)),
            tag("div.poster", art(self._poster)),
            overlay,
            data_field=",".join(f"{n:.5g}" for n in (*edges, layout.columns, layout.rows)),
            data_editable=editable,
            data_camp=camp,
            aria_busy=str(self._animating).lower(),
        )
        if not zoomed:
            return tag("div.scroller", stage)
        backward = any(trail.backward for trail in scene.trails)
        return tag(
            "div.scroller.window",
            tag("div.sheet", stage, rulers(layout)),
            style=f"--scale:{_ZOOM_STEP**self._zoom:.3f}",
            data_follow=f"{layout.halt(self._crossed, backward) / layout.width:.4f}"
            if self._animating
            else None,
            tabindex=0,
            role="group",
            aria_label="The board, which scrolls",
        )

    def _do_zoom(self, event: Event) -> None:
        step = int(event["value"])
        self._zoom = step and min(max(self._zoom + step, _ZOOMS[0]), _ZOOMS[-1])
        self._refresh()

    def _zoom_buttons(self) -> Markup:
        return tag(
            "span.stepper",
            "Zoom",
            button(
                "−",
                "zoom",
                "chip",
                value=-1,
                aria_label="Zoom out",
                disabled=self._zoom == _ZOOMS[0],
            ),
            button(
                "+",
                "zoom",
                "chip",
                value=1,
                aria_label="Zoom in",
                disabled=self._zoom == _ZOOMS[-1],
            ),
            button("Reset", "zoom", "chip", value="0", aria_label="Reset the zoom"),
        )

    def _controls(self, *, enabled: bool = True) -> Markup:
        scene = self._scene()
        length = scene.length * enabled
        back = not (enabled and self._crossed > self._rest)
        kind, meaning = (
            ("Game rules", "Two armies and points. Signs are hidden, and M acts alike both ways.")
            if scene.game
            else ("Physics", "One error, which the gates change just as quantum mechanics has it.")
        )
        return tag(
            "div.controls",
            button("‹", "back", "step", aria_label="Step back", title="Step back", disabled=back),
            button("Evolve", "evolve", "primary", disabled=not length),
            button(
                "›",
                "forward",
                "step",
                aria_label="Step forward",
                title="Step forward",
                disabled=self._crossed >= length,
            ),
            tag(
                "span.key", _KEY if self._forecasting and scene.trails else None, aria_hidden="true"
            ),
            tag("span.kind", kind, title=meaning),
        )

    def _switches(self, *names: str) -> Markup:
        labels = {
            "preview": "Preview",
            "symbols": "Circuit symbols",
            "flip": "Face the player",
            "slow": "Slow march",
        }
        return tag("div.switches", (switch(labels[n], n, getattr(self._options, n)) for n in names))

    def _march_words(self) -> str:
        """Where the armies are, and what they are by now."""
        scene, parts = self._scene(), []
        for trail in scene.trails:
            crossed = min(self._crossed, len(trail.steps))
            army = trail.after(crossed)
            shown = army_words(army, signs=not scene.game)
            name = str(side_of(trail)) if scene.game else "The army"
            if crossed == scene.circuit.columns:
                parts.append(f"{name} arrives as {shown}.")
            elif crossed:
                column = column_name(trail.steps[crossed - 1].column)
                parts.append(f"{name} is {shown} after column {column}.")
            if army.flips and not scene.game:
                readouts = list(scene.circuit.readouts)
                flipped = [str(readouts[index]) for index in army.flips]
                shown_flips = [*flipped[:5], "more"] if flipped[6:] else flipped
                parts.append(
                    f"It flips the readout{'s' * bool(flipped[1:])} of {listed(shown_flips)}."
                )
            if trail.stopped and crossed == len(trail.steps):
                parts.append(trail.stopped)
        return " ".join(parts)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The widget, and a picture of the board for viewers that can't run it."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        data["image/svg+xml"] = scene_svg(self._shown_scene())
        if not self._painter.pixels:
            # A page saved with its widgets' state has no kernel to paint the canvas.
            self._poster = data["image/svg+xml"]
            self._refresh()
        return data, metadata

    def close(self) -> None:
        if painter := getattr(self, "_painter", None):
            painter.close()
        super().close()
