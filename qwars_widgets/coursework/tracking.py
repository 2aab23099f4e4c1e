"""How long work tells of its progress, without knowing who is watching."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Tracker(Protocol):
    def __call__(self, items: Sequence[T], doing: str, /) -> Iterable[T]: ...


def untracked(items: Sequence[T], _doing: str) -> Iterable[T]:
    return items
