"""A handout's `roster.toml`: who got which exercises, from which seed."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from ..engine.errors import quoted
from ..formats.files import read_bytes
from ..formats.toml.document import FORMAT, Document
from .class_lists import Student

ROSTER_FILE = "roster.toml"
# JSON's escapes are TOML's, but for these.
_ESCAPES = {0x7F: r"\u007f", 0xA0: r"\u00a0"}
_ONE_NAME = re.compile(r'[^./\\:*?"<>|\x00-\x1f][^/\\:*?"<>|\x00-\x1f]*')


class Assigned(NamedTuple):
    id: str
    file: str  # its name in each student's folder


class Roster(NamedTuple):
    seed: str
    exercises: tuple[Assigned, ...]
    students: tuple[Student, ...]


def read_roster(path: Path) -> Roster:
    document = Document(str(path), read_bytes(path))
    document.allow(["format", "seed", "exercises", "students"])
    exercises = _tables(document, "exercises", Assigned._fields, ("file", "id"))
    students = _tables(document, "students", Student._fields, ("slug",))
    return Roster(
        document.get(str, "seed"),
        tuple(Assigned(**each) for each in exercises),
        tuple(Student(**each) for each in students),
    )


def _tables(
    document: Document, key: str, fields: tuple[str, ...], unique: tuple[str, ...]
) -> list[dict[str, Any]]:
    """The first of the unique fields names a file or folder, so it may not lead elsewhere."""
    tables, seen = document.get(list, key), set()
    for index, table in enumerate(tables):
        cause, keys = "", set(table) if isinstance(table, dict) else set()
        if not set(fields[:2]) <= keys <= set(fields) or {*map(type, table.values())} != {str}:
            cause = f"Each of {key} has the texts {', '.join(fields)}."
        elif not _ONE_NAME.fullmatch(table[unique[0]]):
            cause = f"{quoted(table[unique[0]])} is not a plain file name."
        else:
            for field in unique:
                value = table[field].casefold() if field == unique[0] else table[field]
                if (field, value) in seen:
                    cause = f"The {field} {quoted(table[field])} is given twice."
                seen.add((field, value))
        if cause:
            raise document.error(cause, key, item=index * len(fields))
    return tables


def write_roster(roster: Roster) -> str:
    """The file's text."""

    def table(entry: Assigned | Student) -> str:
        pairs = (f"{key} = {toml_string(value)}" for key, value in entry._asdict().items())
        return f"    {{ {', '.join(pairs)} }},"

    lines = [f"format = {FORMAT}", f"seed = {toml_string(roster.seed)}"]
    lines += ["exercises = [", *map(table, roster.exercises), "]"]
    lines += ["students = [", *map(table, roster.students), "]"]
    return "\n".join(lines) + "\n"


def toml_string(text: str) -> str:
    """Text in quotation marks, escaped so that it is read back as it is."""
    return json.dumps(text, ensure_ascii=False).translate(_ESCAPES)
