import polars as pl
import pytest

from smartcrowd.errors import InputError

SALAH = ("salah", "M.Salah", "Mohamed", "Salah", "Liverpool", "MID")


def aliases(**players):
    return pl.DataFrame({"alias": list(players), "player": list(players.values())})


def test_names_are_derived_from_the_players_table(read):
    meant = {
        "saether": ["Sæthør", "Saethor", "SÆTHØR", "Jorn"],
        "ibanez": ["Ibáñez", "Ibanez", "R.Ibáñez", "R. Ibanez", "Ramon Ibanez", "Quiroga"],
        "berg": ["van der Berg", "#VanDerBerg", "Berg", "JVDB"],
        "ashby": ["Ashby-Cole", "Ashby Cole", "Ashby", "RAC"],
        "lind": ["Stellan", "Lindqvsit"],
        "maarten": ["Massen", "Will Maassen"],
        None: ["Will", "Okorov", "Lind"],
    }
    expected = {f"{name} (C)": player for player, names in meant.items() for name in names}
    assert read(expected) == expected


def test_a_shipped_nickname_applies_only_when_its_player_is_in_the_season(read, make_season):
    posts = ["Mo (C)", "Captain: the Egyptian King", "🧢 🇪🇬👑"]
    assert read(posts) == dict.fromkeys(posts)
    assert read(posts, season=make_season(SALAH)) == dict.fromkeys(posts, "salah")


def test_a_shipped_nickname_does_not_displace_a_player_of_that_name(read, make_season):
    season = make_season(SALAH, ("pharaoh", "Pharaoh", "Ike", "Pharaoh", "Vale", "FWD"))
    assert read(["Pharaoh (C)"], season=season) == {"Pharaoh (C)": None}


def test_an_emoji_stands_for_a_player_only_where_no_name_does(read, make_season):
    expected = {"🧢 🇪🇬 Okoro": "okoro", "Okoro 🇪🇬 🧢": "okoro", "🧢 🇩🇪🇬🇧": None}
    assert read(expected, season=make_season(SALAH)) == expected


def test_users_add_aliases_by_id_or_name_and_override_the_rest(read, make_season):
    own = aliases(**{"The Tank": "okoro", "🦊": "Sæthør", "Mo": "Dexter Pike", "Pike": "pike-mid"})
    expected = {
        "the tank (C)": "okoro",
        "🧢🦊": "saether",
        "Mo (C)": "pike-fwd",
        "Pike (C)": "pike-mid",
    }
    assert read(expected, season=make_season(SALAH), aliases=own) == expected


def test_an_alias_is_text_and_never_a_pattern(read):
    expected = {"a.+ (C)": "okoro", "abc (C)": None}
    assert read(expected, aliases=aliases(**{"a.+": "okoro"})) == expected


def test_an_alias_for_a_player_of_another_season_is_left_out(read):
    assert read(["Ace (C)"], aliases=aliases(Ace="Long Gone")) == {"Ace (C)": None}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (aliases(Fish="Pike"), "'Fish' is for 'Pike', which fits 2 players.*pike-fwd, pike-mid"),
        (aliases(Fish=None), "empty cell"),
        (pl.DataFrame({"nickname": ["Fish"]}), "'alias' and 'player'.*nickname"),
    ],
)
def test_bad_aliases_are_refused_with_the_reason(read, table, message):
    with pytest.raises(InputError, match=message):
        read(["Okoro (C)"], aliases=table)
