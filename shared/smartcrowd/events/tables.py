"""The state of runs and steps. These tables are the truth; a message is only a hint to look."""

from enum import StrEnum, auto

import sqlalchemy as sa

from smartcrowd.store.database import METADATA, Instant


class State(StrEnum):
    READY = auto()
    RUNNING = auto()
    DONE = auto()
    #: An input that the step needs is missing. What follows it goes on without its output.
    SKIPPED = auto()
    #: The data or the request is wrong, so another attempt would not help.
    REFUSED = auto()
    FAILED = auto()


PENDING = (State.READY, State.RUNNING)
SETTLED = (State.DONE, State.SKIPPED)
STOPPED = (State.REFUSED, State.FAILED)

RUNS = sa.Table(
    "runs",
    METADATA,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("code", sa.Text, nullable=False),
    # JSON: each goal's name, with the job that opens it and so pins its inputs.
    sa.Column("goals", sa.Text, nullable=False),
    sa.Column("state", sa.Text, nullable=False, index=True),
    sa.Column("submitted", Instant, nullable=False),
    sa.Column("finished", Instant),
    # When somebody last wanted it, to the minute. Clean-up keeps what is in use.
    sa.Column("asked", Instant),
)
STEPS = sa.Table(
    "steps",
    METADATA,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("stage", sa.Text, nullable=False),
    sa.Column("worker", sa.Text, nullable=False),
    sa.Column("job", sa.Text, nullable=False),
    sa.Column("state", sa.Text, nullable=False, index=True),
    sa.Column("attempts", sa.Integer, nullable=False),
    # A token for the latest claim. An earlier holder that wakes up late can change nothing.
    sa.Column("holder", sa.Text),
    # When the sweep should next look: the end of a lease, or of the wait for a message.
    sa.Column("due", Instant),
    sa.Column("output", sa.Text),
    sa.Column("error", sa.Text),
    sa.Column("started", Instant),
    sa.Column("finished", Instant),
)
RUN_STEPS = sa.Table(
    "run_steps",
    METADATA,
    sa.Column("run", sa.Text, sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("goal", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, sa.ForeignKey("steps.key"), primary_key=True, index=True),
    # The stage's place in the graph. A goal's result is the output of its last stage.
    sa.Column("position", sa.Integer, nullable=False),
)
#: How a goal ended. Its steps cannot tell, since another run may try a failed one again.
OUTCOMES = sa.Table(
    "outcomes",
    METADATA,
    sa.Column("run", sa.Text, sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("goal", sa.Text, primary_key=True),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("output", sa.Text),
    sa.Column("error", sa.Text),
    sa.Column("finished", Instant, nullable=False),
)
