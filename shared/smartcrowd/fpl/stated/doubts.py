"""Reasons not to take a statement as a vote, as patterns over the tokens that `grammar` leaves."""

from smartcrowd.fpl.stated.grammar import STATEMENT
from smartcrowd.fpl.stated.words import any_of

#: A sentence ends at a stop or a line break, and a clause at a comma, an emoji or a conjunction.
SENTENCE = r"[^.!?\n]+\??"
CLAUSE = r"[^,;~()]+"


def _before(phrases: str) -> str:
    return rf"\b{any_of(phrases)}\b.*{STATEMENT}"


def _after(phrases: str) -> str:
    return rf"{STATEMENT}.* {any_of(phrases)}\b"


def _right_after(phrases: str) -> str:
    return rf"{STATEMENT} (?:[-:=~] )?{any_of(phrases)}(?: |$)"


IN_SENTENCE = {
    "question": rf"{STATEMENT}(?: [^,;~]*| ~ |.* or .*)\?",
    "condition": rf"\b(?:if|whether|depending)\b[^;]*{STATEMENT}|{STATEMENT}[^;(~]* (?:if|depending)\b",
    "alternative": rf"{STATEMENT} (?:[,~] )?(?:or|/ NAME\d+|vs? NAME\d+)\b|\bor {STATEMENT}",
    "one of a list": rf"\b(?:option [a-d1-4]|[a-d] \)) .*{STATEMENT}",
    "crossed out": rf"^ CROSS {STATEMENT}|{STATEMENT} CROSS $",
    "score": rf"{STATEMENT} (?:[-:=~(] )?(?:with |for |on )?\d+ (?:pts?|points?|pointer|%|\) |$)",
}

IN_CLAUSE = {
    "negation": _before("""
        not, never, no way, no more, no to, dont, wont, cant, cannot, wouldnt, shouldnt, isnt, aint,
        without, avoid(?:ing)?, against, instead of, rather than, stop, done with, refuse
    """)
    + rf"|\b(?:no|off|from|over|anti|non) {STATEMENT}|"
    + _right_after("is not, isnt, is a (?:trap|mistake|no), no more, never, not for me"),
    "question": rf"^ {any_of('who, which, what, why, how, should, shall, do (?:i|we|you), is it, are, can i')} .*{STATEMENT}",
    "wavering": _before("""
        tempt(?:ed|ing|ation), consider(?:ing)?, thinking (?:of|about), debating, toying, might, may,
        maybe, perhaps, possibly, could, would, id, unsure, torn, between, either, wondering,
        imagine, fancy the idea, thought of, idea of, case for, poll, vote
    """)
    + "|"
    + _after(
        "tempt(?:s|ing), options?, could, might, would, maybe, candidates?, contenders?, debate, poll"
    ),
    "past": _before("""
        was, were, had, did, didnt, been, shouldve, wouldve, couldve, should have, wish, wanted,
        nearly, almost, forgot, regret(?:ting)?, glad, thanks?, thankfully, remember, yesterday,
        last (?:week|weekend|gw|gameweek|season|year|time|night), saved, points (?:from|with)
    """)
    + "|"
    + _after("""
        was, wasnt, had, did, didnt, blank(?:s|ed)?, fail(?:s|ed)?, flop(?:s|ped)?, worked, paid,
        went, returned, scored, hauled, delivered, saved, backfired, came, cost, hurt, let me down,
        yesterday, last (?:week|weekend|gw|gameweek|season|year|time|night)
    """)
    + "|"
    + _right_after(
        "hat ?trick, hat trick, haul, brace, goal, assists?, returns?, scores, delivers, got"
    ),
    "later": _before("then, later, next (?:season|year), week after")
    + "|"
    + _after("next (?:season|year)"),
    "other people": _before("""
        he, she, they, his, her, their, you, your, youre, everyone, everybody, anyone, anybody,
        someone, nobody, people, those, others, who, many, most (?:of|are|will|have), managers?, owners?,
        rivals?, opponents?, leader, mates?, friends?, wife, husband, brother, sister, dad, mum,
        boss, my NAME\\d+, says?, said, reckons, according
    """)
    + rf"|% .*{STATEMENT}|\b(?:most|top|popular) {STATEMENT}",
    "a real team's captain": _before("club, names?, named, appointed, confirms?, new")
    + "|"
    + _right_after("of, for (?:his|the) (?:club|country|national)"),
}

#: A loose statement counts only if its clause holds nothing but words like these around it.
_LEADS_IN = any_of(r"""
    [-:=>&+], \d+, GW\d+, NAME\d+, VICE, i, im, ill, will, gonna, gotta, to, go, going, gone, with,
    on, for, and, just, it s, its, is, be, probably, likely, definitely, still, always, perma, locked,
    in, out, done, now, week, gameweek, fpl, team, bus, a, the, my, me, straight, yes, ok, s
""")
_LEADS_ON = any_of(r"""
    [-:=&+], GW\d+, VICE, this, for, in, and, again, it is, vs?, against, over, at, as, with, today,
    tonight, tomorrow, next, now, locked, all the way, obviously, of course, fpl[a-z]*, good luck,
    gl, lets?, here, is (?:the|my) (?:play|move|way|pick|call|plan|choice)
""")
LOOSE_BUT_CLEAR = rf"(?:^| {_LEADS_IN}) LOOSE\d+ (?:$|{_LEADS_ON} )"

OTHER_GAME = (
    r"\b"
    + any_of(r"""
    sky ?ff, sky fantasy, ucl ?fantasy, (?:euro|wc|afcon|wsl|efl) ?(?:\d+ )?fantasy, fantasy ?(?:606|efl|ucl),
    (?:sun ?)?dream ?team, fpl ?challenge, fanteam, sorare, tff, md \d+, dream 11
""")
    + r"\b"
)

#: A post that looks back at a score, and does not also look ahead, is about a closed gameweek.
LOOKS_BACK = (
    r"\b"
    + any_of(r"""
    review, recap, results?, all out, final score, finished, ended, how did, to play, points on the bench,
    \d\d+ (?:\( - \d+ \) )?(?:pts|points)
""")
    + r"\b"
)
LOOKS_AHEAD = (
    r"\b"
    + any_of("""
    locked, lock, good ?luck, gl, best of luck, all the best, bus, draft, reveal, will, ill, gonna,
    going, plan(?:s|ning)?, CAPTAINING
""")
    + r"\b"
)
NEXT_GAMEWEEK = r"\b(?:next (?:week|weekend|gw|gameweek)|bus)\b"
