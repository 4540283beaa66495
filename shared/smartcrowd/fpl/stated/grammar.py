"""The ways of saying "this player is my captain".

The rules rewrite a post's tokens, in which a player's name has become ``NAME7`` (or ``ICON7``, if
it is an emoji). First the many words for a captain become a few capitalised ones, any other emoji
becomes ``~`` and a conjunction ``;``. Then each statement becomes a single token: ``FIRM7`` if its
form is plain ("Salah (C)", "Salah gets the armband"), or ``LOOSE7`` if the words merely stand
together ("captain Salah"), as they also do in a match report.
"""

from smartcrowd.fpl.stated.words import Rewrite, any_of

STATEMENT = r"(?:FIRM|LOOSE)\d+"

_SYMBOLS: tuple[Rewrite, ...] = (
    (r"©", "BADGE"),
    (r"[❌🚫]", "CROSS"),
    (r"[^\x00-\x7f](?: *[^\x00-\x7f])*", "~"),
    (r"  +", " "),
    # An emoji stands for a player only where no name does.
    (r"(NAME\d+ )(?:~ )?(?:ICON\d+ (?:~ )?)+", "$1~ "),
    (r"(?:~ )?(?:ICON\d+ (?:~ )?){1,3}(NAME\d+)", "~ $1"),
    (r"ICON", "NAME"),
)

_CAPTAIN = any_of("""
    captain(?: s)? arm ?band, captain, captaincy, captian, captin, capitan, capt, cpt, cap,
    skipper, arm ?bands?
""")
_CAPTAINING = r"(?:triple )?(?:captaining|capping|tcing)"
_CONJUNCTION = any_of("but, because, cos, although, though, however, despite, since, so")

_VOCABULARY: tuple[Rewrite, ...] = (
    (r"\b(?:[dbst]?gw|gwk|fplgw|game ?week|week|wk) (?:[-:] )?0?(\d\d?)\b", "GW$1"),
    (rf"\( (?:vc?|vice) \)|\b(?:vice|vc?) (?:{_CAPTAIN}\b|BADGE)|\b(?:vc|vice)\b", "VICE"),
    (rf"[(\[{{] (?:t?c|3 x?c|(?:triple )?{_CAPTAIN}) [)\]}}]", "BADGE"),
    (rf"\b(?:(?:triple )?{_CAPTAIN}|tc)(?: chip)?\b", "CAPTAIN"),
    (r"\bof course\b", "obviously"),
    (r"\b(?:we are|i am)\b", "im"),
    (r"\b(?:i|we|and) will\b", "ill"),
    # "Is captaining" has somebody else as its subject, and "vice-captaining" another object.
    (rf"\b(?:is|s|are|VICE) (?:[a-z]+ly |also |still )?{_CAPTAINING}\b", ";"),
    (rf"\b{_CAPTAINING}\b", "CAPTAINING"),
    # A bare letter: "C: Salah", "Salah C".
    (r"(\n (?:~ )?|[,.] )c ([-:=] )", "${1}BADGE $2"),
    (r"(NAME\d+) (?:- )?c ([\n,.~!]|NAME\d+ VICE)", "$1 BADGE $2"),
    # "🧢 Captain:" and "(C) 🧢" each say it once.
    (r"(?:CAPTAIN (?:~ )?)?BADGE(?: (?:~ )?(?:BADGE|CAPTAIN\b))*", "BADGE"),
    # These only look like talk of other people.
    (r"\b(it|let|here|that|week|weekend|today|GW\d+) s\b", "$1"),
    (r"\b(?:good ?luck|gl|best of luck|all the best)(?: to)?(?: you| everyone)?\b", "; goodluck ;"),
    # These mean the opposite of what their words suggest.
    (r"\b(?:cant|cannot|hard to) (?:look|see) (?:past|beyond)\b", ";"),
    (r"\bany(?:one|body) but\b", "not"),
    # "Salah (C) unless he is out" is still a vote, and "unless I captain Salah" is none.
    (r"\bunless\b", "; if"),
    (rf"\b{_CONJUNCTION}\b", ";"),
)

_NAME = r"NAME(\d+)"
_MARK = r"(?:BADGE|CAPTAIN\b)"
_GAP = r"(?:[-:=>~(] ){0,4}"
_WHEN = any_of(r"(?:for |in )?GW\d+, (?:for )?(?:this|the) (?:week|weekend|gw|gameweek), today")
_ADVERB = any_of("""
    now, still, again, currently, probably, likely, definitely, obviously, easily, clearly, firmly,
    officially, simply, just, back, locked, locked in
""")
_IS = any_of("is, s, will be, (?:is )?(?:going to|gonna) be, (?:has|have|got) to be, must be")
#: What joins the two in "the armband goes to Salah".
_GOES_TO = any_of(rf"""
    {_IS}, on, onto, to, (?:goes|going|is going|will go) (?:to|on),
    (?:from|off) NAME\d+ (?:on ?)?to,
    (?:stays|staying|remains)(?: on| with)?, (?:switched|moved|changed) to
""")
#: What joins the two in "Salah gets the armband".
_GETS = any_of(f"""
    {_IS}, as, for, to, gets?, takes?, has, keeps?, wears?, retains?, stays, remains, with, on,
    will (?:get|take|have|wear|keep), (?:is )?(?:getting|taking|wearing|keeping)
""")
_KIND = any_of("best, obvious, clear, only, safe, standout, differential, chosen")
_PICK = any_of("pick, choice, shout, call")
#: A mark as the subject of a sentence: "captain choice this week".
_LABEL = rf"{_MARK} (?:{_PICK} )?(?:{_WHEN} )?(?:{_ADVERB} )?"
#: A mark as its object: "my differential captain pick".
_ROLE = rf"(?:(?:my|the|our) )?(?:{_KIND} )?{_MARK}(?: {_PICK}\b)?"

#: Names that must not be taken for the captain's, though a mark stands next to them.
_DECOYS: tuple[Rewrite, ...] = (
    # "VC Son (C) Salah"
    (rf"(\n (?:~ )?)VICE {_GAP}NAME\d+", "${1}VICE"),
    # "Captain: Salah, Son vice"
    (r"(?:,|and|&|/) NAME\d+ (?:as |is |\( )?VICE", ", VICE"),
    # "Salah or Son"
    (r"NAME\d+(?: (?:~ )?(?:or|/|vs?) (?:~ |maybe )?NAME\d+)+", "SHORTLIST"),
    # "Captain: Salah, Son", on one line or on several.
    (rf"{_LABEL}[-:] (?:~ )?NAME\d+ (?:~ )?(?:,|and|&) (?:NAME\d+|SHORTLIST)", "SHORTLIST"),
    (rf"{_LABEL}: (?:~ )?(?:\n {_GAP}NAME\d+ (?:~ )?){{2}}", "SHORTLIST "),
    # "Saka ➡️ Son 🧢 Salah" could be either.
    (r"[->] NAME\d+ BADGE NAME\d+ ([^V(])", "SHORTLIST $1"),
)

#: Earlier forms claim their words first.
_STATEMENTS: tuple[Rewrite, ...] = (
    # "Captain: Salah"
    (rf"{_LABEL}(?:~ )?: (?:~ )?(?:\n )?{_GAP}(?:the |{_ADVERB} )?{_NAME}", "FIRM$1"),
    # "Salah (C)". In a team sheet the next name is another player's.
    (rf"{_NAME} (?:~ |- |\( (?:- \d+|[a-z]+) \) |{_ADVERB} )?BADGE", "FIRM$1"),
    (rf"{_NAME} CAPTAIN (NAME\d+ VICE)", "FIRM$1 $2"),
    # "Salah is my captain"
    (rf"{_NAME} (?:~ )?(?:{_ADVERB} )?{_GETS} (?:{_ADVERB} )?{_ROLE}", "FIRM$1"),
    # "The armband goes to Salah"
    (rf"{_LABEL}{_GOES_TO} (?:{_ADVERB} )?(?:on )?{_GAP}(?:the )?{_NAME}", "FIRM$1"),
    (rf"{_LABEL}[-=>] {_GAP}(?:the )?{_NAME}", "FIRM$1"),
    # "🧢 Salah", with room for an epithet at the start of a line.
    (rf"(?:BADGE|CAPTAINING) {_GAP}(?:the )?{_NAME}", "FIRM$1"),
    (rf"(\n (?:~ )?)BADGE ([a-z]+) {_NAME} ([\n~])", "$1$2 FIRM$3 $4"),
    # "Buying Salah and captaining him"
    (rf"{_NAME} (?:in )?(?:and|ill|and im) (?:CAPTAIN|CAPTAINING|BADGE) him\b", "FIRM$1"),
    # "I've captained Salah this week"
    (rf"\b(?:ive|i have) captained {_NAME} ({_WHEN})", "FIRM$1 $2"),
    # "Captain Salah", "Salah captain"
    (rf"CAPTAIN (?:~ )?(?:the )?{_NAME}", "LOOSE$1"),
    (rf"{_NAME} (?:[-=~] )?{_ROLE}", "LOOSE$1"),
)

RULES = (*_SYMBOLS, *_VOCABULARY, *_DECOYS, *_STATEMENTS)
