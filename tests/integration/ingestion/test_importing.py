import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smartcrowd.errors import InputError
from smartcrowd.store.catalog import read_catalog
from smartcrowd.store.frames import read_table
from smartcrowd_services.cli.data import import_paths
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.home import Home

PICKS = "participant,gameweek,captain\nann,1,10\nbo,1,11\n"
PLAYERS = (
    "season,player,name,first_name,last_name,club\n2025-26,10,Ødegaard,Martin,Ødegaard,Arsenal\n"
    "2025-26,11,Palmer,Cole,Palmer,Chelsea\n2025-26,12,Palmer,Alex,Palmer,Ipswich\n"
)
POSTS = "post,participant,time,text\n"


def bring(home, season=None, **files):
    paths = [home.config.home.parent / f"{name}.csv" for name in files]
    for path, text in zip(paths, files.values(), strict=True):
        path.write_text(text)
    return import_paths(home, paths, season=season)


def stored(home, table, *columns):
    frame = read_table(home.store, read_catalog(home.store), table)
    return sorted(frame.select(columns).rows(), key=str)


def test_importing_twice_changes_nothing(home):
    bring(home, picks=PICKS, posts=POSTS + "1,ann,2025-08-01,hello\n,bo,,no id or time\n")
    before = read_catalog(home.store)
    again = bring(home, picks=PICKS, posts=POSTS + ",bo,,no id or time\n1,ann,2025-08-01,hello\n")
    assert read_catalog(home.store) == before
    assert before.rows() == {"picks": 2, "posts": 2}
    assert not any([*again.added.values(), *again.corrected.values()])


def test_a_corrected_row_replaces_the_old_and_the_rest_keep_their_time(home):
    bring(home, picks=PICKS)
    before = dict(stored(home, "picks", "participant", "stored_at"))
    result = bring(home, picks="participant,gameweek,captain\nann,1,10\nbo,1,12\n")
    after = dict(stored(home, "picks", "participant", "stored_at"))
    assert stored(home, "picks", "participant", "option") == [("ann", "10"), ("bo", "12")]
    assert (result.added, result.corrected) == ({"picks": 0}, {"picks": 1})
    assert after["ann"] == before["ann"]
    assert after["bo"] > before["bo"]


def test_the_first_file_again_undoes_a_correction(home):
    for text in (PICKS, "participant,gameweek,captain\nbo,1,12\n", PICKS):
        bring(home, picks=text)
    assert ("bo", "11") in stored(home, "picks", "participant", "option")


def test_a_bad_file_is_refused_with_those_beside_it(home):
    with pytest.raises(InputError, match=r"points\.csv.*3.*lots"):
        bring(home, picks=PICKS, points="round,option,points\n1,10,4\n1,11,lots\n")
    assert read_catalog(home.store).parts == ()


def test_rows_of_one_file_that_disagree_are_refused(home):
    with pytest.raises(InputError, match=r"rows 2 and 4 .* participant ann.* 10 and as 12"):
        bring(home, picks=PICKS + "ann,1,12\n")


def test_a_post_whose_time_is_corrected_leaves_its_old_week(home):
    bring(home, posts=POSTS + "1,ann,2025-08-01,first\n2,ann,2025-08-02,second\n")
    result = bring(home, posts=POSTS + "1,ann,2025-09-01,first\n")
    assert [(post, time.month) for post, time in stored(home, "posts", "post", "time")] == [
        ("1", 9),
        ("2", 8),
    ]
    assert (result.added, result.corrected) == ({"posts": 0}, {"posts": 1})


def test_a_new_week_of_posts_leaves_the_earlier_parts_alone(home):
    bring(home, posts=POSTS + "1,ann,2025-08-01,first\n")
    before = read_catalog(home.store).parts
    bring(home, posts=POSTS + "2,ann,2025-08-08,second\n")
    assert read_catalog(home.store).parts[:-1] == before


def test_names_become_ids(home):
    bring(home, players=PLAYERS, picks="participant,round,captain\na,1,odegaard\nb,1,Cole Palmer\n")
    assert stored(home, "picks", "season", "option") == [("2025-26", "10"), ("2025-26", "11")]


@pytest.mark.parametrize(("name", "cause"), [("Palmer", "Chelsea.*Ipswich"), ("Pele", "none of")])
def test_a_name_that_fits_no_one_player_is_refused(home, name, cause):
    with pytest.raises(InputError, match=f"row 2: option '{name}' .*{cause}"):
        bring(home, players=PLAYERS, picks=f"participant,round,captain\na,1,{name}\n")


@pytest.mark.parametrize("order", [("picks", "players"), ("players", "picks")])
def test_rows_without_a_season_join_the_only_one_in_either_order(home, order):
    for name in order:
        bring(home, **{name: {"picks": PICKS, "players": PLAYERS}[name]})
    assert read_catalog(home.store).seasons() == ["2025-26"]
    assert len(stored(home, "picks", "season")) == 2


def test_rows_that_could_be_in_two_seasons_need_to_be_told(home):
    bring(home, players=PLAYERS + "2024-25,10,Saka,Bukayo,Saka,Arsenal\n")
    with pytest.raises(InputError, match="2024-25, 2025-26"):
        bring(home, picks=PICKS)
    bring(home, picks=PICKS, season="2024/25")
    assert set(stored(home, "picks", "season")) == {("2024-25",)}


def test_rows_with_deadlines_of_their_own_stay_apart(home):
    bring(home, players=PLAYERS)
    bring(home, picks=PICKS, rounds="round,deadline\n1,2016-08-01\n")
    assert read_catalog(home.store).seasons() == ["", "2025-26"]


_POST = st.tuples(st.sampled_from("123"), st.sampled_from([1, 2, 20]), st.sampled_from("xy"))


@settings(max_examples=10)
@given(st.lists(st.lists(_POST, min_size=1, max_size=5), min_size=1, max_size=3))
def test_the_last_version_of_each_post_is_the_one_stored(tmp_path_factory, files):
    home = Home(Config(tmp_path_factory.mktemp("posts") / "home"))
    for rows in files:
        lines = (f"{post},ann,2025-08-{day:02},{text}\n" for post, day, text in rows)
        bring(home, posts=POSTS + "".join(lines))
    last = {post: (post, day, text) for rows in files for post, day, text in rows}
    assert stored(home, "posts", "post", pl.col("time").dt.day(), "text") == sorted(last.values())
