"""What is followed and what has been fetched, what was done once, and who has been forgotten."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "follows",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("season", sa.Text, primary_key=True),
        sa.Column("top", sa.Integer),
    )
    op.create_table(
        "followed_teams",
        sa.Column("follow", sa.Text, primary_key=True),
        sa.Column("season", sa.Text, primary_key=True),
        sa.Column("entry", sa.Text, primary_key=True),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("manager", sa.Text),
        sa.Column("seated", sa.Boolean, nullable=False),
    )
    op.create_table(
        "answers",
        sa.Column("season", sa.Text, primary_key=True),
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("item", sa.Text, primary_key=True),
        sa.Column("asked", sa.DateTime, nullable=False),
        sa.Column("detail", sa.Text, nullable=False),
        sa.Column("rows", sa.Text),
    )
    op.create_table(
        "fetching",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("due", sa.DateTime),
        sa.Column("wanted", sa.DateTime),
        sa.Column("behind", sa.Boolean, nullable=False),
        sa.Column("problem", sa.Text),
        sa.Column("failing_since", sa.DateTime),
    )
    op.create_table(
        "pace",
        sa.Column("service", sa.Text, primary_key=True),
        sa.Column("free_at", sa.Double, nullable=False),
    )
    op.create_table("done_once", sa.Column("key", sa.Text, primary_key=True))
    op.create_table("forgotten", sa.Column("mark", sa.Text, primary_key=True))
