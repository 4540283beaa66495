"""Every experiment by name, in the order of the report, and the questions that they answer."""

from collections.abc import Callable
from dataclasses import dataclass

from smartcrowd.backtest.results import Skipped
from smartcrowd.errors import MissingInputError
from smartcrowd.study.experiments.contested import contested_rounds
from smartcrowd.study.experiments.disagreement import disagreement
from smartcrowd.study.experiments.diversity import diversities
from smartcrowd.study.experiments.expertise import expertise_ranges
from smartcrowd.study.experiments.methods import all_methods, individuals
from smartcrowd.study.experiments.populations import subsamples, without_smallest_clusters
from smartcrowd.study.experiments.replacements import replacements
from smartcrowd.study.experiments.rivals import rivals
from smartcrowd.study.experiments.single_clusters import single_clusters
from smartcrowd.study.experiments.sizes import crowd_sizes
from smartcrowd.study.experiments.strategies import classifiers, concepts, type_counts
from smartcrowd.study.experiments.strategy_crowds import strategy_crowds
from smartcrowd.study.experiments.structures import structures
from smartcrowd.study.experiments.words import topics
from smartcrowd.study.findings import Finding
from smartcrowd.study.material import Material


@dataclass(frozen=True)
class Experiment:
    run: Callable[[Material], Finding]
    title: str
    source: str


EXPERIMENTS = {
    "methods": Experiment(all_methods, "Every method", "Both papers, and beyond them"),
    "contested": Experiment(contested_rounds, "Contested and agreed rounds", "Beyond the papers"),
    "structures": Experiment(structures, "Clusterings and composition", "2019, Figure 3"),
    "individuals": Experiment(individuals, "Individuals beaten", "2019, Figure 4"),
    "rivals": Experiment(rivals, "Random, expert and distance-only crowds", "2019, Figure 5"),
    "words": Experiment(topics, "The clusters' words", "2019, Figure 6"),
    "subsamples": Experiment(subsamples, "Smaller populations", "2019, Figure 6"),
    "smallest-clusters": Experiment(
        without_smallest_clusters, "Without the smallest clusters", "2019, in the text"
    ),
    "diversity": Experiment(diversities, "Inferred and judgment diversity", "2019, Figure 7"),
    "disagreement": Experiment(disagreement, "Disagreement among clusters", "2019, Equation 3"),
    "single-clusters": Experiment(single_clusters, "Crowds from one cluster", "2019, Figure 8a, b"),
    "expertise": Experiment(expertise_ranges, "The range of expertise", "2019, Figure 8c"),
    "sizes": Experiment(crowd_sizes, "Crowd size", "2019, Figure 9a"),
    "replacements": Experiment(replacements, "Experts replaced", "2019, Figure 9b"),
    "classifiers": Experiment(classifiers, "Strategy classifiers", "2018, Tables II and III"),
    "types": Experiment(type_counts, "Participant types", "2018, in the text"),
    "strategy-crowds": Experiment(
        strategy_crowds, "Crowds that mix strategies", "2018, Figures 2 to 5"
    ),
    "concepts": Experiment(concepts, "Concepts behind the strategies", "2018, Table IV"),
}

#: The 2019 paper's research questions, each with the experiment that answers it.
QUESTIONS = {
    "RQ1": ("Do people's posts reveal diversity, and allow a wise crowd?", "disagreement"),
    "RQ2": ("Does a crowd chosen for diversity beat a random one?", "methods"),
    "RQ3": ("Does it beat a crowd chosen for expertise?", "rivals"),
    "RQ4": ("Which is worth more, diversity or expertise?", "replacements"),
    "RQ5": ("Does diversity's benefit depend on the population's expertise?", "expertise"),
    "RQ6": ("Does diversity's benefit vary with the size of the crowd?", "sizes"),
}


def run_experiment(name: str, material: Material) -> Finding | Skipped:
    try:
        return EXPERIMENTS[name].run(material)
    except MissingInputError as reason:
        return Skipped(name, str(reason))
