"""Reads plays as people say them: `four nines`, `9999`, `pair of 8s`, `run 5 to 9`, `wild`."""

import re
import unicodedata

from scorekeeper.engine.cards import Card
from scorekeeper.engine.notation import MAX_CARDS_TEXT, read_cards, read_rank
from scorekeeper.engine.verdict import Unreadable, note
from scorekeeper.games.combo_buster.rules.deck import ACE, HEIGHT, RANK_ORDER, WILD

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: number for number, word in enumerate(_NUMBERS.split(), start=1)}
_COUNTS |= {str(number): number for number in _COUNTS.values()}
_SETS = {"single": 1, "pair": 2, "triple": 3, "trip": 3, "quad": 4}
_RANK_WORDS = "ace|deuce|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king"
_RANK = rf"(?:10|[2-9tjqka]|{_RANK_WORDS})"
_PARTS = {
    "rank": rf"(?P<rank>{_RANK})(?:'?s|es)?",
    "count": rf"(?P<count>{'|'.join(_COUNTS)})",
    "set": rf"(?P<set>{'|'.join(_SETS)})s?",
    "words": _RANK_WORDS,
    "run": "(?:run|straight)",
    "to": "(?: (?:up )?(?:to|through) | ?[-–] ?)",
    "low": rf"(?P<low>{_RANK})(?:'?s|es)?",
}
_SAYINGS = [
    re.compile(pattern.format(**_PARTS))
    for pattern in (
        # A bare “4 9s” stays a four and the nine of spades.
        r"(?P<width>two|three|four|five) (?P<rank>(?:10|[2-9tjqka])(?='?s))'?s",
        "(?P<width>[2-5]|two|three|four|five) (?P<rank>{words})(?:'?s|es)",
        r"(?P<width>[2-5]|two|three|four|five) ?(?:x|×|of a kind,?) ?{rank}",
        "{set} (?:of )?{rank}",
        "(?:{run} (?:from )?)?{low}{to}{rank}",
        "(?:\\w+ )?{set} (?:from )?{low}{to}{rank}",
        "{run} of {count} (?:up )?to {rank}",
        "{count} {set} (?:up )?to {rank}",
    )
]
_RUN_TOGETHER = re.compile("(?:10|[2-9tjqka]){2,13}")
_WILD = re.compile(r"\bwild(?: ?card)?\b")
_SEPARATOR = re.compile(r"[,;+&\n]|\b(?:and|with|plus)\b")


def read_play_text(text: str, field: str | None = None) -> tuple[Card, ...]:
    """Reads a play, written as cards or as a saying such as `four nines`. Raises `Unreadable`."""
    if len(text) > MAX_CARDS_TEXT:
        return read_cards(text, field)  # which refuses it
    try:
        if not _SAYINGS[0].match(text.strip().lower()):
            return read_cards(text, field)
    except Unreadable:
        pass
    plain = unicodedata.normalize("NFKC", text).lower().replace("’", "'").replace("kind,", "kind")
    try:
        return tuple(card for part in _SEPARATOR.split(plain) for card in _phrase(part, field))
    except Unreadable as problem:
        word = str(problem.note.values["text"])
        as_typed = re.search(re.escape(word), text, re.IGNORECASE)
        shown, hint = as_typed[0] if as_typed else word, note("hint_plays")
        raise Unreadable("unreadable_card", field=field, text=shown, hint=hint) from problem


def _phrase(phrase: str, field: str | None) -> list[Card]:
    wilds = [WILD] * len(_WILD.findall(phrase))
    said = " ".join(re.sub(r"\bthe\b", " ", _WILD.sub(" ", phrase)).split()).rstrip(".!?")
    if wilds and said == "a":
        return wilds
    saying = said.removeprefix("a ")
    if saying == "dragon":
        return [Card(rank) for rank in RANK_ORDER[: ACE + 1]]
    for pattern in _SAYINGS:
        if (found := pattern.fullmatch(saying)) and (cards := _cards(found.groupdict())):
            return cards + wilds
    words = [_spaced(word) for word in re.sub(r"(?<=\w)[-–](?=\w)", " ", said).split()]
    return [*read_cards(" ".join(words), field), *wilds]


def _spaced(word: str) -> str:
    return " ".join(re.findall("10|.", word)) if _RUN_TOGETHER.fullmatch(word) else word


def _cards(said: dict[str, str]) -> list[Card]:
    top = HEIGHT[read_rank(said["rank"])]
    width = _SETS.get(said.get("set", "")) or _COUNTS.get(said.get("width", ""), 1)
    low = (
        HEIGHT[read_rank(said["low"])]
        if "low" in said
        else top + 1 - _COUNTS[said.get("count", "1")]
    )
    if not 0 <= low <= top:
        return []
    cards = [Card(rank) for rank in RANK_ORDER[low : top + 1] for _ in range(width)]
    if low == top and width == (4 if top == 0 else 5):  # only the wild can make that many
        cards[-1] = WILD
    return cards
