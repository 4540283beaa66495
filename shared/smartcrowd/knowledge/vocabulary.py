"""A small model-written vocabulary of the game: themes, their concepts, and the words for each."""

THEMES: dict[str, dict[str, str]] = {
    "Ownership": {
        "High ownership": "highly owned, most owned, high ownership, template, essential, "
        "effective ownership, eo, most captained, highly captained",
        "Low ownership": "differential, differentials, diff, low owned, low ownership, unowned, "
        "under the radar, radar, overlooked, ignored, niche, hardly, barely, nobody, no one",
        "Ownership figures": "ownership, owned, owns, owners, percent, tsb",
    },
    "Other managers": {
        "Following the crowd": "popular, consensus, majority, follow, following, sheep, "
        "bandwagon, favourite, favorite, everyone, everybody, most people, most managers",
        "Going against the crowd": "against, different, contrarian, maverick, left field, "
        "leftfield, unpopular, hipster, alternative, oppose, fade, fading, outside, outsider",
        "The crowd": "crowd, herd, masses, pack, community, grain",
        "Polls": "poll, polls, vote, votes, voted, survey, leads, leading",
        "Round-ups": "contenders, candidates, shortlist, options, rankings",
        "Pundits": "experts, pundits, scout, podcast, elite, top managers",
    },
    "Risk": {
        "Playing safe": "safe, safest, safer, safety, sensible, boring, obvious, reliable, "
        "no brainer, brainer, default, standard, simple, set and forget, perma, stick, sticking, "
        "conservative, obviously",
        "Gambling": "punt, punts, punting, punty, gamble, gambling, risk, risky, risking, dice, "
        "brave, bold, cheeky, spicy, rogue, wild, crazy, mad, yolo, hail mary, gambled, "
        "risks, reckless, daring, gutsy",
        "Upside": "upside, ceiling, explosive, haul, reward, pay off, pays off, paid off",
        "Fear of missing out": "fear, scared, afraid, fomo, regret, coward, bottled",
    },
    "Rank": {
        "Protecting rank": "protect, protecting, shield, cover, defend, hedge, red arrow",
        "Chasing rank": "chase, chasing, climb, catch up, gain, gains, ground, sword, green arrow",
        "Standings": "rank, ranks, mini league, rival, rivals, top 10k",
    },
    "Fixtures": {
        "Opponents": "fixture, fixtures, opponent, opponents, at home, fdr, leaky, promoted",
        "Doubles and blanks": "double gameweek, dgw, blank gameweek, bgw",
    },
    "Players' prospects": {
        "Form": "form, streak, on fire, drought, blanked, blanking",
        "Statistics": "stats, xg, xa, xgi, underlying, data, projections, odds, bookies",
        "Fitness and minutes": "injury, injured, fit, doubt, rotation, minutes, nailed, benched",
        "Set pieces": "penalties, penalty, pens, set pieces, free kicks, corners",
    },
    "Managing a team": {
        "Chips": "chip, chips, triple captain, tc, wildcard, free hit, bench boost",
        "Transfers": "transfer, transfers, sell, buy, price, budget, premium",
    },
}

#: Every single word of the above.
WORDS = frozenset(
    word.rstrip(",") for ideas in THEMES.values() for word in " ".join(ideas.values()).split()
)
