"""The default graph: a season's players, clubs and positions, and the game's vocabulary."""

import polars as pl

from smartcrowd.fpl.names import fold, players_by_name
from smartcrowd.knowledge.graph import Graph
from smartcrowd.knowledge.vocabulary import THEMES

#: Each position's label, then the other words for it.
_POSITIONS = {
    "GK": ("Goalkeepers", "goalkeeper", "keeper", "keepers"),
    "DEF": ("Defenders", "defender", "full back", "wing back", "centre back"),
    "MID": ("Midfielders", "midfielder", "midfield", "winger", "wingers"),
    "FWD": ("Forwards", "forward", "striker", "strikers"),
}


def season_graph(players: pl.DataFrame) -> Graph:
    """Words are the leaves, so the player, club or idea that a word names is one hop above it.

    Players belong to a club and a position, and ideas to a theme. With no players, the graph is
    the vocabulary alone.
    """
    edges: list[tuple[str, str]] = []
    labels: dict[str, str] = {}
    # A word keeps its first meaning: an idea comes before a club, and a club before a player.
    meanings: dict[str, list[str]] = {}

    def concept(kind: str, label: str, *words: str) -> str:
        key = f"{kind}:{label}"
        labels[key] = label
        for word in words:
            meanings.setdefault(fold(word), [key])
        return key

    for theme, ideas in THEMES.items():
        for idea, words in ideas.items():
            edges.append((concept("idea", idea, *words.split(", ")), concept("theme", theme)))
    positions = {code: concept("position", names[0], *names) for code, names in _POSITIONS.items()}
    clubs = {club: concept("club", club, club) for club in club_names(players)}
    for row in players.iter_rows(named=True):
        player = f"player:{row['player']}"
        labels[player] = full_name(row)
        groups = clubs.get(row["club"]), positions.get(row["position"])
        edges += [(player, group) for group in groups if group]
    for name, bearers in players_by_name(players).items():
        meanings.setdefault(name, [f"player:{player}" for player in bearers])

    # A shared name gets no leaf: it points at its bearers, and so is reported as ambiguous.
    leaves = {word: concept("word", word) for word, keys in meanings.items() if len(keys) == 1}
    edges += [(leaf, meanings[word][0]) for word, leaf in leaves.items()]
    pairs = ((word, leaves.get(word, key)) for word, keys in meanings.items() for key in keys)
    return Graph.of("this season's players and the game's vocabulary", edges, labels, pairs)


def club_names(players: pl.DataFrame) -> list[str]:
    return sorted(players["club"].drop_nulls().unique())


def full_name(player: dict[str, str]) -> str:
    """The full name in a row of the players table, or else the displayed one."""
    first, last = player["first_name"], player["last_name"]
    return f"{first} {last}" if first and last else player["name"]
