"""Each student's latest answer to each step of a lesson."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "answers",
        sa.Column("student", sa.String(64), primary_key=True),
        sa.Column("item", sa.Text, primary_key=True),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("done", sa.Integer, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.CheckConstraint("done IN (0, 1)", name="done_or_not"),
        sqlite_with_rowid=False,
    )
