"""How each goal of a run ended, and when a run was last asked for."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.execute("DELETE FROM runs")  # They have no outcomes, and can be made again.
    op.add_column("runs", sa.Column("asked", sa.DateTime))
    op.create_table(
        "outcomes",
        sa.Column("run", sa.Text, sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("goal", sa.Text, primary_key=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("output", sa.Text),
        sa.Column("error", sa.Text),
        sa.Column("finished", sa.DateTime, nullable=False),
    )
