"""What an activity offers so that a lesson can save its answer and bring it back."""

from typing import Protocol


class Answerable(Protocol):
    """Answers are filed under a hash of `content`, so neither it nor `answer` may change form."""

    @property
    def content(self) -> object:
        """What is asked, as JSON data, without the words that only explain it."""

    @property
    def answer(self) -> list[str] | None:
        """The student's answer as text. None leaves the last one as it was saved."""

    @property
    def done(self) -> bool:
        """Whether the student's own answer is right."""

    def restore(self, answer: list[str]) -> None:
        """Take up an answer, or raise a `ValueError` and change nothing."""
