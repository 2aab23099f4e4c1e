"""Classes: their teachers, members, assignments, wrong tries and games."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _code() -> sa.Column[str]:
    return sa.Column("code", sa.String(16), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "classes",
        _code(),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("secret", sa.String(64), nullable=False),
        sa.Column("names_hidden", sa.Integer, nullable=False),
        sa.Column("opened_at", sa.Double, nullable=False),
    )
    op.create_table(
        "class_teachers", _code(), sa.Column("teacher", sa.String(64), primary_key=True)
    )
    op.create_table(
        "class_members",
        _code(),
        sa.Column("student", sa.String(64), primary_key=True, index=True),
        sa.Column("nickname", sa.Text, nullable=False),
        sa.Column("folded", sa.Text, nullable=False),
        sa.UniqueConstraint("code", "folded", name="one_nickname_each"),
    )
    op.create_table(
        "class_assignments",
        _code(),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("tasks", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
    )
    op.create_table(
        "class_questions",
        _code(),
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_table(
        "class_tries",
        _code(),
        sa.Column("student", sa.String(64), primary_key=True),
        sa.Column("task", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("question", sa.String(64), nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("replies", sa.Text, nullable=False),
    )
    op.create_table(
        "class_games",
        _code(),
        sa.Column("round", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("left_student", sa.String(64), primary_key=True),
        sa.Column("right_student", sa.String(64)),
        sa.Column("room", sa.String(16)),
        sa.Column("preset", sa.Text, nullable=False),
        sa.Column("result", sa.String(16)),
    )
