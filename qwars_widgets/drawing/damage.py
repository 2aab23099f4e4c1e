"""The parts of a picture that must be painted again after a change."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from .shapes import Figure, Oval, Picture, Put, Shape, Text


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


# Room for anti-aliasing, and for snapping an area outward to whole pixels on a small screen.
_MARGIN = 5


def damage(old: Picture, new: Picture) -> tuple[list[Area], Picture]:
    """Where two pictures differ, and the part of the new one that reaches into those areas."""
    before, after = Counter(old), Counter(new)
    areas = list({_area(put) for put in (before - after) + (after - before)})
    touched = []
    for put in new:
        left, top, right, bottom = _area(put)
        for area in areas:
            if left < area[2] and area[0] < right and top < area[3] and area[1] < bottom:
                touched.append(put)
                break
    return areas, touched


@lru_cache(maxsize=2048)
def _area(put: Put) -> Area:
    left, top, right, bottom = (edge * put.scale for edge in _extent(put.figure))
    x, y = put.x, put.y
    return Area(x + left - _MARGIN, y + top - _MARGIN, x + right + _MARGIN, y + bottom + _MARGIN)


@lru_cache(maxsize=1024)
def _extent(figure: Figure) -> Area:
    lefts, tops, rights, bottoms = zip(*map(_shape_extent, figure.shapes), strict=True)
    return Area(min(lefts), min(tops), max(rights), max(bottoms))


def _shape_extent(shape: Shape) -> Area:
    if isinstance(shape, Text):
        rx, ry = 0.38 * shape.size * (len(shape.text) + 0.5), 0.7 * shape.size
        return Area(shape.x - rx, shape.y - ry, shape.x + rx, shape.y + ry)
    if isinstance(shape, Oval):
        xs, ys = [shape.x - shape.rx, shape.x + shape.rx], [shape.y - shape.ry, shape.y + shape.ry]
    else:
        numbers = [float(word) for word in shape.outline.split() if not word.isalpha()]
        xs, ys = numbers[::2], numbers[1::2]
    pad = shape.width / 2
    return Area(min(xs) - pad, min(ys) - pad, max(xs) + pad, max(ys) + pad)
