"""The tables of classes. Every row has its class's code, so that one deletion finds them all."""

from sqlalchemy import Column, Double, Integer, String, Table, Text, UniqueConstraint

from .tables import AnyText, metadata

classes = Table(
    "classes",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("title", AnyText, nullable=False),
    Column("secret", String(64), nullable=False),  # The SHA-256 of the teacher's secret.
    Column("names_hidden", Integer, nullable=False),
    Column("opened_at", Double, nullable=False),
)

# The browsers that opened the class or have since given its secret.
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
    Column("folded", AnyText, nullable=False),  # What nicknames that read alike have in common.
    UniqueConstraint("code", "folded", name="one_nickname_each"),
)

assignments = Table(
    "class_assignments",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("name", AnyText, primary_key=True),
    Column("title", AnyText, nullable=False),
    Column("tasks", Text, nullable=False),  # A JSON list of [key, label].
    Column("number", Integer, nullable=False),  # The latest has the highest.
)

# What a wrong try was a try at: an exercise's file without hints, or "" for a step with no board.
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
    Column("answer", Text, nullable=False),  # This and the next are JSON lists of strings.
    Column("replies", Text, nullable=False),
)

games = Table(
    "class_games",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("left_student", String(64), primary_key=True),
    Column("right_student", String(64)),  # This and the room are null for one who sits out.
    Column("room", String(16)),
    Column("preset", AnyText, nullable=False),
    Column("result", String(16)),  # Copied from the room, which expires before a term is over.
)

CLASS_TABLES = (games, tries, questions, assignments, members, teachers, classes)
