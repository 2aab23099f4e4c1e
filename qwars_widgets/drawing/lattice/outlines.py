"""Plane geometry: the outline around some qubits, and the line through them."""

from collections.abc import Sequence
from math import atan2, cos, dist, pi, sin
from statistics import fmean

Point = tuple[float, float]

_DOT, _ARC_STEPS, _MOST_BULGE = 40, 16, 76


def middle(points: Sequence[Point]) -> Point:
    return fmean(x for x, _ in points), fmean(y for _, y in points)


def toward(start: Point, end: Point, length: float) -> Point:
    """The point that far along the way, or the end if that is nearer."""
    share = min(1, length / (dist(start, end) or 1))
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def around(points: Sequence[Point], inside: Point) -> list[Point]:
    """A polygon on the points. If they are in line, it is a half disc that faces from `inside`."""
    (ax, ay), (bx, by) = first, last = min(points), max(points)
    length = dist(first, last)
    if not length:
        turns = (n * 2 * pi / _ARC_STEPS for n in range(_ARC_STEPS))
        return [(ax + _DOT * cos(turn), ay + _DOT * sin(turn)) for turn in turns]
    nx, ny = (by - ay) / length, (ax - bx) / length
    if any(abs((x - ax) * nx + (y - ay) * ny) > 1 for x, y in points):
        cx, cy = middle(points)
        # One in the very middle, such as a check's own ancilla, would cut a notch.
        rim = [point for point in points if dist(point, (cx, cy)) > _DOT / 2 or len(points) < 5]
        return sorted(rim or points, key=lambda point: atan2(point[1] - cy, point[0] - cx))
    cx, cy = middle([first, last])
    bulge = min(length / 2, _MOST_BULGE)
    if (inside[0] - cx) * nx + (inside[1] - cy) * ny > 1:
        bulge = -bulge
    arc = ((cos(n * pi / _ARC_STEPS), bulge * sin(n * pi / _ARC_STEPS)) for n in range(_ARC_STEPS))
    return [*((cx + (ax - cx) * c + nx * s, cy + (ay - cy) * c + ny * s) for c, s in arc), last]


def inset(corners: Sequence[Point], margin: float) -> list[Point]:
    """The polygon shrunk about its middle, by about that margin."""
    cx, cy = centre = middle(corners)
    share = max(0.3, 1 - margin / (fmean(dist(corner, centre) for corner in corners) or 1))
    return [(cx + (x - cx) * share, cy + (y - cy) * share) for x, y in corners]


def polygon(corners: Sequence[Point]) -> str:
    return "M " + " L ".join(f"{x:.1f} {y:.1f}" for x, y in corners) + " Z"


def segment(start: Point, end: Point) -> str:
    return "M {:.1f} {:.1f} L {:.1f} {:.1f}".format(*start, *end)


def thread(points: Sequence[Point]) -> str:
    """The outline of a shortest tree through the points."""
    nearest = dict.fromkeys(points, points[0])
    strokes = []
    while nearest:
        joined = min(nearest, key=lambda point: dist(point, nearest[point]))
        strokes.append(segment(nearest.pop(joined), joined))
        for point, anchor in nearest.items():
            if dist(point, joined) < dist(point, anchor):
                nearest[point] = joined
    return " ".join(strokes)
