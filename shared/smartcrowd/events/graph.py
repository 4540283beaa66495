"""The graph of steps: who does what, after which events.

A goal opens with a `Survey` on the ingestion worker, which publishes ``posts.ingested`` and
``picks.ingested``. A stage publishes its event when the last of its steps has settled.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from smartcrowd.events.jobs import Job
from smartcrowd.events.planning import Planner


class Stage(NamedTuple):
    after: set[str]
    plan: Callable[[Planner], Iterable[Job]]
    publishes: str


SURVEYED = {"posts.ingested", "picks.ingested"}
_FITTED = {"picks.ingested", "participants.clustered", "participants.typed"}

#: Each stage comes after those that it waits for.
STAGES = (
    # embedding
    Stage({"posts.ingested"}, Planner.count_words, "words.counted"),
    Stage({"words.counted"}, Planner.train_words, "words.trained"),
    Stage({"words.trained"}, Planner.embed_participants, "participants.embedded"),
    # clustering
    Stage({"participants.embedded"}, Planner.cluster_participants, "participants.clustered"),
    # classification
    Stage({"posts.ingested"}, Planner.train_classifiers, "classifiers.trained"),
    Stage({"classifiers.trained"}, Planner.classify_posts, "posts.classified"),
    Stage({"posts.classified"}, Planner.type_participants, "participants.typed"),
    Stage({"posts.classified"}, Planner.explain_strategies, "strategies.explained"),
    Stage({"posts.ingested"}, Planner.read_captains, "captains.stated"),
    # evaluation
    Stage(_FITTED, Planner.score_methods, "methods.scored"),
    Stage({"methods.scored"}, Planner.compare_methods, "methods.compared"),
    Stage({"methods.compared", "strategies.explained"}, Planner.run_experiments, "experiments.run"),
    Stage({"experiments.run"}, Planner.write_report, "report.written"),
    Stage(_FITTED, Planner.portray_crowd, "crowd.portrayed"),
    Stage(_FITTED | {"captains.stated"}, Planner.rank_players, "players.ranked"),
    Stage({"players.ranked"}, Planner.score_replay, "replay.scored"),
)
