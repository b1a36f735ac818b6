"""What each of two copies has in one row of a comparison, lined up part by part."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.copies.questions import Begun, Entered, Hands, RuleSetting, Shown
from scorekeeper.core.records import Names, local_time
from scorekeeper.model.table import Adjustment
from scorekeeper.model.verdict import Note, note
from scorekeeper.web.kit.game_pages import pages_named
from scorekeeper.web.kit.labels import MOST_LINES_IN_FULL, Part
from scorekeeper.web.kit.rule_fields import setting_text
from scorekeeper.wording import counted, explain
from scorekeeper.wording.phrases import number, signed
from scorekeeper.wording.sentences import reason_text


class Pair(NamedTuple):
    """A side that lacks the part has an empty text."""

    label: str
    mine: str
    theirs: str

    @property
    def differs(self) -> bool:
        return self.mine != self.theirs


class Column(NamedTuple):
    title: str
    """Such as "This phone"."""
    only: str
    """Such as "Only on this phone"."""


class Sides(NamedTuple):
    pairs: list[Pair]
    alike: int
    """How many pairs were left out of a long entry, because both sides have them."""
    columns: tuple[Column, Column]
    times: list[str]
    """When each side was entered. Empty for a side that has no time."""
    has_mine: bool
    has_theirs: bool

    @property
    def has_labels(self) -> bool:
        return any(pair.label for pair in self.pairs)


def sides_of(
    mine: Shown | None, theirs: Shown | None, columns: tuple[Column, Column], names: Names
) -> Sides:
    own, other = _parts(mine, names), _parts(theirs, names)
    if own == other:  # the same hands, which other rules may have scored differently
        points = _points(mine, names), _points(theirs, names)
        own, other = (own, other) if points[0] == points[1] else points
    pairs = _lined_up(own, other)
    differing = [pair for pair in pairs if pair.differs]
    shown = differing if differing and len(pairs) > MOST_LINES_IN_FULL else pairs
    times = [_time(mine), _time(theirs)]
    return Sides(shown, len(pairs) - len(shown), columns, times, bool(own), bool(other))


def _time(shown: Shown | None) -> str:
    if not isinstance(shown, Entered | Begun):
        return ""
    at = shown.match.started_at if isinstance(shown, Begun) else shown.entry.entered_at
    return f"{local_time(at, shown.match.session.offset):%H:%M}" if at else ""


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
    if isinstance(shown, Begun):
        play = shown.match.play
        played = counted(len(play.rounds), play.game.round_word)
        return [Part("", explain(note("shown_begun", played=played)))]
    entry = shown.entry
    if isinstance(entry, Adjustment):
        amount = Part(names[entry.player], signed(entry.points))
        return [amount, Part("", reason_text(entry.reason))] if entry.reason else [amount]
    return pages_named(shown.match.play.game.key).entry_parts(entry.entry, names)


def _points(shown: Shown | None, names: Names) -> list[Part]:
    if not isinstance(shown, Entered) or isinstance(shown.entry, Adjustment):
        return []
    return [
        Part(names[player], number(points)) for player, points in shown.entry.result.marks.items()
    ]
