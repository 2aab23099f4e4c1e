"""A search's limits and progress."""

import time
from collections.abc import Callable
from contextvars import ContextVar
from math import inf

_REPORT_EVERY = 0.2
# Whoever runs a search in the background can set this, to stop it once nobody waits for it.
CALLED_OFF: ContextVar[Callable[[], bool]] = ContextVar("called_off", default=lambda: False)


class OutOfTimeError(Exception):
    """The search was cut short."""


class Budget:
    """Searches report their work here often, and are stopped from here."""

    def __init__(
        self,
        seconds: float | None = None,
        progress: Callable[[int, float], object] | None = None,
        *,
        positions: float = inf,
    ) -> None:
        self.positions, self._most = 0, positions
        self._seconds, self._progress = seconds, progress
        self._started, self._reported = time.perf_counter(), 0.0

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._started

    def spend(self, positions: int) -> None:
        self.positions += positions
        elapsed = self.elapsed
        if elapsed - self._reported >= _REPORT_EVERY:
            self._reported = elapsed
            if CALLED_OFF.get()():
                raise OutOfTimeError
            if self._progress:
                self._progress(self.positions, elapsed)
        if self.positions > self._most or (self._seconds is not None and elapsed >= self._seconds):
            raise OutOfTimeError
