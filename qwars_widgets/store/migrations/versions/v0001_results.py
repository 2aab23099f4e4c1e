"""Each student's best result for each item."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "results",
        sa.Column("student", sa.String(64), primary_key=True),
        sa.Column("item", sa.Text, primary_key=True),
        sa.Column("stars", sa.Integer, nullable=False),
        sa.Column("first_at", sa.Double, nullable=False),
        sa.CheckConstraint("stars BETWEEN 0 AND 3", name="stars_in_range"),
        sqlite_with_rowid=False,
    )
