import pytest

from smartcrowd.errors import InputError
from smartcrowd.settings import Settings


def test_a_change_wins_over_the_preset_and_is_read_from_text():
    settings = Settings.of("paper", {"clusters.sigma": "0.5"})
    assert (settings.clusters.sigma, settings.words.embedder) == (0.5, "cold")


@pytest.mark.parametrize(
    ("preset", "changes", "message"),
    [
        ("papers", {}, "default, paper"),
        ("default", {"crowd.size": 3}, "no setting 'crowd.size'"),
        ("default", {"crowds.size": 0}, "crowds.size cannot be 0"),
        ("default", {"clusters.fewest": 40}, r"fewest \(40\) is more than most"),
    ],
)
def test_bad_settings_are_named(preset, changes, message):
    with pytest.raises(InputError, match=message):
        Settings.of(preset, changes)
