"""What the default recipe knows of FPL: where a post speaks of its captain, and in which words.

"A punt" is a differential captain in the sentence that names the captain, and a mere transfer two
lines further down. So a term counts by its nearness to a captain word.
"""

import polars as pl

from smartcrowd.strategies.terms import whole_posts

# Boundaries are ASCII because Unicode ones take the regex engine off its fast path at any emoji.
_CAPTAIN = (
    r"(?i)captain[a-z]*|armbands?|skipper[a-z]*|[(\[]t?c[)\]]|©|Ⓒ|🧢|👨.?\u200d✈"
    r"|(?-u:\b)(?:cap|capt|capping|capped|tc)(?-u:\b)"
)
_SENTENCE_END = r"[.!?]+\s|[|•]"
_OTHER_DECISIONS = (
    r"(?i)transfer|bench|wildcard|free hit|defen[cds]|keeper|midfield|differentials|punts"
    r"|(?-u:\b)(?:in|out|hit|start|starting|sell|selling|sold|buy|move|ft|wc|fh)(?-u:\b)"
)
NEXT_TO_CAPTAIN, ELSEWHERE = 0.6, 0.3

#: Terms that mean much the same. A family shares a weight, so a few examples teach all of it.
CUE_FAMILIES = {
    "safety": "safe, safer, safest, safety, sensible, boring, shield, conservative, protect, "
    "protecting, vanilla, obvious, obviously, brainer, default, cautious, "
    "bottled, chickened, coward",
    "the crowd": "template, popular, consensus, herd, sheep, crowd, masses, majority, bandwagon, "
    "fomo, eo, effective ownership, highly owned, most owned, highest owned, most captain, "
    "like everyone, with everyone, everyones captain, everyone captain, everyone on, "
    "everybody on, most popular",
    "polls": "poll, polls, vote, votes, voted, survey, captain stats, captain split",
    "round-ups": "contenders, candidates, best captain, top captain, captain options, "
    "captain picks, captain choices, captain rankings, captain list, captain shortlist, "
    "captain matrix, captain thread, favourites",
    "difference": "differential, diff, different, contrarian, maverick, unpopular, low owned, "
    "low ownership, the grain, left field, rogue, hipster, the radar, niche, go against, "
    "going against, went against, betting against, backing against, fading, outsider",
    "risk": "punt, punting, punted, punty, gamble, gambled, gambling, risk, risks, risky, "
    "risking, risked, dice, brave, bold, ballsy, daring, reckless, gutsy, "
    "spicy, yolo, hail mary, go big",
    "chasing": "chasing, chase, catch up, up ground, gain ground, gain rank, upside, sword",
    "look-alikes": "rotation risk, injury risk, minutes risk, risk of, safety score, safety line, "
    "safe to, no obvious, different week, different game, club captain, second best",
}


def mentions_captain(texts: pl.Series) -> pl.Series:
    """Whether each post has a word or a sign for the captain."""
    return texts.str.contains(_CAPTAIN).fill_null(False)


def captain_passages(texts: pl.Series) -> pl.DataFrame:
    """The sentences (post, text, emphasis) that may give a reason for a captain.

    Every word or sign for the captain becomes "captain". A post with none has no passages.
    """
    marked = pl.col("text").str.replace_all(_CAPTAIN, " captain ")
    sentences = (
        whole_posts(texts)
        .filter(mentions_captain(texts))
        .with_columns(marked.str.replace_all(_SENTENCE_END, "\n").str.extract_all(r"[^\n]*\S"))
        .explode("text")
    )
    names_captain = pl.col("text").str.contains(" captain", literal=True)
    captain_of_post = pl.when(names_captain).then("post")
    is_next = pl.any_horizontal(captain_of_post.shift(step) == pl.col("post") for step in (-1, 1))
    return sentences.filter(
        names_captain | ~pl.col("text").str.contains(_OTHER_DECISIONS)
    ).with_columns(
        emphasis=pl.when(names_captain)
        .then(1.0)
        .when(is_next)
        .then(NEXT_TO_CAPTAIN)
        .otherwise(ELSEWHERE)
    )
