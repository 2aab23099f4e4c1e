"""Reading a user's file of any kind, and reporting its mistakes as `file:line: cause`."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..engine.errors import QwarsError
from ..engine.limits import MAX_FILE_BYTES


class FileError(QwarsError):
    """A file that can't be used."""

    def __init__(self, name: str, line: int | None, cause: str) -> None:
        super().__init__(f"{name}:{line}: {cause}" if line else f"{name}: {cause}")
        self.mistakes = [(line or 0, str(self))]


class Mistakes:
    """Gathers the mistakes of a file's independent parts, to report them all at once."""

    def __init__(self) -> None:
        self._errors: list[FileError] = []

    @contextmanager
    def noted(self) -> Iterator[None]:
        """A mistake ends this block, and reading goes on after it."""
        try:
            yield
        except FileError as error:
            self.add(error)

    def add(self, error: FileError) -> None:
        self._errors.append(error)

    def report(self) -> None:
        """Raise one error with a line for each mistake, if there is any."""
        if self._errors:
            error = self._errors[0]
            error.mistakes = sorted({m for each in self._errors for m in each.mistakes})
            error.args = ("\n".join(text for _, text in error.mistakes),)
            raise error


def check_file_size(name: str, size: int) -> None:
    """Refuse a file past the limit."""
    if size > MAX_FILE_BYTES:
        raise FileError(name, None, f"The file is over the limit of {MAX_FILE_BYTES // 10**6} MB.")


def read_bytes(path: Path) -> bytes:
    """A file's content, but no more than shows that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FileError(str(path), None, f"The file can't be read: {error.strerror}.") from None


def decode(name: str, content: bytes) -> str:
    """The text of a file, whichever encoding and line ends its editor chose."""
    check_file_size(name, len(content))
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", errors="replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode("cp1252", errors="replace")
    if "\0" in text:
        raise FileError(name, None, "This is not a text file, or not one saved as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")
