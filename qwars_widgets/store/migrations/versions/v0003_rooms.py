"""Games between two computers, and the pages that wait for something to change."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("code", sa.String(16), primary_key=True),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("left_student", sa.String(64)),
        sa.Column("right_student", sa.String(64)),
        sa.Column("left_name", sa.Text, nullable=False),
        sa.Column("right_name", sa.Text, nullable=False),
        sa.Column("offer", sa.String(16)),
        sa.Column("offered_by", sa.Integer),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("outcomes", sa.Text, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
    )
    op.create_index("ix_rooms_changed_at", "rooms", ["changed_at"])
    op.create_table(
        "watchers",
        sa.Column("topic", sa.String(64), primary_key=True),
        sa.Column("page", sa.String(32), primary_key=True),
        sa.Column("student", sa.String(64)),
        sa.Column("machine", sa.String(64), nullable=False),
        sa.Column("port", sa.Integer, nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False),
    )
