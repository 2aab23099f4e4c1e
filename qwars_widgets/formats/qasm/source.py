"""OpenQASM text as a list of statements that know their lines, with included files put in.

Qiskit never sees an `include`, so it can't be made to open a file.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...engine.errors import LimitError, quoted
from ...engine.limits import MAX_FILE_BYTES, MAX_GATES
from ..files import FileError, decode, read_bytes

LIBRARIES = ("qelib1.inc", "stdgates.inc")
MAX_INCLUDES = 64
# Qiskit's parsers recurse on brackets and on operators.
MAX_NESTING = 64
MAX_OPERATIONS = 256

_COMMENT = re.compile(
    r'"[^"\n]*"|//.*|^[ \t]*#(?!pragma\b).*|/\*(?s:.*?)(?:\*/|(?P<open>\Z))', re.MULTILINE
)
_MARK = re.compile(r"\bin\s*\{[^{};]*\}|\[\s*\{[^{};]*\}|[;{}]")
_ELSE = re.compile(r"\s*else\b")
_HEADER = re.compile(
    r"OPENQASM\s*([0-9]{1,3})(?:\.[0-9]+)?\s*(?:;|$)", re.IGNORECASE | re.MULTILINE
)
_INCLUDE = re.compile(r"""include\s*["']([^"'\n]*)["']\s*;""")
_VERSION_3 = re.compile(r"(qubit|bit)\b\s*[\[\w]|[^$]*\$[0-9]")
_DECLARED = re.compile(r"(?:gate|opaque|qreg|creg|let|const|input|qubit|bit)\b([^=;{]*)")
_NOT_A_GATE = ("barrier", "gate", "opaque", "qreg", "creg", "qubit", "bit")


class Statement(NamedTuple):
    file: str
    line: int
    text: str

    def error(self, cause: str, lines_in: int = 0) -> FileError:
        """A refusal that quotes the statement, from one of its lines on."""
        lines = self.text.split("\n")
        lines_in = min(lines_in, len(lines) - 1)
        shown = " ".join(" ".join(lines[lines_in : lines_in + 3]).split()).split(";")[0]
        return FileError(self.file, self.line + lines_in, f"{quoted(shown, 60)}: {cause}")

    @property
    def declares(self) -> str | None:
        """The name that it introduces."""
        if not (match := _DECLARED.match(self.text)):
            return None
        names = re.findall(r"\w+", re.sub(r"\[[^\[\]]*\]", " ", match[1]))
        return (names[0] if self.defines_gate else names[-1]) if names else None

    @property
    def defines_gate(self) -> bool:
        return re.match(r"(gate|opaque)\b", self.text) is not None


class QasmProgram:
    """Only a file that is read from a `folder` may include others."""

    def __init__(self, name: str, text: str, folder: Path | None) -> None:
        self.statements: list[Statement] = []
        self._version: int | None = None
        self._libraries: set[str] = set()
        self._includes = self._bytes = self._gates = 0
        self._read(name, text, folder)

    @property
    def version(self) -> int:
        """What the header says or, where there is none, what the text looks like."""
        if self._version:
            return self._version
        newer = (_VERSION_3.match(statement.text) for statement in self.statements)
        return 3 if "stdgates.inc" in self._libraries or any(newer) else 2

    def _read(self, name: str, text: str, folder: Path | None) -> None:
        self._bytes += len(text)
        if self._bytes > MAX_FILE_BYTES:
            raise LimitError(f"A file and its includes hold at most {MAX_FILE_BYTES // 10**6} MB.")
        for statement in _split(name, _without_comments(name, text)):
            if header := _HEADER.match(statement.text):
                self._version = int(header[1])
                if self._version not in (2, 3):
                    raise statement.error("Only OpenQASM 2 and 3 can be read.")
                if header.end() < len(statement.text):
                    raise statement.error("The header needs a semicolon at its end.")
            elif include := _INCLUDE.fullmatch(statement.text):
                self._include(statement, include[1], folder)
            else:
                self._add(statement)

    def _add(self, statement: Statement) -> None:
        text = statement.text
        if "include" in text and re.search(r"\binclude\b", text):
            raise statement.error('Write an include as a statement of its own: include "name";')
        if len(text) > MAX_NESTING:
            _check_depth(statement)
        if not text.startswith(_NOT_A_GATE):
            self._gates += text.count(";")
            if self._gates > MAX_GATES:
                raise statement.error(f"A circuit holds at most {MAX_GATES:,} gates.")
        self.statements.append(statement)

    def _include(self, statement: Statement, target: str, folder: Path | None) -> None:
        if target in LIBRARIES:
            self._libraries.add(target)
            return
        if folder is None:
            raise statement.error(
                "An upload or a paste can include only qelib1.inc and stdgates.inc. "
                "Put the other file's text in its place."
            )
        self._includes += 1
        if self._includes > MAX_INCLUDES:
            raise statement.error(
                f"A file has at most {MAX_INCLUDES} includes. Does one include itself?"
            )
        path = folder / target.replace("\\", "/")
        if not path.is_file():
            raise statement.error(f"There is no such file in {folder}.")
        self._read(str(path), decode(str(path), read_bytes(path)), path.parent)


def _without_comments(name: str, text: str) -> str:
    """A `#` heading counts as a comment. Every line keeps its number."""

    def blank(match: re.Match[str]) -> str:
        if match["open"] is not None:
            line = text.count("\n", 0, match.start()) + 1
            raise FileError(name, line, "The comment that begins with /* has no end.")
        return match[0] if match[0].startswith('"') else " " + "\n" * match[0].count("\n")

    return _COMMENT.sub(blank, text)


def _split(name: str, text: str) -> Iterator[Statement]:
    line, start = 1, 0
    for end in _ends(text):
        piece = text[start:end]
        body = piece.lstrip()
        if body.strip(";"):
            yield Statement(
                name, line + piece.count("\n", 0, len(piece) - len(body)), body.rstrip()
            )
        line, start = line + piece.count("\n"), end


def _ends(text: str) -> Iterator[int]:
    """A statement ends with a semicolon or a block. The braces of a set are not a block."""
    depth = 0
    for match in _MARK.finditer(text):
        mark = match[0]
        depth += (mark == "{") - (mark == "}")
        if depth <= 0 and len(mark) == 1 and not _ELSE.match(text, match.end()):
            depth = 0
            yield match.end()
    yield len(text)


def _check_depth(statement: Statement) -> None:
    depth = operators = 0
    for mark in re.findall(r"[-+*/^&|!~@()\[\]{};]", statement.text):
        depth += (mark in "([{") - (mark in ")]}")
        operators = 0 if mark == ";" else operators + (mark not in "()[]{}")
        if depth > MAX_NESTING:
            raise statement.error(f"Brackets nest at most {MAX_NESTING} deep.")
        if operators > MAX_OPERATIONS:
            raise statement.error(f"A statement has at most {MAX_OPERATIONS} operators.")
