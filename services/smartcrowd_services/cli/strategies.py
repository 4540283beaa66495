"""Commands about the strategies that posts show."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from smartcrowd.errors import InputError
from smartcrowd_services.cli import options, output
from smartcrowd_services.cli.output import say, say_points, say_table, warn
from smartcrowd_services.runtime.config import variable

if TYPE_CHECKING:
    from smartcrowd.knowledge.explanation import Concept

_SPARQL = "https://dbpedia.org/sparql"
_LOOKUP = "https://lookup.dbpedia.org/api/search"

commands = Typer()


@commands.command()
def classify(
    file: Annotated[Path, Argument(help="Posts. Only a text column is needed.")],
    season: options.SeasonName = None,
    preset: options.Preset = None,
    seed: options.Seed = None,
    as_json: options.AsJson = False,
) -> None:
    """Label each post's strategies and stated captain, as CSV."""
    import polars as pl

    from smartcrowd.events.jobs.classification import ClassifyFile
    from smartcrowd.events.planning import classifier_training
    from smartcrowd.tables.spreadsheet import spreadsheet_safe
    from smartcrowd_services.runtime.staging import stage

    home, questions = options.ask(season, preset, seed=seed)
    staged = stage(home.store, file)
    if not questions.catalog.of("players"):
        warn("No players are stored, so no captains can be read. Import a season's players first.")
    models = home.output(classifier_training(questions.catalog, questions.settings))
    job = ClassifyFile(staged, models, questions.catalog, questions.season)
    labels = home.result(job, pl.DataFrame)
    if as_json:
        return output.say_json({"posts": labels})
    sys.stdout.write(spreadsheet_safe(labels).write_csv())
    return None


@commands.command()
def train(
    file: Annotated[
        Path | None, Argument(help="A text column, and a column of 0 and 1 for each strategy.")
    ] = None,
    shipped: Annotated[bool, Option("--shipped", help="Go back to the shipped examples.")] = False,
    preset: options.Preset = None,
    seed: options.Seed = None,
    as_json: options.AsJson = False,
) -> None:
    """Teach the classifiers from your own labelled posts, and measure them."""
    import polars as pl

    from smartcrowd.events.jobs.classification import AdoptExamples
    from smartcrowd_services.runtime.staging import new_request, stage

    if shipped == (file is not None):
        raise InputError("Name a labelled file, or pass --shipped, but not both.")
    home, questions = options.ask(None, preset, seed=seed)
    staged = stage(home.store, file) if file else None
    settings = questions.settings
    job = AdoptExamples(staged, settings.strategies.recipe, settings.seed, new_request())
    scores = home.result(job, pl.DataFrame)
    if as_json:
        return output.say_json({"scores": scores})
    cells = [[f"{x:.2f}" if isinstance(x, float) else x for x in row] for row in scores.rows()]
    say_table(scores.columns, cells)
    return say(f"This home now learns its strategies from {file or 'the shipped examples'}.")


@commands.command()
def explain(
    graph: Annotated[
        Path | None, Option(help="An RDF file. [default: the season's players and clubs]")
    ] = None,
    lookup: Annotated[
        bool, Option("--lookup", help="Map keywords to the graph through DBpedia Lookup.")
    ] = False,
    top: Annotated[int, Option(min=1, help="How many concepts to show.")] = 10,
    season: options.SeasonName = None,
    preset: options.Preset = None,
    seed: options.Seed = None,
    as_json: options.AsJson = False,
) -> None:
    """Show the keywords and concepts behind the strategies."""
    from smartcrowd.knowledge.explanation import Explanation
    from smartcrowd_services.runtime.staging import stage

    if lookup and not graph:
        raise InputError("--lookup needs a DBpedia --graph. `smartcrowd graph FILE` makes one.")
    home, questions = options.ask(season, preset, seed=seed)
    address = (variable("DBPEDIA_LOOKUP_URL") or _LOOKUP) if lookup else None
    job = questions.explanation(stage(home.store, graph) if graph else None, address)
    explanation = home.result(job, Explanation)
    if as_json:
        return output.say_json(explanation, questions)
    output.say_heading(f"Concepts in {explanation.graph}", questions)
    for name, strategy in explanation.strategies.items():
        _show_concepts(name, strategy.concepts[:top])
        for title, words in (("Unmapped", strategy.unmapped), ("Ambiguous", strategy.ambiguous)):
            say_points([f"{title} keywords: {', '.join(words)}"] if words else [])
    return _show_concepts("reached by both", explanation.shared[:top])


def _show_concepts(title: str, concepts: tuple[Concept, ...]) -> None:
    rows = [
        (one.label, f"{one.score:.3f}", best.keyword, " > ".join(best.path))
        for one in concepts
        for best in one.reasons[:1]
    ]
    say_table([title, "score", "best keyword", "its path"], rows)


@commands.command()
def graph(file: Annotated[Path, Argument(dir_okay=False, help="Such as football.nt.")]) -> None:
    """Extract a football graph from DBpedia, for `explain --graph`."""
    from smartcrowd_services.classification.dbpedia import extract_football_graph

    triples = extract_football_graph(variable("DBPEDIA_SPARQL_URL") or _SPARQL, file)
    say(f"Wrote {triples:,} triples to {file}. DBpedia is licensed CC BY-SA.")
