"""The ways of saying "this player is my captain".

The rules rewrite a post's tokens, in which a player's name has become ``NAME7``. First the many
words for a captain become a few capitalised ones. Then each statement becomes a single token:
``FIRM7`` if its form leaves no doubt ("Salah (C)", "Salah gets the armband"), or ``LOOSE7`` if the
words merely stand together ("captain Salah"), as they also do in a match report.
"""

from smartcrowd.fpl.stated.words import Rewrite, any_of

#: Everyday words that are also somebody's name or initials. Alone, they are never read as a name.
NEVER_NAMES = any_of("""
    will, may, max, mark, best, good, long, young, king, hope, chance, price, bench, free, win, new,
    the, and, for, but, not, all, are, was, has, had, him, his, its, out, off, now, got, get, can,
    did, who, why, how, any, one, two, top, big, bad, day, set, see, say, too, yet, hit, bus, due,
    cap, fpl, itb, dgw, bgw, gwk, pts, lol, imo, tbh, tbc, tbd, atm, man, van, dos, jnr, junior,
    ars, avl, bha, bou, bre, bur, che, cry, eve, ful, lee, lei, liv, mci, mun, nfo, sun, tot, whu
""")

_CAPTAIN = any_of(
    "captain, captian, capitan, captin, capt, cpt, cap, skipper, arm ?bands?, captaincy"
)

_VOCABULARY: tuple[Rewrite, ...] = (
    # An emoji stands for a player only where no name does.
    (r"(NAME\d+ (?:~ )?)(?:ICON\d+ (?:~ )?)+", "$1~ "),
    (r"(?:ICON\d+ (?:~ )?){1,3}(NAME\d+)", "~ $1"),
    (r"ICON", "NAME"),
    (r"\b(?:[dbst]?gw|gwk|fplgw|game ?week|week|wk) (?:[-:] )?0?(\d\d?)\b", "GW$1"),
    (rf"\( (?:vc?|vice) \)|\b(?:vice|v|vc) (?:{_CAPTAIN}\b|BADGE)|\b(?:vc|vice)\b", "VICE"),
    (rf"[(\[{{] (?:t?c|3 x?c|(?:triple )?{_CAPTAIN}) [)\]}}]", "BADGE"),
    (rf"\b(?:triple )?{_CAPTAIN}\b|\btc\b", "CAPTAIN"),
    (r"\b(?:triple )?(?:captaining|capping|tcing)\b", "CAPTAINING"),
    (r"(\n (?:~ )?|[,.] )c ([-:=] )", "${1}BADGE $2"),
    (r"(NAME\d+) (?:- )?c ([\n,.~!]|NAME\d+ VICE)", "$1 BADGE $2"),
    # "🧢 Captain:" and "(C) 🧢" each say it once.
    (r"(?:CAPTAIN (?:~ )?)?BADGE(?: (?:~ )?(?:BADGE|CAPTAIN\b))*", "BADGE"),
    (r"\b(?:but|because|cos|unless|although|though|however|despite|since|while|so)\b", ";"),
)

_NAME = r"NAME(\d+)"
_MARK = r"(?:BADGE|CAPTAIN)"
_WHEN = any_of(r"(?:for |in )?GW\d+, (?:for )?(?:this|the) (?:week|weekend|gw|gameweek), today")
_ADVERB = any_of("""
    now, still, again, currently, probably, likely, definitely, obviously, easily, clearly, firmly,
    officially, simply, just, of course, back, locked, locked in
""")
_WILL_BE = any_of("is, s, will be, (?:is )?(?:going to|gonna) be, (?:has|have|got) to be, must be")
#: What joins the two in "armband goes to Salah".
_TO_NAME = any_of(f"""
    {_WILL_BE}, on, onto, goes (?:to|on), (?:is )?going (?:to|on), will go (?:to|on),
    (?:stays|staying|remains)(?: on| with)?, (?:switched|moved|changed) to, to
""")
#: What joins the two in "Salah gets the armband".
_TO_MARK = any_of(f"""
    {_WILL_BE}, as, for, to, gets?, getting, takes?, taking, has, keeps?, wears?, wearing, retains?,
    stays, remains, with, on, will (?:get|take|have|wear|keep), is (?:getting|taking|wearing)
""")
_WHOSE = any_of("my, the, our, me")
_KIND = any_of("best, obvious, clear, only, safe, standout, differential, chosen, triple")
_PICK = any_of("pick, choice, shout, call")
_LABEL = rf"(?:{_PICK} )?(?:{_WHEN} )?(?:{_ADVERB} )?"
_FILLER = r"(?:[-:=>~(] ){0,4}"

_STATEMENTS: tuple[Rewrite, ...] = (
    # A vice-captain who opens the line must not claim the badge that follows.
    (rf"(\n (?:~ )?)VICE {_FILLER}NAME\d+", "${1}VICE"),
    # Several names where one is expected: "Salah or Son", "Captain: Salah, Son".
    (r"NAME\d+(?: (?:~ )?(?:or|/|vs?) (?:~ |maybe )?NAME\d+)+", "SHORTLIST"),
    (r"(?:,|and|&|/) (?:NAME\d+|SHORTLIST) (?:as |is |\( )?VICE", ", VICE"),
    (
        rf"({_MARK} {_LABEL}[-:] (?:~ )?)NAME\d+ (?:~ )?(?:,|and|&) (?:NAME\d+|SHORTLIST)",
        "${1}SHORTLIST",
    ),
    (rf"{_MARK} {_LABEL}: (?:~ )?\n {_FILLER}NAME\d+ (?:~ )?\n {_FILLER}NAME\d+", "SHORTLIST"),
    # "Captain: Salah", whatever comes before it.
    (
        rf"{_MARK} {_LABEL}(?:~ )?: (?:~ )?(?:\n )?{_FILLER}(?:the |{_ADVERB} )?{_NAME}(?: (?:~ )?BADGE)?",
        "FIRM$1",
    ),
    # "Salah (C)". In a team sheet the next name is another player's.
    (rf"{_NAME} (?:~ |- |\( - \d+ \) )?BADGE", "FIRM$1"),
    (rf"{_NAME} CAPTAIN (NAME\d+ VICE)", "FIRM$1 $2"),
    # "Salah is my captain".
    (
        rf"{_NAME} (?:~ )?(?:(?:{_ADVERB} )?{_TO_MARK} (?:{_ADVERB} )?{_WHOSE}?|{_WHOSE}) ?"
        rf"(?:{_KIND} )?{_MARK}\b(?: {_PICK}\b)?",
        "FIRM$1",
    ),
    # "The armband goes to Salah".
    (
        rf"{_MARK} {_LABEL}(?:{_TO_NAME} (?:{_ADVERB} )?(?:on )?|[-=>] |{_ADVERB} ){_FILLER}(?:the )?{_NAME}",
        "FIRM$1",
    ),
    # "🧢 Salah", with room for an epithet at the start of a line.
    (rf"(?:BADGE|CAPTAINING) {_FILLER}(?:the )?{_NAME}", "FIRM$1"),
    (rf"(\n (?:~ )?)BADGE ([a-z]+) {_NAME} ([\n~])", "$1$2 FIRM$3 $4"),
    (rf"CAPTAIN (?:~ )?(?:the )?{_NAME}", "LOOSE$1"),
    (rf"{_NAME} (?:~ |- )?CAPTAIN\b", "LOOSE$1"),
)

#: Applied in order, these leave each statement as one token.
RULES = (
    (r"©", "BADGE"),
    (r"[❌🚫]", "CROSS"),
    (r"[^\x00-\x7f](?: +[^\x00-\x7f])*", "~"),  # Any other emoji only sets things apart.
    (r"  +", " "),
    *_VOCABULARY,
    *_STATEMENTS,
)
STATEMENT = r"(?:FIRM|LOOSE)\d+"
