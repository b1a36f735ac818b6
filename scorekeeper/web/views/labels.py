"""What the pages call a group, a session's day and a list of players."""

from collections.abc import Iterable

from scorekeeper.core.group.archive import IncomingSession
from scorekeeper.core.group.days import start_time
from scorekeeper.core.records import Group, MatchSummary, Names, Origin, Session
from scorekeeper.wording.phrases import listed

_MOST_NAMES = 5


def group_title(group: Group) -> str:
    """The group's name, or else its people: "Ann, Bo, Cy, Di and 3 more"."""
    names = [person.name for person in group.people if not person.retired]
    names = names or [person.name for person in group.people]  # its only match was deleted
    if len(names) > _MOST_NAMES:
        shown = names[: _MOST_NAMES - 1]
        names = [*shown, f"{len(names) - len(shown)} more"]
    return group.name or listed(names) or "Your group"


def session_day(session: Session | IncomingSession, with_time: bool = False) -> str:
    """When a session began, by the table's own clock, wherever the page is read."""
    if session.origin is Origin.UNDATED:
        return "Imported, no date"
    time = start_time(session.origin, session.started_at or 0, session.offset)
    day = f"{time:%a} {time.day} {time:%b %Y}"
    return f"{day}, {time:%H:%M}" if with_time and session.origin is Origin.PLAYED else day


def winners_of(matches: Iterable[MatchSummary]) -> list[str]:
    """Everybody who won one of these matches, once each. Practice does not count."""
    winners = (player for match in matches if not match.practice for player in match.winners)
    return list(dict.fromkeys(winners))


def named(players: Iterable[str], names: Names) -> str:
    """Turns players' ids into "Ann, Bo and Cy"."""
    return listed(names[player] for player in players)
