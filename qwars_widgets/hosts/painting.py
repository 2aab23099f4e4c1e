"""Pictures as the commands of a browser's 2D canvas. Each host sends them in its own way."""

from collections.abc import Callable
from functools import lru_cache
from math import sqrt, tau
from typing import Any

from ..drawing.damage import damage
from ..drawing.layout import Layout
from ..drawing.shapes import FONT, Extent, Figure, Oval, Path, Picture, Text

Command = tuple[object, tuple[Any, ...]]

# Phones refuse larger canvases.
_MAX_SIDE, _MAX_AREA = 16_000, 16_000_000
_MAX_ANIMATED_AREA = 9_000_000
_OUTLINE_STEPS = {
    "M": ("moveTo", 2),
    "L": ("lineTo", 2),
    "Q": ("quadraticCurveTo", 4),
    "Z": ("closePath", 0),
}


class Brush:
    """Builds each figure's commands once. `code` is how a host names a method or a property."""

    def __init__(self, code: Callable[[str], object]) -> None:
        self._code = lru_cache(code)
        self._figure = lru_cache(maxsize=1024)(self._build)

    def do(self, name: str, *arguments: Any) -> Command:
        return self._code(name), arguments

    def set(self, name: str, value: object) -> Command:
        return self.do("set", self._code(name), value)

    def begin(self, canvas: str) -> list[Command]:
        # A page that has just loaded knows of no earlier choice of canvas, so each batch names one.
        return [
            self.do("switchCanvas", canvas),
            self.set("textAlign", "center"),
            self.set("lineCap", "round"),
            self.set("lineJoin", "round"),
        ]

    def picture(self, picture: Picture, scale: float) -> list[Command]:
        commands, alpha = [], -1.0
        for put in picture:
            size = put.scale * scale
            matrix = (size * put.squash, 0, 0, size, put.x * scale, put.y * scale)
            commands.append(self.do("setTransform", *(round(value, 4) for value in matrix)))
            if put.alpha != alpha:
                alpha = put.alpha
                commands.append(self.set("globalAlpha", round(alpha, 2)))
            commands += self._figure(put.figure)
        return commands

    def _build(self, figure: Figure) -> list[Command]:
        commands: list[Command] = []
        style: dict[str, object] = {}
        do = self.do

        def use(**wanted: object) -> None:
            commands.extend(self.set(k, v) for k, v in wanted.items() if style.get(k) != v)
            style.update(wanted)

        for shape in figure.shapes:
            if isinstance(shape, Text):
                use(font=f"700 {shape.size:g}px {FONT}", fillStyle=shape.fill)
                commands.append(do("fillText", shape.text, shape.x, shape.baseline))
                continue
            commands += [do("beginPath"), *self._outline(shape)]
            if shape.fill:
                use(fillStyle=shape.fill)
                commands.append(do("fill"))
            if shape.stroke:
                use(strokeStyle=shape.stroke, lineWidth=shape.width)
                if isinstance(shape, Path) and shape.dash:
                    commands += [do("setLineDash", shape.dash), do("stroke"), do("setLineDash", ())]
                else:
                    commands.append(do("stroke"))
        return commands

    def _outline(self, shape: Path | Oval) -> list[Command]:
        if isinstance(shape, Oval):
            turn = round(tau, 3) + 0.001
            return [self.do("ellipse", shape.x, shape.y, shape.rx, shape.ry, 0, 0, turn)]
        commands, words = [], iter(shape.outline.split())
        for letter in words:
            name, count = _OUTLINE_STEPS[letter]
            commands.append(self.do(name, *[float(next(words)) for _ in range(count)]))
        return commands


class Painter:
    """A visible canvas, and a hidden one that holds a backdrop."""

    def __init__(self, brush: Brush, visible: str, hidden: str) -> None:
        self._brush, self._visible, self._hidden = brush, visible, hidden
        self._pixels = self._area = 0
        self._showing: tuple[Layout | Extent, Picture] | None = None
        self._behind: Picture | None = None

    def resize(self, canvas: str, width: int, height: int) -> None:
        raise NotImplementedError

    def send(self, commands: list[Command]) -> None:
        raise NotImplementedError

    @property
    def is_nimble(self) -> bool:
        return self._area <= _MAX_ANIMATED_AREA

    def reset(self, pixels: int) -> None:
        self._pixels, self._showing = pixels, None

    def paint(
        self, layout: Layout | Extent, picture: Picture, backdrop: Picture | None = None
    ) -> None:
        """Show a picture, by painting only where it differs from the last."""
        brush, scale = self._brush, self._fit(self._visible, layout)
        previous, self._showing = self._showing, (layout, picture)
        commands = []
        if backdrop and (not previous or backdrop != self._behind):
            self._fit(self._hidden, layout)
            commands = [*brush.begin(self._hidden), *brush.picture(backdrop, scale)]
            previous = None
        self._behind = backdrop
        commands += [*brush.begin(self._visible), brush.do("save")]
        if previous and previous[0] == layout:
            areas, picture = damage(previous[1], picture)
            if not areas:
                return
            commands += [brush.do("resetTransform"), brush.do("beginPath")]
            for area in areas:
                left, top, right, bottom = (round(edge * scale) for edge in area)
                commands.append(brush.do("rect", left, top, right - left, bottom - top))
            commands.append(brush.do("clip"))
        if backdrop:
            commands += [brush.do("resetTransform"), brush.do("drawImage", self._hidden, 0, 0)]
        self.send([*commands, *brush.picture(picture, scale), brush.do("restore")])

    def animate(
        self, layout: Layout, backdrop: Picture, frames: list[Picture], frame_ms: int, hold_ms: int
    ) -> None:
        self._showing = None
        self._fit(self._hidden, layout)
        brush, scale = self._brush, self._fit(self._visible, layout)
        commands = [*brush.begin(self._hidden), *brush.picture(backdrop, scale)]
        commands += brush.begin(self._visible)
        for frame in frames:
            commands += [
                brush.do("resetTransform"),
                brush.set("globalAlpha", 1),
                brush.do("drawImage", self._hidden, 0, 0),
                *brush.picture(frame, scale),
                brush.do("sleep", frame_ms),
            ]
        self.send([*commands, brush.do("sleep", hold_ms)])

    def _fit(self, canvas: str, layout: Layout | Extent) -> float:
        """Give the canvas one pixel for each of the screen's. Returns pixels per unit."""
        width, height = layout.width, layout.height
        scale = min(
            self._pixels / width, _MAX_SIDE / max(width, height), sqrt(_MAX_AREA / width / height)
        )
        across, down = max(1, round(width * scale)), max(1, int(height * scale))
        self._area = across * down
        self.resize(canvas, across, down)
        return scale
