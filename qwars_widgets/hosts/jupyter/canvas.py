"""Painting pictures with ipycanvas. All use of its private API is here.

Its public methods validate each colour and width as a trait, which is too slow for animation,
and all canvases share one queue, so one march would hold up every other board on the page. So
each board gets its own queue, and each figure's commands are built once.
"""

import time
from functools import lru_cache
from math import sqrt, tau
from typing import Any

from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS, _CanvasManager

from ...drawing.damage import damage
from ...drawing.layout import Layout
from ...drawing.shapes import FONT, Extent, Figure, Oval, Path, Picture, Text

Command = tuple[int, tuple[Any, ...]]

# Phones refuse larger canvases.
_MAX_SIDE, _MAX_AREA = 16_000, 16_000_000
_MAX_ANIMATED_AREA = 9_000_000
_OUTLINE_STEPS = {
    "M": ("moveTo", 2),
    "L": ("lineTo", 2),
    "Q": ("quadraticCurveTo", 4),
    "Z": ("closePath", 0),
}
_LONGEST_ANIMATION = 30
_retired: list[tuple[float, tuple[Any, ...]]] = []


class Painter:
    """A visible canvas, and a hidden one that holds the backdrop during a march."""

    def __init__(self) -> None:
        self._queue = _CanvasManager()
        self.canvas = Canvas(width=1, height=1, _canvas_manager=self._queue)
        self._backdrop = Canvas(
            width=1,
            height=1,
            layout=self.canvas.layout,
            _canvas_manager=self._queue,
            _send_client_ready_event=False,
        )
        self._pixels = 0
        self._showing: tuple[Layout | Extent, Picture] | None = None

    @property
    def key(self) -> str:
        return str(self.canvas.model_id)

    @property
    def is_nimble(self) -> bool:
        return bool(self.canvas.width * self.canvas.height <= _MAX_ANIMATED_AREA)

    def reset(self, pixels: int) -> None:
        self._pixels, self._showing = pixels, None

    def paint(self, layout: Layout | Extent, picture: Picture) -> None:
        """Show a picture, by painting only where it differs from the last."""
        scale = self._fit(self.canvas, layout)
        previous, self._showing = self._showing, (layout, picture)
        commands = [*_begin(self.canvas), _do("save")]
        if previous and previous[0] == layout:
            areas, picture = damage(previous[1], picture)
            if not areas:
                return
            commands += [_do("resetTransform"), _do("beginPath")]
            for area in areas:
                left, top, right, bottom = (round(edge * scale) for edge in area)
                commands.append(_do("rect", left, top, right - left, bottom - top))
            commands.append(_do("clip"))
        self._queue._send_custom([*commands, *_picture(picture, scale), _do("restore")])
        # Let the kernel's sending thread run, so that the picture leaves before the page's text.
        time.sleep(0.0003)

    def animate(
        self, layout: Layout, backdrop: Picture, frames: list[Picture], frame_ms: int, hold_ms: int
    ) -> None:
        self._showing = None
        self._fit(self._backdrop, layout)
        scale = self._fit(self.canvas, layout)
        commands = [*_begin(self._backdrop), *_picture(backdrop, scale), *_begin(self.canvas)]
        for frame in frames:
            commands += [
                _do("resetTransform"),
                _set("global_alpha", 1),
                _do("drawImage", _reference(self._backdrop), 0, 0),
                *_picture(frame, scale),
                _do("sleep", frame_ms),
            ]
        self._queue._send_custom([*commands, _do("sleep", hold_ms)])

    def close(self) -> None:
        """The browser may still be playing its last frames, so its widgets go some time later."""
        while _retired and time.monotonic() - _retired[0][0] > _LONGEST_ANIMATION:
            for widget in _retired.pop(0)[1]:
                widget.close()
        widgets = self.canvas.layout, self.canvas, self._backdrop, self._queue
        _retired.append((time.monotonic(), widgets))

    def _fit(self, canvas: Canvas, layout: Layout | Extent) -> float:
        """Give the canvas one pixel for each of the screen's. Returns pixels per unit."""
        width, height = layout.width, layout.height
        scale = min(
            self._pixels / width, _MAX_SIDE / max(width, height), sqrt(_MAX_AREA / width / height)
        )
        with canvas.hold_sync():
            canvas.width, canvas.height = max(1, round(width * scale)), max(1, int(height * scale))
        return scale


def _reference(canvas: Canvas) -> str:
    return f"IPY_MODEL_{canvas.model_id}"


def _do(name: str, *arguments: Any) -> Command:
    return COMMANDS[name], arguments


def _set(attribute: str, value: object) -> Command:
    return _do("set", Canvas.ATTRS[attribute], value)


def _begin(canvas: Canvas) -> list[Command]:
    # A page that has just loaded knows of no earlier choice of canvas, so every batch names one.
    return [
        _do("switchCanvas", _reference(canvas)),
        _set("text_align", "center"),
        _set("line_cap", "round"),
        _set("line_join", "round"),
    ]


def _picture(picture: Picture, scale: float) -> list[Command]:
    commands, alpha = [], -1.0
    for put in picture:
        size = put.scale * scale
        matrix = (size * put.squash, 0, 0, size, put.x * scale, put.y * scale)
        commands.append(_do("setTransform", *(round(value, 4) for value in matrix)))
        if put.alpha != alpha:
            alpha = put.alpha
            commands.append(_set("global_alpha", round(alpha, 2)))
        commands += _figure(put.figure)
    return commands


@lru_cache(maxsize=1024)
def _figure(figure: Figure) -> list[Command]:
    commands: list[Command] = []
    style: dict[str, object] = {}

    def use(**wanted: object) -> None:
        commands.extend(
            _set(key, value) for key, value in wanted.items() if style.get(key) != value
        )
        style.update(wanted)

    for shape in figure.shapes:
        if isinstance(shape, Text):
            use(font=f"700 {shape.size:g}px {FONT}", fill_style=shape.fill)
            commands.append(_do("fillText", shape.text, shape.x, shape.baseline))
            continue
        commands += [_do("beginPath"), *_outline(shape)]
        if shape.fill:
            use(fill_style=shape.fill)
            commands.append(_do("fill"))
        if shape.stroke:
            use(stroke_style=shape.stroke, line_width=shape.width)
            if isinstance(shape, Path) and shape.dash:
                commands += [_do("setLineDash", shape.dash), _do("stroke"), _do("setLineDash", ())]
            else:
                commands.append(_do("stroke"))
    return commands


def _outline(shape: Path | Oval) -> list[Command]:
    if isinstance(shape, Oval):
        return [_do("ellipse", shape.x, shape.y, shape.rx, shape.ry, 0, 0, round(tau, 3) + 0.001)]
    commands, words = [], iter(shape.outline.split())
    for letter in words:
        name, count = _OUTLINE_STEPS[letter]
        commands.append(_do(name, *[float(next(words)) for _ in range(count)]))
    return commands
