"""Reasons not to take a statement as a vote, as patterns over the tokens that `grammar` leaves."""

from smartcrowd.fpl.stated.grammar import STATEMENT
from smartcrowd.fpl.stated.words import any_of

#: A sentence ends at a stop or a line break, and a clause at a comma, an emoji or a conjunction.
SENTENCE = r"[^.!?\n]+\??"
CLAUSE = r"[^,;~()]+"


def _anywhere(phrases: str) -> str:
    return rf"\b{any_of(phrases)}\b"


def _before(phrases: str) -> str:
    return rf"{_anywhere(phrases)}(?s:.*){STATEMENT}"


def _after(phrases: str) -> str:
    return rf"{STATEMENT}.*{_anywhere(phrases)}"


def _right_before(phrases: str) -> str:
    return rf"{_anywhere(phrases)} {STATEMENT}"


def _right_after(phrases: str) -> str:
    return rf"{STATEMENT} (?:[-:=] )?{_anywhere(phrases)}"


_OTHER_GAMES = r"""
    sky ?ff, sky fantasy, (?:ucl|euro|wc|afcon|wsl|efl) ?(?:\d+ )?fantasy, fantasy ?(?:606|efl|ucl),
    (?:sun ?)?dream ?team, fpl ?challenge, fanteam, sorare, tff, md \d+, dream 11
"""
#: The first game that a post names is taken to be its subject.
GAME = _anywhere(f"{_OTHER_GAMES}, fpl")

IN_POST = {
    "another game": [_before(_OTHER_GAMES)],
    "another's team": [
        _before("(?:his|her|their|(?:rival|opponent|leader|mate|friend) s) (?:team|squad)")
    ],
}

IN_SENTENCE = {
    "question": [rf"{STATEMENT}(?: [^,;~]*| ~ |.* or .*)\?"],
    "condition": [
        rf"\b(?:if|whether|depending)\b[^;]*{STATEMENT}",
        rf"{STATEMENT}[^;(~]* (?:if|depending|provided|assuming|as long as)\b",
    ],
    "alternative": [
        rf"{STATEMENT} (?:[,~] )?(?:or [a-zA-Z]|(?:/|vs?) NAME)",
        r"LOOSE\d+ (?:and|&) NAME\d+ $|^ NAME\d+ (?:and|&) LOOSE",
        _right_before("or"),
        rf"(?:\boption [a-d1-4]|^ [a-d] \)) .*{STATEMENT}",
    ],
    "crossed out": [rf"^ CROSS {STATEMENT}", rf"{STATEMENT} CROSS $"],
    "score": [rf"{STATEMENT} (?:[-:=~(] )?(?:with |for |on )?[\d.]+ (?:pts?|points?|%|\) |$)"],
}

_LAST_TIME = "yesterday, last (?:week|weekend|gw|gameweek|season|year|time|night)"
_OPENS_A_QUESTION = "who, which, what, why, how, should, shall, do (?:i|we|you), is it, are, can i"

IN_CLAUSE = {
    "question": [rf"^ {any_of(_OPENS_A_QUESTION)} .*{STATEMENT}", _right_after("anyone")],
    "negation": [
        _before("""
            not, never, no way, no chance, no more, no to, dont, wont, cant, cannot, wouldnt,
            shouldnt, isnt, aint, without, avoid(?:ing)?, against, instead of, rather than, stop,
            done with, refuse
        """),
        _right_before("no, off, from, over, anti, non"),
        _right_after("is not, isnt, is a (?:trap|mistake|no), no more, never, not for me"),
    ],
    "wavering": [
        _before("""
            tempt(?:ed|ing|ation), consider(?:ing)?, thinking (?:of|about), debating, deciding,
            undecided, toying, might, may, maybe, perhaps, possibly, could, would, id, unsure, torn,
            between, either, wondering, imagine, thought of, idea of, case for, poll, vote
        """),
        _after("""
            tempt(?:s|ing), options?, could, might, would, maybe, candidates?, contenders?, debate,
            poll, material, is (?:too )?(?:risky|boring)
        """),
    ],
    "past": [
        _before(f"""
            was, were, had, did, didnt, been, shouldve, wouldve, couldve, should (?:have|of), wish,
            wanted, nearly, almost, forgot, regret(?:ting)?, glad, thanks?, thankfully, remember,
            when, saved, points (?:from|with), {_LAST_TIME}
        """),
        _after(f"""
            was, wasnt, had, did, didnt, been, blank(?:s|ed)?, fail(?:s|ed)?, flop(?:s|ped)?,
            worked, paid, went, returned, scored, hauled, delivered, saved, backfired, came, cost,
            hurt, let me down, {_LAST_TIME}
        """),
        _right_after("hat ?trick, haul, brace, goal, assists?, returns?, scores, delivers, got"),
    ],
    "a later week": [
        _before("later, next (?:season|year), week after"),
        _after("next (?:season|year), week after"),
    ],
    "other people": [
        _before("""
            he, she, they, hes, shes, theyre, his, her, their, you, your, youre, everyone,
            everybody, anyone, anybody, someone, nobody, people, those, others, who, many,
            managers?, owners?, most (?:of|are|will|have), rivals?, opponents?, leader, mates?,
            friends?, wife, husband, brother, sister, dad, mum, boss, says?, said, reckons,
            according
        """),
        _right_before("s, has, [a-z]+ will, is going(?: with| for| to)?, most, top, popular"),
        rf"% .*{STATEMENT}",
    ],
    "a real team's captain": [
        _before("club, names?, named, appointed, confirms?"),
        _right_after("of, for (?:his )?(?:club|country)"),
    ],
}

_LEADS_IN = any_of(r"""
    [-:=>&+], \d+, GW\d+, NAME\d+, VICE, i, im, ill, will, gonna, gotta, to, go, going, gone, with,
    on, for, and, just, it, its, is, be, probably, likely, definitely, still, always, perma, locked,
    in, out, done, now, week, gameweek, fpl, team, bus, a, the, my, me, straight, yes, ok, let,
    making, made, keeping, giving, give, hand, handing, have, got, easy, actually
""")
_LEADS_ON = any_of(r"""
    [-:=&+], GW\d+, VICE, BADGE, this, for, in, and, again, it is, vs?, against, over, at, as, with,
    due, today, tomorrow, next, now, locked, all the way, obviously, fpl[a-z]*, lets?,
    here, is (?:the|my) (?:play|move|way|pick|call|plan|choice)
""")
#: A loose statement counts only between such words, which "Arsenal captain Ødegaard says" lacks.
CLEAR = rf"FIRM|(?:^| {_LEADS_IN}) LOOSE\d+ (?:$|{_LEADS_ON} )"
