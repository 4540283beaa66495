"""What the gateway keeps: the host's choices, members, their ballots, and idempotency keys."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "site",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "members",
        sa.Column("participant", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("joined", sa.DateTime, nullable=False),
        sa.Column("token", sa.Text, unique=True),
    )
    op.create_table(
        "cast_ballots",
        sa.Column("season", sa.Text, primary_key=True),
        sa.Column("round", sa.Text, primary_key=True),
        sa.Column("participant", sa.Text, primary_key=True),
        sa.Column("time", sa.DateTime, primary_key=True),
        sa.Column("option", sa.Text, nullable=False),
        sa.Column("batch", sa.DateTime, index=True),
        sa.Column("counted", sa.Boolean, nullable=False, index=True),
    )
    op.create_table(
        "idempotency_keys",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("request", sa.Text, nullable=False),
        sa.Column("run", sa.Text, nullable=False),
        sa.Column("time", sa.DateTime, nullable=False),
    )
