"""Reads plays as people say them: `four nines`, `9999`, `pair of 8s`, `run 5 to 9`, `wild`."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from scorekeeper.games.combo_buster.rules.plays import ACE, HEIGHT, RANK_ORDER, WILD, readings
from scorekeeper.model.cards import Card, find_excess, write_cards
from scorekeeper.model.notation import MAX_CARDS_TEXT, read_cards, read_rank
from scorekeeper.model.verdict import Ambiguous, Unreadable, note
from scorekeeper.wording import Label
from scorekeeper.wording.language import ENGLISH, Language, spoken

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: number for number, word in enumerate(_NUMBERS.split(), start=1)}
_COUNTS |= {str(number): number for number in _COUNTS.values()}
_SETS = {"single": 1, "pair": 2, "triple": 3, "trip": 3, "quad": 4}
_RANK_WORDS = "ace|deuce|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king"
_RANK = rf"(?:10|[2-9tjqka]|{_RANK_WORDS})"
_PARTS = {
    "rank": rf"(?P<rank>{_RANK})(?P<plural>'?s|es)?",
    "suit": "(?: ?(?:of )?(?P<suit>[cdh♠♣♦♥]|(?:spade|club|diamond|heart)s?)\ufe0f?)?",
    "count": rf"(?P<count>{'|'.join(_COUNTS)})",
    "set": rf"(?P<set>{'|'.join(_SETS)})s?",
    "words": _RANK_WORDS,
    "run": "(?:run|straight)",
    "to": "(?: (?:up )?(?:to|through) | ?[-–] ?)",
    "low": rf"(?P<low>{_RANK})(?P<lows>'?s|es)?",
}
_SAYINGS = [
    re.compile(pattern.format(**_PARTS))
    for pattern in (
        r"(?P<width>[2-5]|two|three|four|five) (?P<rank>10|[2-9tjqka])'?s",
        "(?P<width>[2-5]|two|three|four|five) (?P<rank>{words})(?:'?s|es)",
        r"(?P<width>[2-5]|two|three|four|five) ?(?:x|×|of a kind,?) ?{rank}",
        "{set} (?:of )?{rank}",
        "{run} of {count} (?:up )?to {rank}{suit}",
        "(?:{run} (?:from |of )?)?{low}{to}{rank}{suit}",
        "(?:{run} of )?{count} {set} (?:up )?to {rank}{suit}",
        "(?:{run} of )?(?:\\w+ )?{set} (?:from )?{low}{to}{rank}{suit}",
    )
]
_UNFINISHED = re.compile(
    r"{run}(?: of| to| from)?(?: \w+)?|(?:{count} )?{set}|\w+ of a kind|bomb".format(**_PARTS)
)
_SETS_LISTED = re.compile(
    "(?:{run} of )?(?:{count} )?(?P<set>pair|triple)s (?:of )?".format(**_PARTS)
    + rf"(?P<ranks>(?:{_RANK}[ -]?){{3,6}})"
)
_LENGTH_OR_START = re.compile("{run} of {count} to".format(**_PARTS))
_SHAPE_WORD = re.compile("^(?:{run}|{set}) (?:of )?".format(**_PARTS))
_RUN_TOGETHER = re.compile("(?:10|[2-9tjqka]){2,13}")
_WILD = re.compile(r"\bwild(?: ?card)?\b")
_WITH_WILD = re.compile(r",? \(?(?:with|using|including) (?:the |a )?wild(?: ?card)?\)?[.!?]?$")
_SEPARATOR = re.compile(r"[,;+&\n]|\b(?:and|with|plus)\b")

_RANKS = "ace jack queen king"
_PLURALS = "twos threes fours fives sixes sevens eights nines tens aces jacks queens kings"
_OTHERS = "spades clubs diamonds hearts single pair triple quad run bomb dragon wild to with and"
_WORDS = [
    Label("typed in a play: every spelling, with commas between|" + word)
    for word in (*f"{_NUMBERS} {_RANKS} {_PLURALS} {_OTHERS}".split(), "of", "from", "the")
]
_COUNTED_RANK = re.compile(
    rf"^((?:the )?(?:[2-5]|two|three|four|five) (?:{'|'.join(f'{_NUMBERS} {_RANKS}'.split())}|\d+))"
    r"(?=$| with| and|,)"
)


def read_play_text(text: str, field: str | None = None) -> tuple[Card, ...]:
    """Reads a play, written as cards or as a saying such as `four nines`.

    Raises `Unreadable`, or `Ambiguous` where the words can mean more than one play.
    """
    return _read_english(_as_english(text), field)


def _as_english(text: str) -> str:
    """English always works, so the reader's own words are tried only where it does not."""
    if spoken() is ENGLISH or len(text) > MAX_CARDS_TEXT:
        return text
    try:
        _read_english(text, None)
    except Unreadable:
        return in_english(text)
    except Ambiguous:
        pass
    return text


def _read_english(text: str, field: str | None) -> tuple[Card, ...]:
    if len(text) > MAX_CARDS_TEXT:
        return read_cards(text, field)  # which refuses it
    try:
        written = read_cards(text, field)
    except Unreadable:
        return _read_words(text, field)
    if not any(_SAYINGS[0].fullmatch(part.strip()) for part in _SEPARATOR.split(_plain(text))):
        return written
    # “4 9s” is four nines, or a four and the nine of spades.
    said = _read_words(text, field)
    if not readings(said) or find_excess(said):
        return written
    if not readings(written) or not text.strip()[0].isdigit():
        return said
    if str(WILD) in text:  # 3S is the wild's own name
        return written
    if len(said) == len(written):  # “2 2s” is a pair of twos either way
        return said
    raise _two_plays(text, written, said, field)


def write_play_text(cards: Sequence[Card]) -> str:
    """Text that reads back as these cards. A comma keeps `4, 9S` from meaning four nines."""
    text = write_cards(cards)
    return text.replace(" ", ", ") if _SAYINGS[0].fullmatch(text.lower()) else text


def hides_the_wild(text: str) -> bool:
    """Whether a saying such as `run 5 to 9 with wild` leaves open which card the wild is."""
    plain = _plain(_as_english(text))
    if not _WITH_WILD.search(plain):
        return False
    said = _saying(_tidy(_WITH_WILD.sub("", plain)), None)
    return len({card.rank for card in said}) > 1 and not said[-1].suit


def _plain(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).lower().strip()
    return plain.replace("’", "'").replace("kind,", "kind")


def _tidy(phrase: str) -> str:
    phrase = re.sub(r"\b(?:up )?to the\b", "up to", phrase)  # so `run of 4 to the 8` is a length
    return " ".join(re.sub(r"\bthe\b", " ", phrase).split()).rstrip(".!?")


def _read_words(text: str, field: str | None) -> tuple[Card, ...]:
    plain = _plain(text)
    try:
        return tuple(
            _with_wild(plain, field)
            or [card for part in _SEPARATOR.split(plain) for card in _phrase(part, field)]
        )
    except Unreadable as problem:
        word = str(problem.note.values["text"])
        as_typed = re.search(re.escape(word), text, re.IGNORECASE)
        shown, hint = as_typed[0] if as_typed else word, note("hint_plays")
        raise Unreadable("unreadable_card", field=field, text=shown, hint=hint) from problem


def _with_wild(plain: str, field: str | None) -> list[Card]:
    """In `pair of 8s with wild` the wild is one of the pair. Other text gives no cards."""
    said = _tidy(_WITH_WILD.sub("", plain))
    cards = _saying(said, field) if _WITH_WILD.search(plain) else []
    if len(cards) < 2 or WILD in cards:
        return cards if WILD in cards else []
    among = [cards[0], WILD, *cards[2:]]
    only_counts = any(pattern.fullmatch(said) for pattern in _SAYINGS[:2])
    if only_counts and readings(among):
        raise _two_plays(plain, among, [*cards, WILD], field)
    return among


def _phrase(phrase: str, field: str | None) -> list[Card]:
    wilds = [WILD] * len(_WILD.findall(phrase))
    said = _tidy(_WILD.sub(" ", phrase))
    if wilds and said == "a":
        return wilds
    if cards := _saying(said, field) or _sets_listed(said):
        return cards + wilds
    if _UNFINISHED.fullmatch(said.removeprefix("a ")) and not _is_one_word_of_cards(said):
        raise Ambiguous("play_unfinished", rule="B1", field=field, text=said)
    listed = re.sub(r"(?<=\w)[-–](?=\w)", " ", _SHAPE_WORD.sub("", said))
    return [*read_cards(" ".join(map(_spaced, listed.split())), field), *wilds]


def _sets_listed(said: str) -> list[Card]:
    """As in `3 pairs 6 7 8`, where each rank stands for a whole set."""
    found = _SETS_LISTED.fullmatch(said.removeprefix("a "))
    if found is None:
        return []
    ranks = [read_rank(rank) for rank in re.findall(rf"({_RANK_WORDS}|{_RANK})", found["ranks"])]
    is_counted = len(set(ranks)) == len(ranks) == _COUNTS.get(found["count"], len(ranks))
    return [Card(rank) for rank in ranks for _ in range(_SETS[found["set"]])] if is_counted else []


def _is_one_word_of_cards(said: str) -> bool:
    """As in `run 567`."""
    last = said.split()[-1]
    return bool(_RUN_TOGETHER.fullmatch(last)) and len(last) > 2


def _saying(said: str, field: str | None) -> list[Card]:
    """The cards that a whole phrase stands for, or none if the phrase is no saying."""
    saying = said.removeprefix("a ")
    if saying == "dragon":
        return [Card(rank) for rank in RANK_ORDER[: ACE + 1]]
    found = (pattern.fullmatch(saying) for pattern in _SAYINGS)
    meanings = [cards for each in found if each and (cards := _cards(each.groupdict()))]
    plays = [cards for cards in meanings if readings(cards)]
    if _LENGTH_OR_START.match(saying) and plays and plays[0] != plays[-1]:
        raise _two_plays(said, plays[0], plays[-1], field)
    return next(iter(plays or meanings), [])


def _two_plays(
    text: str, first: Sequence[Card], second: Sequence[Card], field: str | None
) -> Ambiguous:
    one, other = (_spelled_out(cards) for cards in (first, second))
    return Ambiguous("two_plays", field=field, text=text.strip(), one=one, other=other)


def _spelled_out(cards: Sequence[Card]) -> str:
    """Cards for a question, written so that typing them does not raise the question again."""
    return write_cards(cards).replace(str(WILD), "wild").replace("S", "♠")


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
    if not 0 <= low <= top or (low == top and "low" in said):  # `8-8` is no range
        return []
    cards = [Card(rank) for rank in RANK_ORDER[low : top + 1] for _ in range(width)]
    if low == top and width == (4 if top == 0 else 5):  # only the wild can make that many
        cards[-1] = WILD
    # A run has one top card, so the s of `run 7 to 9s` is its suit.
    is_spade = width == 1 and said.get("plural") == "s" and len(said["rank"]) <= 2
    if suit := said.get("suit") or ("s" if is_spade and not said.get("lows") else ""):
        (cards[-1],) = read_cards(f"{said['rank']} {suit}")
    return cards


def in_english(text: str) -> str:
    """Words that the language does not know stay as they are."""
    pattern, meanings = _vocabulary(spoken())
    if not meanings:
        return text
    english = " ".join(pattern.sub(lambda word: f" {meanings[word[0]]} ", _bare(text)).split())
    # Many languages have one word for a nine and for nines.
    english = _COUNTED_RANK.sub(r"\1s", english.replace(" ,", ","))
    # Only in English does the article tell a run's length from its first card.
    return re.sub(r"\b(from|of|to) the\b", r"\1", english)


def _bare(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(each for each in letters if not unicodedata.combining(each))


@lru_cache
def _vocabulary(language: Language) -> tuple[re.Pattern[str], dict[str, str]]:
    """Where two English words share a spelling, it stands for the earlier."""
    pairs = (
        (_bare(own).strip(), word.english) for word in _WORDS[::-1] for own in str(word).split(",")
    )
    meanings = {own: word for own, word in pairs if own}
    if all(own == word for own, word in meanings.items()):
        meanings = {}
    longest_first = sorted(meanings, key=len, reverse=True)
    spellings = (re.escape(own) + r"\b" * own[-1].isalpha() for own in longest_first)
    return re.compile(rf"\b(?:{'|'.join(spellings)})"), meanings
