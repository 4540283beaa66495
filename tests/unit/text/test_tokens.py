import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcrowd.text.tokens import tokenise


@pytest.mark.parametrize(
    ("post", "words"),
    [
        ("Captain SALAH, obviously!", "captain salah obviously"),
        ("#FPL#GW12 thanks @FPL_Tips", "#fpl #gw12 thanks @fpl_tips"),
        ("Haaland🔥🔥 ©️", "haaland 🔥 🔥 ©"),
        ("👍🏽 🇳🇴🇧🇷 ❤️", "👍 🇳🇴 🇧🇷 ❤"),
        ("Ødegaard Gündoğan Sa\u0301 Đorđe", "odegaard gundogan sa dorde"),
        ("Салах 孙兴慜 सलाह", "салах 孙兴慜 सलाह"),
        ("𝐒𝐚𝐥𝐚𝐡 ＦＰＬ", "salah fpl"),
        ("see https://example.org/a?b=c#d and WWW.example.org/x too", "see and too"),
        ("don’t, won't, 'quoted'", "don't won't quoted"),
        ("£12.5m for 1,000 points.", "12.5m for 1,000 points"),
        ("goooooal yesssss boooom puttttt", "goooal yesss booom puttt"),
        ("Salah &amp; Saka &gt; Son", "salah saka son"),
        ("x" * 61 + " fine", "fine"),
        ("", ""),
        (" \n\0?! ", ""),
    ],
)
def test_a_post_is_split_into_its_words(post, words):
    assert tokenise(post) == words.split()


@given(st.text())
def test_any_text_gives_words_that_are_not_empty(post):
    assert all(tokenise(post))
