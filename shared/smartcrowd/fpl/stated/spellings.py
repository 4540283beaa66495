"""The ways in which people write a season's players, derived from its players table."""

import re
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.fpl.names import fold
from smartcrowd.fpl.stated.words import any_of, tokens

#: How well a spelling fits a player: the name they go by, or something they may be called.
USUAL, POSSIBLE = 1.0, 0.05
#: A shorter name, misspelt, is too often another word.
SHORTEST_MISSPELT = 6
#: Everyday words that are also somebody's name or initials. Alone, they are never read as a name.
NEVER_NAMES = any_of("""
    will, may, max, mark, best, good, long, young, king, hope, chance, price, bench, free, win, new,
    the, and, for, but, not, all, are, was, has, had, him, his, its, out, off, now, got, get, can,
    did, who, why, how, any, one, two, top, big, bad, day, set, see, say, too, yet, hit, bus, due,
    she, her, you, our, let, ill, dad, mum, yes, cap, cpt, fpl, itb, dgw, bgw, gwk, pts, lol, imo,
    tbh, tbc, tbd, atm, idk, man, van, dos, jnr, junior,
    ars, avl, bha, bou, bre, bur, che, cry, eve, ful, lee, lei, liv, mci, mun, nfo, sun, tot, whu
""")


def spellings(players: pl.DataFrame, aliases: pl.DataFrame | None = None) -> pl.DataFrame:
    """Each ``spelling`` (as tokens) with a ``player`` that it fits, and the ``fit``.

    Spellings are numbered in ``name``. A shipped nickname competes with any player who really has
    that name, but a user's alias replaces every other meaning.
    """
    known = pl.concat([_derived(players), _shipped_aliases(players)])
    own = _user_aliases(aliases, players, known)
    return (
        pl.concat([known.join(own, on="spelling", how="anti"), own])
        .group_by("spelling", "player")
        .agg(pl.col("fit").max())
        .with_columns(name=pl.col("spelling").rank("dense"))
    )


def _derived(players: pl.DataFrame) -> pl.DataFrame:
    names = players.select("player", "name", "first_name", "last_name", "club").fill_null("")
    people = [(player, *map(fold, rest)) for player, *rest in names.iter_rows()]
    bearers = Counter(
        word for _, shown, _, last, _ in people for word in {*f"{shown} {last}".split()}
    )
    rows = [(name, player, USUAL) for player, name in names.select("player", "name").iter_rows()]
    for player, shown, first, last, club in people:
        usual = set(_usual_names(shown, first, last))
        shared = [name for name in usual if bearers[name] > 1 and club]
        usual.update(form for name in shared for form in _with_club(name, club))
        rows += [(name, player, USUAL) for name in usual]
        rows += [(name, player, POSSIBLE) for name in _possible_names(shown, first, last)]
    return _table(rows).filter(
        ~pl.col("spelling").str.contains(rf"^ *(?:{NEVER_NAMES}|[a-z0-9]{{0,2}}) *$")
    )


def _usual_names(shown: str, first: str, last: str) -> Iterator[str]:
    """The displayed name, the surname, and either after a first name or an initial."""
    surnames = {shown, _without_initials(shown), last}
    # Of a long Iberian surname, the last part is often the one in use.
    endings = {*surnames, *last.split()[-1:]}
    full_names = {f"{given} {end}" for given in (first, *first.split()[:1]) for end in endings}
    for name in surnames | full_names:
        yield from (name, name.replace(" ", ""))  # Hashtags run the parts together.
    yield from (f"{first[:1]} {end}" for end in endings if first)


def _possible_names(shown: str, first: str, last: str) -> Iterator[str]:
    """First names, parts of names, initials such as KDB, and slips of the thumb."""
    parts = f"{first} {last}".split()
    yield first
    yield from (part for part in (*parts, *shown.split()) if len(part) > 3)
    yield "".join(part[0] for part in parts)
    yield from _misspellings(_without_initials(shown))


def _without_initials(name: str) -> str:
    return re.sub(r"^(?:[a-z] )+", "", name)


def _with_club(name: str, club: str) -> tuple[str, ...]:
    return f"{club} {name}", f"{club}'s {name}", f"{name} ({club})", f"{name} of {club}"


def _misspellings(name: str) -> Iterator[str]:
    """The name with the wrong letter doubled, or none, or with two inner letters swapped."""
    if len(name) < SHORTEST_MISSPELT or " " in name:
        return
    single = re.sub(r"(.)\1", r"\1", name)
    yield single
    yield from (single[: at + 1] + single[at:] for at in range(1, len(single)))
    yield from (
        name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(1, len(name) - 2)
    )


def _shipped_aliases(players: pl.DataFrame) -> pl.DataFrame:
    """The well-known nicknames of those who play this season.

    The file gives first names and surnames, which all must be among the player's own: the game
    changes how it writes a name from year to year.
    """
    shipped = pl.read_csv((files(__package__) / "aliases.csv").read_bytes(), comment_prefix="#")
    full_names = pl.concat_str("name", "first_name", "last_name", separator=" ", ignore_nulls=True)
    parts = {
        player: set(fold(name).split())
        for player, name in players.select("player", full_names).iter_rows()
    }
    rows = []
    for alias, name in shipped.iter_rows():
        wanted = set(fold(name).split())
        rows += [(alias, player, USUAL) for player in parts if wanted <= parts[player]]
    return _table(rows)


def _user_aliases(
    aliases: pl.DataFrame | None, players: pl.DataFrame, known: pl.DataFrame
) -> pl.DataFrame:
    """A user's aliases, less those of players from other seasons."""
    if aliases is None:
        return _table([])
    if not {"alias", "player"} <= set(aliases.columns):
        raise InputError(
            f"Aliases need the columns 'alias' and 'player', but these have {aliases.columns}."
        )
    given = aliases.select(pl.col("alias", "player").cast(pl.String).str.strip_chars())
    given = given.with_columns(spelling=tokens(pl.col("player")))
    ids, rows = set(players["player"]), []
    for alias, player, spelling in given.iter_rows():
        if not alias or not player:
            raise InputError(f"The alias row ({alias!r}, {player!r}) has an empty cell: fill it.")
        fits = {player} & ids or set(known.filter(spelling=spelling, fit=USUAL)["player"])
        if len(fits) > 1:
            raise InputError(
                f"The alias {alias!r} is for {player!r}, which fits {len(fits)} players: "
                f"give a full name or one of the ids {', '.join(sorted(fits))}."
            )
        rows += [(alias, fit, USUAL) for fit in fits]
    return _table(rows)


def _table(rows: list[tuple[str, str, float]]) -> pl.DataFrame:
    schema = {"spelling": pl.String, "player": pl.String, "fit": pl.Float64}
    return (
        pl.DataFrame(rows, schema=schema, orient="row")
        .with_columns(spelling=tokens(pl.col("spelling")))
        .filter(pl.col("spelling").str.strip_chars() != "")
    )
