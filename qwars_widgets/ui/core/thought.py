"""Background work about one state, which is called off once that state has gone."""

from collections.abc import Callable
from typing import Generic

from .host import Pending, Result
from .screen import Part, Screen


class Thought(Part, Generic[Result]):
    """States are told apart by identity, so a result can never land on another position."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._subject: object = None
        self._job: Pending[Result] | None = None
        self._held_back: Pending[Result] | None = None

    def is_about(self, subject: object) -> bool:
        return self._job is not None and self._subject is subject

    def start(self, subject: object, work: Callable[[], Result], least_ms: int = 0) -> None:
        """Start the work, unless it has been started. Its result is held back for `least_ms`."""
        if self.is_about(subject):
            return
        self.leave()
        self._subject, self._job = subject, self.screen.host.in_background(work)
        if least_ms:
            self._held_back = job = self._job
            self.screen.later(least_ms, lambda: self._release(job))

    def _release(self, job: Pending[Result]) -> None:
        if self._held_back is job:
            self._held_back = None

    def result(self, subject: object) -> Result | None:
        """None until the work on that subject is done. What the work raised is raised here."""
        job = self._job if self.is_about(subject) else None
        return job.result() if job and job is not self._held_back and job.done() else None

    def keep_if_about(self, subject: object) -> None:
        if not self.is_about(subject):
            self.leave()

    def leave(self) -> None:
        if self._job:
            self._job.cancel()
        self._subject = self._job = None
