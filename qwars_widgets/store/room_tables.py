"""The tables of rooms, and of the pages that wait for something to change."""

from sqlalchemy import Column, Double, Integer, String, Table, Text

from .tables import AnyText, metadata

rooms = Table(
    "rooms",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("setup", Text, nullable=False),  # A position file with no moves.
    Column("moves", Text, nullable=False),  # One a line, without forced passes.
    Column("step", Integer, nullable=False),
    Column("left_student", String(64)),
    Column("right_student", String(64)),
    Column("left_name", AnyText, nullable=False),
    Column("right_name", AnyText, nullable=False),
    Column("offer", String(16)),
    Column("offered_by", Integer),
    Column("number", Integer, nullable=False),
    Column("outcomes", Text, nullable=False),  # A JSON list, with an entry for each finished game.
    Column("changed_at", Double, nullable=False, index=True),
)

watchers = Table(
    "watchers",
    metadata,
    Column("topic", String(64), primary_key=True),
    Column("page", String(32), primary_key=True),
    Column("student", String(64)),
    Column("machine", String(64), nullable=False),
    Column("port", Integer, nullable=False),
    Column("seen_at", Double, nullable=False),
)
