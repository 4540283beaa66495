"""Every crowd method, by name."""

from functools import partial

from smartcrowd.clustering.clusters import STRUCTURES
from smartcrowd.crowds.baselines import random_crowds, whole_crowd
from smartcrowd.crowds.determinantal import pick_diverse, skill_diverse
from smartcrowd.crowds.distance import spread_crowds, spread_representatives, w2v_div
from smartcrowd.crowds.experts import contribution_weights, experts, recent_top_five
from smartcrowd.crowds.method import Method, Needs
from smartcrowd.crowds.pareto import smartcrowd, smartcrowd_knee
from smartcrowd.crowds.representatives import cluster_medoids, cluster_vote, random_representatives
from smartcrowd.crowds.strategy_diverse import strategy_diverse
from smartcrowd.errors import InputError
from smartcrowd.geometry import METRICS

WHOLE_CROWD = "whole-crowd"
RANDOM = "random"

METHODS = {
    method.name: method
    for method in (
        Method(WHOLE_CROWD, whole_crowd),
        Method(RANDOM, random_crowds),
        # The 2019 paper
        Method("smartcrowd", smartcrowd, Needs.CLUSTERS, shown_as="smartcrowd-knee"),
        Method("smartcrowd-knee", smartcrowd_knee, Needs.CLUSTERS),
        *(
            Method(f"clusters-{by}", partial(random_representatives, by), Needs.CLUSTERS)
            for by in STRUCTURES
        ),
        *(
            Method(f"max-{by}", partial(spread_representatives, by), Needs.CLUSTERS)
            for by in METRICS
        ),
        *(Method(f"average-{by}", partial(spread_crowds, by), Needs.VECTORS) for by in METRICS),
        *(
            Method(f"expert-top-{percent}", partial(experts, percent), Needs.EXPERTISE)
            for percent in (1, 2, 5, 10, 20)
        ),
        # The 2018 paper
        Method("strategy-diverse", strategy_diverse, Needs.TYPES),
        Method("w2v-div", w2v_div, Needs.VECTORS),
        # Beyond the papers
        Method("recent-top-5", recent_top_five, Needs.RECORD),
        Method("contribution-weights", contribution_weights, Needs.RECORD),
        Method("cluster-medoids", cluster_medoids, Needs.CLUSTERS),
        Method("cluster-vote", cluster_vote, Needs.CLUSTERS),
        Method("pick-diverse", pick_diverse, Needs.RECORD),
        Method("skill-diverse", skill_diverse, Needs.RECORD),
    )
}


def find_method(method: str | Method) -> Method:
    """The method of that name. A user's own `Method` passes through."""
    if isinstance(method, Method):
        return method
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}. Choose from {', '.join(METHODS)}.")
    return METHODS[method]
