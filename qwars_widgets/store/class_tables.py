"""The tables of classes. Every row has its class's code, so that one deletion finds them all.

`classroom/rows.py` has a row for each table, and says what its columns mean.
"""

from sqlalchemy import Column, Double, Integer, String, Table, UniqueConstraint

from .tables import AnyText, JsonList, metadata

classes = Table(
    "classes",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("title", AnyText, nullable=False),
    Column("secret", String(64), nullable=False),
    Column("names_hidden", Integer, nullable=False),
    Column("opened_at", Double, nullable=False),
)

teachers = Table(
    "class_teachers",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("teacher", String(64), primary_key=True),
)

members = Table(
    "class_members",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("student", String(64), primary_key=True, index=True),
    Column("nickname", AnyText, nullable=False),
    Column("folded", AnyText, nullable=False),
    UniqueConstraint("code", "folded", name="one_nickname_each"),
)

assignments = Table(
    "class_assignments",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("name", AnyText, primary_key=True),
    Column("title", AnyText, nullable=False),
    Column("tasks", JsonList, nullable=False),
    Column("number", Integer, nullable=False),
)

questions = Table(
    "class_questions",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("digest", String(64), primary_key=True),
    Column("text", AnyText, nullable=False),
)

tries = Table(
    "class_tries",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("student", String(64), primary_key=True),
    Column("task", AnyText, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("question", String(64), nullable=False),
    Column("answer", JsonList, nullable=False),
    Column("replies", JsonList, nullable=False),
)

games = Table(
    "class_games",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("left_student", String(64), primary_key=True),
    Column("right_student", String(64)),
    Column("room", String(16)),
    Column("preset", AnyText, nullable=False),
    Column("result", String(16)),
)

CLASS_TABLES = (games, tries, questions, assignments, members, teachers, classes)
