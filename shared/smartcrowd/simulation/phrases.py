"""The model-written words and sentences in simulated posts. ``{}`` stands for a player."""

_COMMON = """
    the a to and of in is for on that it this with at be have so just but was all out up are as
    good game week team time today now one more back get see well still season big really again
    football match goal play great from about over only very going think need look first
"""
COMMON_WORDS = _COMMON.split()

#: What each group likes to write about, commonest first. Invented words lengthen each list.
TOPICS = tuple(
    words.split()
    for words in (
        "lol mate scenes limbs banter gutted buzzing shambles legend howler madness 😂 🔥 #banter",
        "xg model data sample regression variance underlying metrics chart median trend #stats",
        "pressing shape overlap pivot midblock width buildup halfspace marking system #tactics",
        "tickets train stadium pub pie terrace singing scarf turnstile coach queue #awayday",
        "contract bid fee agent medical rumour loan clause talks signing wages #transfernews",
        "academy youth prospect scouted debut reserves teenager potential trial raw #wonderkid",
    )
)

POPULAR_TALK = (
    "Most managers are captaining {}. The safe, obvious armband is usually the right one",
    "{} leads the captain poll by a mile, and it pays to follow the crowd",
    "Captaincy is no place to be clever: stick with the template and protect your rank",
    "Everyone seems to have the armband on {}. Going with the majority is the safe play",
    "Effective ownership is so high that the popular captain is the only sensible shield",
    "Always captain the most owned player. Boring and safe wins over a season",
    "The captain polls all point to {}, and the consensus pick is popular for a reason",
    "Too scared to go against the herd, so it will be the obvious captain as usual",
    "Playing it safe with the captaincy and following the poll like everyone else",
    "The top managers are mostly captaining {}. Best to side with the popular choice",
)

DIFFERENTIAL_TALK = (
    "Tempted by a captain punt on {}. Low ownership, huge upside",
    "You only climb the ranks with a differential captain, so it is time to gamble",
    "Anyone else thinking about {} as a differential captain? Hardly anybody owns him",
    "Chasing in the mini league, so the armband has to be a risky, low owned punt",
    "Fortune favours the brave: a maverick captain pick is how you gain ground",
    "Could {} be the under the radar captain gamble? Feels worth the risk",
    "Going against the crowd with the captaincy. A differential is more fun",
    "Love a left field captain shout. Roll the dice on somebody nobody else has",
    "Might take a punt with the armband, maybe {} or another cheeky differential",
    "Time to be bold and go different with a low ownership captain",
)

STATEMENTS = (
    "{} (C)",
    "Locked in. {} (C)",
    "Armband on {} this week",
    "Captaining {} this week",
    "Team is set, {} (c). Good luck all",
    "My captain is {}",
)
