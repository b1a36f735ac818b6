"""The words that sheets use for their columns and rows."""

import re

from scorekeeper.formats.sheets.cells import is_dash, looks_like_number

LITERAL_MARK = "'"
"""Says that a heading is only a name. It also keeps a spreadsheet from seeing a formula."""
START, RESET, LEFT, TOTAL = "Start", "Reset", "Left", "Total"
ADJUSTMENT = "Adjustment"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ROLE_WORDS = {
    "round": _words(
        "round rounds rnd rd r # no nr n° game hand deal turn runde ronde ronda manche rodada spiel"
    ),
    "date": _words("date datum fecha data day timestamp datetime played when"),
    "session": _words("session sessions night evening week sitting sessie sitzung abend match"),
    "other": _words(
        "note notes comment comments remark remarks winner winners loser caller dealer starter "
        "id index time duration location"
    ),
}
CERTAIN_WORDS = _words("round rounds rnd # session sessions date")
"""Nobody is called this. Other words give a column its role only if its values agree."""
MATCH_WORDS = _words("game match")
SCORE_WORDS = _words("score scores points point pts punkte punten place places")
_TOTAL_WORDS = _words("total totals totaal totale sum sums summe gesamt subtotal")
RUNNING_WORDS = _TOTAL_WORDS | _words("running cumulative cum balance overall")
MISSING_WORDS = _words("n/a na nan inf null dnp x ? #n/a #ref! #div/0! #value!")
_FILLER = _words("number num no nr id # name of the time combo buster")
_ROW_KINDS = {
    **dict.fromkeys(_words("start starting carried balance handicap"), START),
    **dict.fromkeys(_words("average avg mean wins won rank place min max best worst"), "figure"),
    "reset": RESET,
    "left": LEFT,
}
_WORD = re.compile(r"[^\s*_.:()\[\]/-]+")
_ANY_SCORE_WORD = "|".join(sorted(SCORE_WORDS))
SCORE_AFFIX = re.compile(
    rf"^(?:{_ANY_SCORE_WORD})[\s_:.-]+|(?:['’]s)?[\s_:.(\[-]+(?:{_ANY_SCORE_WORD})[)\]]?$",
    re.IGNORECASE,
)
_ROUND_LABEL = re.compile(r"(?:round|game|hand|deal|rnd|r|#)?\s*(.*?)[.):]?", re.I | re.S)


def words_of(text: str) -> list[str]:
    return _WORD.findall(re.sub(r"(?<=[a-z])(?=Total|Score)", " ", text[:200]).casefold())


def role_of(heading: str) -> str | None:
    """`round`, `date`, `session`, `other`, or None for what may be a name."""
    words = words_of(heading)
    core = [word for word in words if word not in _FILLER] or words[-1:]
    if len(core) != 1 or heading.startswith(LITERAL_MARK):
        return None
    return next((role for role, known in _ROLE_WORDS.items() if core[0] in known), None)


def kind_of_row(label: str) -> str | None:
    """One of the labels above, `figure` for a row of statistics, or None for a round."""
    words = words_of(label)
    if words[:1] == [ADJUSTMENT.casefold()]:
        return ADJUSTMENT
    if len(words) <= 3 and not _TOTAL_WORDS.isdisjoint(words):
        return TOTAL
    return _ROW_KINDS.get(words[0]) if words else None


def adjustment(reason: str) -> str:
    """Where a spreadsheet splits at semicolons, a reason must not begin a cell."""
    return f"{ADJUSTMENT}: {reason.replace(';', ',')}" if reason else ADJUSTMENT


def round_number_in(label: str) -> str:
    """The `3` of `Round 3` or `3.`"""
    found = _ROUND_LABEL.fullmatch(label)
    return found[1] if found else label


def reads_as_name(name: str) -> bool:
    """Whether this heading, with no mark before it, would be read as exactly this name."""
    is_label = set(words_of(name)) & (RUNNING_WORDS | SCORE_WORDS) or role_of(name)
    is_value = is_dash(name) or looks_like_number(name) or name.casefold() in MISSING_WORDS
    return not (is_label or is_value or name.startswith(("```", LITERAL_MARK)))
