"""Undo and redo over states that never change."""

from typing import Generic, TypeVar

State = TypeVar("State")


class History(Generic[State]):
    def __init__(self, first: State, *later: State) -> None:
        self.past = [first, *later]
        self.undone: list[State] = []

    @property
    def now(self) -> State:
        return self.past[-1]

    @property
    def can_undo(self) -> bool:
        return len(self.past) > 1

    def add(self, state: State) -> None:
        self.past.append(state)
        self.undone.clear()

    def undo(self) -> None:
        if self.can_undo:
            self.undone.append(self.past.pop())

    def redo(self) -> None:
        if self.undone:
            self.past.append(self.undone.pop())
