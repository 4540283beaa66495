"""The 2018 paper's tables: its classifiers, the types that they give, and the concepts behind."""

import polars as pl

from smartcrowd.errors import MissingInputError
from smartcrowd.seeds import generator
from smartcrowd.strategies.evaluation import evaluate
from smartcrowd.strategies.examples import shipped_examples
from smartcrowd.study import wording
from smartcrowd.study.findings import Bars, Finding
from smartcrowd.study.material import Material

_CONCEPTS_SHOWN = 10


def classifiers(material: Material) -> Finding:
    """Tables II and III."""
    _types(material)
    own, settings = material.examples, material.settings
    scores = evaluate(
        shipped_examples() if own is None else own,
        recipe=settings.strategies.recipe,
        rng=generator(settings.seed, "classifiers", "evaluation"),
    )
    held_out = scores.filter(split="test", label=1).select("strategy", "f_score")
    found = wording.listed(f"{score:.2f} for {name}" for name, score in held_out.iter_rows())
    source = (
        "These are the shipped, model-written examples about FPL, so the scores say nothing of "
        "how well this data's posts are classified."
        if own is None
        else "These are the labelled posts that the classifiers were given."
    )
    return Finding(
        f"On examples that were set aside, the F-score of finding a strategy is {found}. {source}",
        {
            title: scores.filter(split=split).drop("split")
            for title, split in (
                ("Cross-validation", "cross-validation"),
                ("Validation", "validation"),
                ("Test", "test"),
            )
        },
    )


def type_counts(material: Material) -> Finding:
    types = _types(material)
    table = (
        types.group_by("type")
        .agg(people=pl.len(), people_share=pl.len() / len(types))
        .sort("people", "type", descending=[True, False])
    )
    counts = table.select("type", "people")
    found = wording.listed(f"{people:,} {name}" for name, people in counts.iter_rows())
    return Finding(
        f"By the strategies in their posts, the {len(types):,} people are {found}.",
        {"Types": table},
        [Bars("Participants of each type", "People", counts)],
    )


def concepts(material: Material) -> Finding:
    """Table IV."""
    explanation = material.explanation
    if explanation is None:
        raise MissingInputError("It needs posts, and a players table or a knowledge graph.")
    shared = explanation.shared[:_CONCEPTS_SHOWN]
    if not shared:
        return Finding(f"No concept in {explanation.graph} is reached by two strategies.", {})
    table = pl.DataFrame(
        {
            "concept": concept.label,
            "score": concept.score,
            "strategies": ", ".join(concept.strategies),
            "strongest_keyword": concept.reasons[0].keyword,
        }
        for concept in shared
    )
    return Finding(
        f"Two or more strategies reach {wording.counted(len(explanation.shared), 'concept')} in "
        f"{explanation.graph}, led by {shared[0].label}. This describes the keywords, and is no "
        "evidence that a crowd does better.",
        {"Shared concepts": table},
        [Bars("Concepts that strategies share", "Score (Equation 2)", table[:, :2])],
    )


def _types(material: Material) -> pl.DataFrame:
    types = material.checkpoint.types
    if types is None or types.is_empty():
        raise MissingInputError("No posts have been classified by strategy.")
    return types
