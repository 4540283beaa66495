"""What is and is not a statement. Every post here is model-written."""

from datetime import timedelta

import pytest

STATES_OKORO = {
    "badges": [
        "Okoro (C)",
        "okoro(c)",
        "Okoro [C]",
        "©️ Okoro",
        "🧢: OKORO 🔥",
        "👩🏽‍✈️ Okoro",
        "Okoro 🇳🇬 ©️",
        "Okoro Ⓒ",
        "C: Okoro",
        "Okoro C",
        "Okoro (TC)",
        "🧢 ➡️ Okoro",
        "🧢 mighty Okoro",
        "**Captain:** Okoro",
        "𝐂𝐚𝐩𝐭𝐚𝐢𝐧: 𝐎𝐤𝐨𝐫𝐨",
        "Captain:\nOkoro",
    ],
    "prose": [
        "Armband on Okoro",
        "The armband stays with Okoro this week",
        "Okoro gets the captain's armband",
        "Okoro's my captain",
        "This week's captain is Okoro",
        "My captain for GW2 will be Okoro.",
        "I'm captaining Okoro",
        "I will captain Okoro at home",
        "Going with Okoro as captain",
        "Giving Okoro the armband",
        "It's Okoro captain for me",
        "Captain Okoro it is",
        "Okoro (C) of course",
        "Triple captain on Okoro!",
        "Moved the armband from Lindqvist to Okoro",
        "I've captained Okoro this week",
        "Can't look past Okoro (C)",
        "Buying Okoro and captaining him",
        "Okoro is the best captain pick this week",
        "Captain Okoro over Lindqvist",
        "@friend Okoro (C) for me",
        "good luck everyone Okoro (C)",
    ],
    "hashtags": ["#CaptainOkoro #FPL", "#FPL #OkoroCaptain", "#Okoro (C)", "🧢 #TundeOkoro"],
    "team sheets": [
        "Marsh\nLindqvist Okoro(c) Maassen\nBench: Pike",
        "Lindqvist, Okoro (C), Maassen",
        "GW2 🔒\nPike ➡️ Lindqvist (-4)\n🧢 Okoro\n🌍 80k",
        "Pike -> Okoro (C)",
        "Out: Pike In: Maassen Captain: Okoro",
    ],
    "with a vice": [
        "Okoro (C) Lindqvist (VC)",
        "Lindqvist (VC) Okoro (C)",
        "(C) Okoro (V) Lindqvist",
        "VC Lindqvist (C) Okoro",
        "Okoro captain Lindqvist vice",
        "Captain: Okoro, Lindqvist vice",
        "Vice-captain: Lindqvist\nCaptain: Okoro",
        "🧢 Okoro\nV🧢 Lindqvist",
    ],
    "beside a doubt about something else": [
        "Not captaining Lindqvist, Okoro gets the armband",
        "Tempted to captain Lindqvist but it's Okoro (C)",
        "Okoro (C). Who have you gone for?",
        "Okoro (C), thoughts?",
        "Okoro (C) unless he is ruled out",
        "Lindqvist (C) blanked last week. Captaining Okoro now.",
        "Okoro (C)\nMaassen plays if Pike is out",
        "> Lindqvist (C)\nNo thanks. Okoro (C)",
        "Okoro (C) for me RT @pundit: Lindqvist (C)",
        "#FPL\nOkoro (C)\n#SkyFF",
    ],
    "the open gameweek": [
        "Gameweek 2\nOkoro (C)",
        "GW0️⃣2️⃣ Okoro (C)",
        "GW1: 61 points, Lindqvist (C)\nGW2: Okoro (C)",
        "GW1 rank: 2m\nOkoro (C)\nLocked for GW2",
        "Okoro (C)\nSaving the wildcard for GW4",
    ],
}

STATES_NOBODY = {
    "no captain": ["", "Okoro scores again", "Captain undecided", "🧢", "Captain: Nobodyson"],
    "questions": [
        "Okoro (C)?",
        "Captain Okoro this week??",
        "Okoro 🧢 🤔❓",
        "Should I captain Okoro",
        "Okoro (C), yes or no?",
        "Is Okoro the best captain this week?",
    ],
    "polls and shortlists": [
        "Captain Okoro or Lindqvist",
        "Okoro or Lindqvist for captain",
        "Okoro/Lindqvist (C)",
        "Captain: Okoro, Lindqvist, Maassen",
        "Captain:\nOkoro\nLindqvist",
        "Captain Okoro and Lindqvist",
        "Captain poll: Okoro",
        "Okoro (C)\nLindqvist (C)",
        "Okoro (C) or Lindqvist",
        "Torn between Lindqvist and Okoro (C)",
        "A) Okoro (C)\nB) roll",
        "Captaincy: Okoro vs Lindqvist",
        "Okoro is a captain option",
        "Okoro (C) 61%",
        "Pike ➡️ Lindqvist 🧢 Okoro",
    ],
    "wavering and conditions": [
        "Might captain Okoro",
        "Tempted by Okoro (C)",
        "Okoro (C) if he's fit",
        "Unless I captain Okoro",
        "If he starts, I'll captain Okoro",
    ],
    "negations": [
        "Not captaining Okoro",
        "I won't captain Okoro",
        "Never giving Okoro the armband again",
        "Okoro is not my captain",
        "Anyone but Okoro (C)",
        "No Okoro (C) this time",
        "Taking the armband off Okoro",
        "Don’t captain Okoro",
        "❌ Okoro (C)",
    ],
    "vice-captains": [
        "Okoro (VC)",
        "Vice captain Okoro",
        "Vice-captain: Okoro",
        "Okoro is my vice captain",
        "Vice-captaining Okoro",
        "Okoro V©️",
    ],
    "other people": [
        "Everyone is captaining Okoro",
        "Dana is captaining Okoro",
        "Dana will captain Okoro",
        "Dana's captain is Okoro",
        "My rival has Okoro (C)",
        "My rival's team:\nOkoro (C)",
        "Most captained: Okoro",
        "Good luck to those with Okoro (C)",
        "62% will captain Okoro",
    ],
    "real captains": [
        "Harbour captain Okoro faces a late test",
        "Captain Okoro limps off",
        "Okoro is the captain of Harbour",
    ],
    "the past": [
        "I captained Okoro",
        "Should have gone Okoro (C)",
        "Okoro (C) paid off",
        "Okoro (C) last week",
        "Okoro (C) 26 pts",
        "58 all out\nOkoro (C)",
        "Thank you captain Okoro",
    ],
    "other gameweeks": [
        "GW1 🔒\nOkoro (C)",
        "Okoro (C) in GW3",
        "My team for GW4\nOkoro (C)",
        "Okoro (C)\n#GW3",
        "GW2: roll\nGW3:\nOkoro (C)",
    ],
    "other games": ["#UCLFantasy\nOkoro (C)\n#FPL", "Okoro (C) #SkyFF"],
    "rows of hashtags": ["#FPL #captain #Okoro", "#Okoro #Captain"],
    "the words of others": [
        "RT @pundit: Okoro (C)",
        "RT @pundit: locked\nOkoro (C)",
        "> Okoro (C)\nBold.",
        "&gt; Okoro (C)",
        ">>> locked\nOkoro (C)",
        '"Okoro is my captain" - a pundit',
        "“Armband on Okoro”, apparently",
        "https://example.org/captain-okoro",
    ],
}


@pytest.mark.parametrize("kind", STATES_OKORO)
def test_finds_the_captain(read, kind):
    assert read(STATES_OKORO[kind]) == dict.fromkeys(STATES_OKORO[kind], "okoro")


@pytest.mark.parametrize("kind", STATES_NOBODY)
def test_finds_no_vote(read, kind):
    assert read(STATES_NOBODY[kind]) == dict.fromkeys(STATES_NOBODY[kind])


def test_just_after_a_deadline_a_post_must_say_that_it_looks_ahead(read, season):
    expected = {
        "Okoro (C)": None,
        "Okoro (C)\nLindqvist in next week": None,
        "GW2 Okoro (C)": "okoro",
        "Okoro (C) next week": "okoro",
        "🚌 team\nOkoro (C)": "okoro",
    }
    assert read(expected, time=season.deadline("1") + timedelta(hours=1)) == expected


def test_without_a_time_any_gameweek_may_be_open_but_a_review_is_still_past(read):
    expected = {"GW9 Okoro (C)": "okoro", "GW9 review\nOkoro (C)": None}
    assert read(expected, time=None) == expected


def test_nothing_is_open_after_the_last_deadline(read, season):
    assert read(["Okoro (C)"], time=season.deadline("4")) == {"Okoro (C)": None}
