"""Options that several commands take."""

from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from smartcrowd.errors import InputError

if TYPE_CHECKING:
    from smartcrowd_services.runtime.home import Home
    from smartcrowd_services.runtime.questions import Questions

AsJson = Annotated[bool, Option("--json", help="Print JSON, for programs.")]
SeasonName = Annotated[
    str | None, Option("--season", help="A stored season. [default: the latest]")
]
Gameweek = Annotated[
    str | None, Option("--gameweek", "--round", help="As of this deadline. [default: the next]")
]
MethodName = Annotated[
    str | None, Option("--method", help="The crowd that advises. [default: the one that earned it]")
]
Preset = Annotated[
    Literal["default", "paper"] | None, Option(help="`paper` gives the papers' own settings.")
]
Embedder = Annotated[
    Literal["word2vec", "counts", "cold"] | None,
    Option(help="`counts` is quickest, and `cold` is stock word2vec."),
]
Seed = Annotated[int | None, Option(min=0, help="The same seed gives the same result.")]
Changes = Annotated[
    list[str] | None,
    Option("--set", metavar="NAME=VALUE", help="Change a setting, such as crowds.size=12."),
]


def ask(
    season: str | None = None,
    preset: str | None = None,
    embedder: str | None = None,
    seed: int | None = None,
    changes: list[str] | None = None,
) -> tuple[Home, Questions]:
    """Opens the home, ready for questions on one season under these settings."""
    from smartcrowd_services.cli.progress import open_home
    from smartcrowd_services.runtime.questions import Questions, home_settings

    flags = {"words.embedder": embedder, "seed": seed}
    given = {name: value for name, value in flags.items() if value is not None}
    settings = home_settings(preset, dict(map(_setting, changes or [])) | given)
    home = open_home()
    return home, Questions(home.store, season=season, settings=settings)


def listed(text: str) -> list[str]:
    """The items of a list that was typed with commas, semicolons or line breaks."""
    items = text.replace(";", ",").replace("\n", ",").split(",")
    if all(word.isdigit() for word in text.split()):
        items = text.split()
    return [item.strip() for item in items if item.strip()]


def _setting(change: str) -> tuple[str, object]:
    name, equals, value = (piece.strip() for piece in change.partition("="))
    if not equals:
        raise InputError(f"--set takes NAME=VALUE, such as crowds.size=12, not {change!r}.")
    if name == "authors.keywords":
        return name, listed(value)
    return name, None if value.lower() == "none" else value
