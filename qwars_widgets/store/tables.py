"""Students' progress, and the column types that all tables share."""

import json
import re
from typing import Any

from sqlalchemy import (
    CheckConstraint,
    Column,
    Dialect,
    Double,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
)


class AnyText(TypeDecorator[str]):
    """Text that may hold a NUL or half a surrogate pair, which database drivers refuse."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        if value is None:
            return None
        return re.sub(r"[\\\0\ud800-\udfff]", lambda found: f"\\u{ord(found[0]):04x}", value)

    def process_result_value(self, value: object, dialect: Dialect) -> str | None:
        if not isinstance(value, str):
            return None
        return re.sub(r"\\u([0-9a-f]{4})", lambda found: chr(int(found[1], 16)), value)


class JsonList(TypeDecorator[tuple[Any, ...]]):
    """A tuple, kept as the text of a JSON list."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: tuple[Any, ...] | None, dialect: Dialect) -> str:
        return json.dumps(value)

    def process_result_value(self, value: Any, dialect: Dialect) -> tuple[Any, ...]:
        return tuple(json.loads(value))


metadata = MetaData()

results = Table(
    "results",
    metadata,
    Column("student", String(64), primary_key=True),  # The SHA-256 of the browser's token.
    Column("item", AnyText, primary_key=True),
    Column("stars", Integer, nullable=False),
    Column("first_at", Double, nullable=False),
    CheckConstraint("stars BETWEEN 0 AND 3", name="stars_in_range"),
    sqlite_with_rowid=False,
)

answers = Table(
    "answers",
    metadata,
    Column("student", String(64), primary_key=True),
    Column("item", AnyText, primary_key=True),
    Column("answer", Text, nullable=False),  # A JSON list of strings, escaped to ASCII.
    Column("done", Integer, nullable=False),
    Column("at", Double, nullable=False),
    CheckConstraint("done IN (0, 1)", name="done_or_not"),
    sqlite_with_rowid=False,
)
