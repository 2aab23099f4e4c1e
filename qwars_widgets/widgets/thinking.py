"""Searches that run beside the page, so that it keeps answering."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from .panel import Panel

Result = TypeVar("Result")

# One at a time: a class shares its teacher's processor.
_WORKER = ThreadPoolExecutor(1, "qwars-search")


def nudge(panel: Panel, after_ms: int = 0) -> None:
    """Have the page call `_do_nudged`, so that state changes only on the kernel's own thread."""
    panel.send({"do": "nudge", "after": after_ms})


def in_background(panel: Panel, work: Callable[[], Result]) -> "Future[Result]":
    """Start the work, and nudge the panel when it is done."""
    future = _WORKER.submit(work)
    future.add_done_callback(lambda done: None if done.cancelled() else nudge(panel))
    return future
