"""What each of two copies has in one row of a comparison, lined up part by part."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.comparison.lines import Line
from scorekeeper.core.comparison.rows import Hands, RuleSetting, Shown
from scorekeeper.core.records import Names
from scorekeeper.engine.verdict import Note, note
from scorekeeper.web.forms.rule_fields import setting_text
from scorekeeper.web.games import pages_named
from scorekeeper.web.views.match.rivals import MOST_LINES_IN_FULL, Part
from scorekeeper.wording import explain
from scorekeeper.wording.phrases import counted, number, signed


class Pair(NamedTuple):
    """A side that lacks the part has an empty text."""

    label: str
    mine: str
    theirs: str

    @property
    def differs(self) -> bool:
        return self.mine != self.theirs


class Sides(NamedTuple):
    pairs: list[Pair]
    alike: int
    """How many pairs were left out of a long entry, because both sides have them."""
    has_mine: bool
    has_theirs: bool

    @property
    def has_labels(self) -> bool:
        return any(pair.label for pair in self.pairs)


def sides_of(mine: Shown | None, theirs: Shown | None, names: Names) -> Sides:
    own, other = _parts(mine, names), _parts(theirs, names)
    if own == other:  # the same hands, scored by different rules
        own, other = _points(mine, names) or own, _points(theirs, names) or other
    if own == other:  # the same round, in different places
        own, other = own + _place(mine), other + _place(theirs)
    pairs = _lined_up(own, other)
    differing = [pair for pair in pairs if pair.differs]
    shown = differing if differing and len(pairs) > MOST_LINES_IN_FULL else pairs
    return Sides(shown, len(pairs) - len(shown), bool(own), bool(other))


def _lined_up(own: Sequence[Part], other: Sequence[Part]) -> list[Pair]:
    mine, theirs = _by_label(own), _by_label(other)
    return [Pair(key[0], mine.get(key, ""), theirs.get(key, "")) for key in mine | theirs]


def _by_label(parts: Sequence[Part]) -> dict[tuple[str, int], str]:
    """A label can come twice, as when one player has two bombs."""
    seen = Counter[str]()
    texts = {}
    for label, text in parts:
        seen[label] += 1
        texts[label, seen[label]] = text
    return texts


def _parts(shown: Shown | None, names: Names) -> list[Part]:
    if shown is None:
        return []
    if isinstance(shown, Note):
        return [Part("", explain(shown, names))]
    if isinstance(shown, RuleSetting):
        return [Part("", setting_text(shown.rules, shown.key))]
    if isinstance(shown, Hands):
        return pages_named(shown.game.key).entry_parts(shown.entry, names)
    play = shown.copy.play
    if shown.round:
        return pages_named(play.game.key).entry_parts(shown.round.entry, names)
    if adjustment := shown.adjustment:
        amount = Part(names[adjustment.player], signed(adjustment.points))
        return [amount, Part("", adjustment.reason)] if adjustment.reason else [amount]
    played = counted(len(play.rounds), play.game.round_word)
    return [Part("", explain(note("shown_begun", played=played)))]


def _points(shown: Shown | None, names: Names) -> list[Part]:
    marks = shown.round.result.marks if isinstance(shown, Line) and shown.round else {}
    return [Part(names[player], number(points)) for player, points in marks.items()]


def _place(shown: Shown | None) -> list[Part]:
    if not (isinstance(shown, Line) and shown.round):
        return []
    play = shown.copy.play
    place = play.number_of(shown.round.serial)
    return [Part("", explain(note("shown_place", word=play.game.round_word, number=place)))]
