"""Fills in the sentence for a code.

In a sentence, `{player:name}` formats the value `player` with the `name` entry of `_STYLES`.
"""

from collections.abc import Callable, Mapping
from string import Formatter
from typing import Any

from scorekeeper.engine.verdict import Note, Problem, Verdict
from scorekeeper.wording import common, copies, phrases, sheets, upkeep

Style = Callable[[Any], str]
"""Formats one kind of value. A sentence names the style that suits each of its values."""

SENTENCES = {**common.SENTENCES, **copies.SENTENCES, **upkeep.SENTENCES, **sheets.SENTENCES}
_NAMES: dict[str, str] = {}
_STYLES: dict[str, Style] = {
    "signed": phrases.signed,
    "word": phrases.count_word,
    "times": lambda count: {1: "", 2: ", twice"}.get(count, f", {count} times"),
    "quote": phrases.quoted,
    "and": lambda items: phrases.listed(map(_plain, items)),
    "or": lambda items: phrases.listed(map(_plain, items), "or"),
    "rank": phrases.RANK_WORDS.__getitem__,
    "plural": phrases.rank_plural,
    "a_rank": lambda rank: phrases.with_article(phrases.RANK_WORDS[rank]),
    "or_ranks": lambda ranks: phrases.listed((phrases.RANK_WORDS[rank] for rank in ranks), "or"),
    "ranks": lambda ranks: phrases.listed(map(phrases.rank_plural, ranks)),
    "suit": phrases.SUIT_WORDS.__getitem__,
    "card": phrases.a_card,
    "cards": lambda kind: phrases.card_name(kind, plural=True),
}


def learn(
    sentences: Mapping[str, str],
    styles: Mapping[str, Style] | None = None,
    names: Mapping[str, str] | None = None,
) -> None:
    """Adds a game's sentences, its styles, and its words for people who have no name."""
    if taken := SENTENCES.keys() & sentences.keys():
        raise ValueError(f"These codes already have a sentence: {sorted(taken)}")
    SENTENCES.update(sentences)
    _STYLES.update(styles or {})
    _NAMES.update(names or {})


def _plain(value: object) -> str:
    if value is None:
        return ""
    return phrases.number(value) if isinstance(value, int) else str(value)


class _Speaker(Formatter):
    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = {**_NAMES, **names}

    def say(self, note: Note) -> str:
        return self.vformat(SENTENCES[note.code], (), note.values).strip()

    def format_field(self, value: Any, format_spec: str) -> str:
        style, _, argument = format_spec.partition("=")
        if isinstance(value, Note):
            return phrases.capital(self.say(value)) if style == "Said" else self.say(value)
        if style == "name":
            return self.names.get(value, str(value))
        if style == "names":
            return phrases.listed(self.names.get(player, player) for player in value)
        if style == "verb":  # {players:verb=holds/hold}
            return argument.split("/")[len(value) != 1]
        if style == "count":  # {rounds:count=round}
            return phrases.counted(value, argument)
        if not style:
            return _plain(value)
        text = _STYLES[style.lower()](value)
        return phrases.capital(text) if style[0].isupper() else text


def explain(subject: Verdict | Problem | Note, names: Mapping[str, str] | None = None) -> str:
    """The reason for a verdict or a problem, in plain words. `names` turns player ids to names."""
    if isinstance(subject, Problem):
        names = names or subject.names
    return _Speaker(names or {}).say(subject if isinstance(subject, Note) else subject.note)
