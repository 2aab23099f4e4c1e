"""Progress in the browser's storage, where it is the text of an export file."""

from collections.abc import Callable, Mapping

from ...formats.files import FileError
from ...progress import export_file
from ...progress.answer import Answer, latest
from ...progress.errors import Cause, StoreError
from ...progress.result import Result, best


class StorageKeeper:
    """A worker can't reach storage, so the page's script sends each change and stores each save."""

    def __init__(self, store: Callable[[str], None]) -> None:
        self._store = store
        self._results: dict[str, Result] = {}
        self._answers: dict[str, Answer] = {}
        self._unreadable = ""

    def take(self, text: str) -> None:
        """What is stored now. If another tab has written over our last save, save both."""
        try:
            stored = export_file.read("storage", text.encode()) if text else ({}, {})
        except FileError as error:
            self._unreadable = str(error)
            return
        self._unreadable = ""
        self._merge(*stored)
        if text and stored != (self._results, self._answers):
            self._write()

    def load(self, student: str) -> tuple[dict[str, Result], dict[str, Answer]]:
        # A newer site on the same host may have written it, so it is left as it is.
        if self._unreadable:
            raise StoreError(Cause.UNREADABLE, self._unreadable)
        return dict(self._results), dict(self._answers)

    def save(
        self, student: str, results: Mapping[str, Result], answers: Mapping[str, Answer]
    ) -> None:
        self.load(student)
        if results or answers:
            self._merge(results, answers)
            self._write()

    def _merge(self, results: Mapping[str, Result], answers: Mapping[str, Answer]) -> None:
        for item, result in results.items():
            self._results[item] = best(result, self._results.get(item))
        for item, answer in answers.items():
            self._answers[item] = latest(answer, self._answers.get(item))

    def _write(self) -> None:
        self._store(export_file.write(self._results, self._answers))
