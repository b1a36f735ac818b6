"""What the pages call a player, a group and a day, and how they show two entries."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.core.group.archive import IncomingSession
from scorekeeper.core.records import Group, MatchSummary, Names, Origin, Session, start_time
from scorekeeper.wording import _
from scorekeeper.wording.phrases import day_text, isolated, listed

COLOURS = 12
_MOST_NAMES = 5

MOST_LINES_IN_FULL = 4
Lines = list[tuple[str, bool]]
"""Each line's text, and whether it differs from the other side."""


def colour(player: str) -> str:
    """The player's CSS class. The id decides it, so a rename or a new seat keeps the colour."""
    return f"c{(int(player[1:]) - 1) % COLOURS}"


_SHORT_NAME = 3
"""A name this short has few letters to choose from, so it chooses first."""


def initials(player: str, names: Names) -> str:
    """One or two letters that nobody else in the group has."""
    return _initials(tuple(names.values()))[names[player]]


def column_heading(player: str, names: Names) -> str:
    """The first word of a name if nobody else's begins with that word, and else the whole name."""
    first = names[player].split()[0]
    alike = sum(name.casefold().startswith(first.casefold()) for name in names.values())
    return first if alike == 1 and first.isalpha() and len(first) > 2 else names[player]


@lru_cache(maxsize=256)
def _initials(names: tuple[str, ...]) -> dict[str, str]:
    sharing = Counter(_letters(name)[:1].upper() for name in names)
    given: dict[str, str] = {}
    for name in sorted(names, key=lambda each: len(each) > _SHORT_NAME):
        letters = _letters(name)[:1].upper()
        if sharing[letters] > 1:
            letters = next(each for each in _pairs(name) if each not in given.values())
        given[name] = letters
    return given


def _letters(text: str) -> str:
    return "".join(c for c in text if c.isalnum() or unicodedata.category(c) == "So") or text


def _pairs(name: str) -> Iterator[str]:
    """Two-letter avatars for someone who shares an initial, best first."""
    words = [_letters(word) for word in name.split()]
    first, initial = words[0], words[0][0].upper()
    if len(words) > 1:
        yield initial + words[-1][0].upper()
        yield from (initial + letter for letter in words[-1][1:])
    yield from (initial + letter for letter in first[1:] + "".join(words[1:]))
    yield from (f"{initial}{number}" for number in range(1, 10_000))


def group_title(group: Group) -> str:
    """The group's name, or else its people: "Ann, Bo, Cy, Di and 3 more"."""
    names = [person.name for person in group.people if not person.retired]
    names = names or [person.name for person in group.people]  # its only match was deleted
    if len(names) > _MOST_NAMES:
        shown = names[: _MOST_NAMES - 1]
        names = [*shown, _("people|{count} more", count=len(names) - len(shown))]
    return group.name or listed(map(isolated, names)) or _("Your group")


def session_day(session: Session | IncomingSession, with_time: bool = False) -> str:
    """When a session began, by the table's own clock, wherever the page is read."""
    if session.origin is Origin.UNDATED:
        return _("Imported, no date")
    time = start_time(session.origin, session.started_at or 0, session.offset)
    day = day_text(time, "yMMMEd")
    return f"{day}, {time:%H:%M}" if with_time and session.origin is Origin.PLAYED else day


def from_to(ends: Sequence[str]) -> str:
    """Two days or rounds as a range. One stands alone."""
    return _("{first} to {last}", first=ends[0], last=ends[-1]) if ends[0] != ends[-1] else ends[0]


def winners_of(matches: Iterable[MatchSummary]) -> list[str]:
    """Everybody who won one of these matches, once each. Practice does not count."""
    winners = (player for match in matches if not match.practice for player in match.winners)
    return list(dict.fromkeys(winners))


def named(players: Iterable[str], names: Names) -> str:
    """Turns players' ids into "Ann, Bo and Cy"."""
    return listed(isolated(names[player]) for player in players)


class Part(NamedTuple):
    """One line of an entry: a player and their hand, or a place and who took it."""

    label: str
    text: str


def side_by_side(first: Sequence[str], second: Sequence[str]) -> tuple[Lines, Lines, int]:
    """Each side's lines, and how many were left out because both long entries have them."""
    is_long = min(len(first), len(second)) > MOST_LINES_IN_FULL
    alike = [line for line in first if line in second] if is_long else []

    def side(own: Sequence[str], other: Sequence[str]) -> Lines:
        shown = [line for line in own if line not in alike]
        return [(line, bool(other) and line not in other) for line in shown]

    return side(first, second), side(second, first), len(alike)
