"""The words that sheets use for their columns and rows."""

import re

from scorekeeper.core.names import name_key
from scorekeeper.formats.sheets.cells import is_dash, looks_like_score, read_number
from scorekeeper.formats.sheets.dates import looks_like_date
from scorekeeper.model.verdict import Problem
from scorekeeper.registry import GAMES

LITERAL_MARK = "'"
"""Put before a heading, it marks a plain name, which is neither a label nor a formula."""
START, RESET, LEFT, JOINED, TOTAL = "Start", "Reset", "Left", "Joined", "Total"
ADJUSTMENT = "Adjustment"
PRACTICE, UNFINISHED = "Practice", "Unfinished"
"""In place of a round's number, in a row with no scores, these describe the whole match."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ROLE_WORDS = {
    "round": _words(
        "round rounds rnd rd r # no nr n° game hand deal turn runde ronde ronda manche rodada spiel"
    ),
    "date": _words("date datum fecha data day timestamp datetime played when"),
    "session": _words("session sessions night evening sitting sessie sitzung abend"),
    "period": _words("year month week season jahr monat woche année mois semaine año mes semana"),
    "match": _words("match matches partie partida"),
    "other": _words(
        "note notes comment comments remark remarks winner winners loser caller dealer starter "
        "id index time duration location minutes mins seconds hours venue weekday"
    ),
}
CERTAIN_WORDS = _words("round rounds rnd # session sessions date id")
"""Words that are nobody's name. Other words give a column a role only if its values agree."""
ALSO_NAMES = _words("r rd no nr ronda")
MATCH_WORDS = _words("game match")
PLACE_WORDS = _words("place places rank position")
SCORE_WORDS = _words("score scores points point pts punkte punten puntos punti") | PLACE_WORDS
_NAME_WORDS = _words("player players name names who spieler joueur jugador speler nom nombre")
_TOTAL_WORDS = _words("total totals totaal totale sum sums summe gesamt subtotal")
RUNNING_WORDS = _TOTAL_WORDS | _words("running cumulative cum balance overall")
MISSING_WORDS = _words("n/a na nan inf null dnp x ? #n/a #ref! #div/0! #value!")
CHECK_WORDS = _words(
    "check checks checksum flag flags valid ok error control count cards "
    "cambio call called penalty penalties bonus paid pot table stake stakes bet multiplier players"
)
"""Under one of these, numbers are unlikely to be a player's."""
_FIGURE_WORDS = _words("wins losses diff difference average avg mean stat value unnamed")
_TITLES = " ".join(game.title.casefold() for game in GAMES.values())
_FILLER = _words(f"number num no nr id # name of the time {_TITLES}")
_ROW_KINDS = {
    **dict.fromkeys(_words("start starting carried balance handicap"), START),
    **dict.fromkeys(_words("average avg mean median wins won rank place position"), "figure"),
    **dict.fromkeys(_words("min max best worst highest lowest"), "figure"),
    "reset": RESET,
    "left": LEFT,
    "joined": JOINED,
}
_WORD = re.compile(r"[^\s*_.:()\[\]/-]+")
_ANY_SCORE_WORD = "|".join(sorted(SCORE_WORDS))
SCORE_AFFIX = re.compile(
    rf"^(?:{_ANY_SCORE_WORD})[\s_:.-]+|(?:['’]s)?[\s_:.(\[-]+(?:{_ANY_SCORE_WORD})[)\]]?$",
    re.IGNORECASE,
)
_TOTAL_AFFIX = re.compile(r"(?:['’]s)?[\s_:.(\[-]+(?:running )?total[)\]]?$", re.IGNORECASE)
_ROUND_WORDS = "round|game|hand|deal|runde|ronde|ronda|manche|rnd|rd|r|g|#"
_ROUND_LABEL = re.compile(rf"({_ROUND_WORDS})?[\s_#]*(.*?)[.):]?", re.I | re.S)
_RUN_TOGETHER = re.compile(
    r"(?<=[a-z])(?=[A-Z])|(?i:(?:(?<=session)|(?<=round)|(?<=game)|(?<=match)|(?<=player))"
    r"(?=(?:id|no|nr|num|number|name)$))"
)


def words_of(text: str) -> list[str]:
    return _WORD.findall(_RUN_TOGETHER.sub(" ", text[:200]).casefold())


def is_missing(cell: str) -> bool:
    """Whether a cell says that its score is missing. `NaN` does, but `Nan` is a name."""
    return cell.casefold() in MISSING_WORDS and not (cell.isalpha() and cell.istitle())


def is_name_heading(heading: str) -> bool:
    words = set(words_of(heading))
    return not _NAME_WORDS.isdisjoint(words) and words <= _NAME_WORDS | {"id"}


def literal(name: str) -> str:
    return LITERAL_MARK + name.replace(";", ";" + LITERAL_MARK)


def name_in(heading: str) -> str:
    if heading.startswith(LITERAL_MARK):
        return heading[1:].replace(";" + LITERAL_MARK, ";")
    return _TOTAL_AFFIX.sub("", SCORE_AFFIX.sub("", heading[:200]))


def as_name_cell(name: str) -> str:
    """Marks a name such as `Sum`, which in a column of names would label a row of totals."""
    return LITERAL_MARK + name if says_only_total(name) else name


def name_in_cell(cell: str) -> str:
    name = cell.removeprefix(LITERAL_MARK)
    return name if says_only_total(name) else cell


def plain(label: str) -> str:
    """A key for comparing labels: `1`, `01` and `1.0` are equal, as are `Final` and `final.`"""
    try:
        return str(read_number(label)) if label else ""
    except Problem:
        return name_key(label).rstrip(".")


def without_time(text: str) -> str:
    return re.sub(r"[ T][0-9]{1,2}:[0-9]{2}.*", "", text[:100])


def role_of(heading: str) -> str | None:
    """The role that a heading names, as a key of `_ROLE_WORDS`. None if it may be a player."""
    words = words_of(heading)
    core = [word for word in words if word not in _FILLER] or words[-1:]
    if not core or heading.startswith(LITERAL_MARK):
        return None
    roles = [role for role, known in _ROLE_WORDS.items() if len(core) == 1 and core[0] in known]
    if len(core) == 2 and "date" in core:  # `Game date`
        return "date"
    is_other = words[-1] == "id" or not _FIGURE_WORDS.isdisjoint(words)
    return roles[0] if roles else "other" if is_other else None


def kind_of_row(label: str) -> str | None:
    """What a row's label makes the row: a kind such as `TOTAL`, or `figure` for statistics.

    Returns None for an ordinary round.
    """
    words = words_of(label)
    if words[:1] == [ADJUSTMENT.casefold()]:
        return ADJUSTMENT
    if len(words) <= 3 and not _TOTAL_WORDS.isdisjoint(words):
        return TOTAL
    return _ROW_KINDS.get(words[0]) if words else None


def says_only_total(text: str) -> bool:
    words = set(words_of(text)) - {"grand", "final"} - SCORE_WORDS
    return bool(words) and words <= _TOTAL_WORDS


def adjustment(reason: str) -> str:
    """The label for an adjustment's row.

    Semicolons become commas. Some spreadsheets split cells at semicolons, and could then run the
    rest as a formula.
    """
    return f"{ADJUSTMENT}: {reason.replace(';', ',')}" if reason else ADJUSTMENT


def round_number_in(label: str) -> str:
    """The number in a label such as `Round 3` or `3.`, as text. Other labels are unchanged."""
    found = None if label.isdigit() else _ROUND_LABEL.fullmatch(label[:100])
    return found[2] if found else label


def is_round_label(text: str) -> bool:
    found = _ROUND_LABEL.fullmatch(text[:100])
    return bool(found and found[1] and found[2].isdigit())


def reads_as_name(name: str) -> bool:
    """Whether this heading, with no mark before it, would be read as exactly this name."""
    has_label_word = bool(set(words_of(name)) & (RUNNING_WORDS | SCORE_WORDS) or role_of(name))
    is_label = has_label_word or is_name_heading(name) or is_round_label(name)
    is_value = is_dash(name) or looks_like_score(name) or is_missing(name) or looks_like_date(name)
    return not (is_label or is_value or name.startswith(("```", LITERAL_MARK)))


def mentions(text: str, title: str) -> bool:
    """Whether a text holds a game's title. “Intercambio” does not hold “Cambio”."""
    words = " ".join(re.findall(r"[^\W\d_]+", _RUN_TOGETHER.sub(" ", text).casefold()))
    return f" {title.casefold()} " in f" {words} "
