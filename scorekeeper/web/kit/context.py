"""What a request can reach: the store, the host, and what this browser remembers."""

from functools import lru_cache

from flask import current_app, request, session
from markupsafe import Markup
from werkzeug.http import parse_accept_header

from scorekeeper.core.records import Group, MatchSummary, StoredMatch
from scorekeeper.model.verdict import NeedsServer
from scorekeeper.services import groups
from scorekeeper.services.storage import Store

NEEDS = "Scorekeeper-Needs"
"""Tells a phone's worker to try the `server`, to `find` an id there, or to get the `later` part."""


class Host:
    """The defaults suit a place with one user and no server."""

    is_phone = False
    has_server = False
    groups_remembered = 12
    """As many groups as fit in a cookie."""

    def origin(self) -> str:
        return f"{request.scheme}://{request.host}"

    def shareable_origin(self) -> str | None:
        """An origin that works from another device."""
        return None

    def shareable_origins(self) -> list[str]:
        """Every origin that might work from another device, the likeliest first."""
        origin = self.shareable_origin()
        return [origin] if origin else []

    def events_url(self, match: StoredMatch, editable: bool) -> str | None:
        """The event stream that tells an open scoreboard of changes."""
        stream = f"matches/{match.id}" if editable else f"watch/{match.watch_id}"
        return f"{request.script_root}/api/v1/{stream}/events"  # not url_for: a phone has no API

    def csrf_token(self) -> str:
        return ""

    def admit_new_group(self, word: str | None = None) -> None:
        """Raises `Uninvited`, or `TooMany` if this address has started too many groups."""

    def may_try_another_link(self) -> bool:
        return True

    def need_server(self, problem: NeedsServer) -> None:
        """Raises `problem` on a phone. Does nothing on the server."""

    def forget(self, group_id: str) -> None:
        """Drops this browser's own copy of a group, if it keeps one."""

    def board_mark(self, match: StoredMatch) -> str:
        """A value that changes whenever the scoreboard does."""
        return str(match.version)

    def notices(self, match: StoredMatch) -> Markup:
        """HTML for the scoreboard about this phone's changes that the server has not taken."""
        return Markup()


def store() -> Store:
    found: Store = current_app.extensions["store"]
    return found


def host() -> Host:
    found: Host = current_app.extensions["host"]
    return found


def wants_json() -> bool:
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"


def accepts_gzip() -> bool:
    return "gzip" in accepted(request.headers.get("Accept-Encoding", "").lower())


@lru_cache(maxsize=64)
def accepted(header: str | None) -> tuple[str, ...]:
    """What an `Accept-…` header asks for, best first. Phones send the same few all evening."""
    return tuple(each for each, quality in parse_accept_header(header) if quality)


def known_groups() -> dict[str, str | None]:
    """The groups that this browser has opened, latest first, each with the phone's owner.

    The owner is a player's id, "" for a phone that scores for the table, or None if unknown.
    """
    return dict(session.get("groups", ()))


def owner_in(group: Group) -> str | None:
    """This phone's owner, as `known_groups` has it, but following any merge since."""
    owner = known_groups().get(group.id)
    return group.player_now(owner) if owner else owner


def own_table(overview: groups.Overview) -> MatchSummary | None:
    """The match of this group that this phone belongs at."""
    return groups.table_for(store(), overview, owner_in(overview.group), last_match_id())


def opened_groups() -> list[Group]:
    """The groups of `known_groups` whose links still work."""
    return [each.group for each in groups.overviews(store(), known_groups())]


def remember_scoring(group_id: str, match_id: str) -> None:
    """A phone that starts or takes over a match scores for the table, unless it has an owner."""
    remember(group_id, owner=known_groups().get(group_id) or "", match_id=match_id)


def remember(group_id: str, *, owner: str | None = None, match_id: str | None = None) -> None:
    """Puts a group first among this browser's groups. With no `owner`, the known one is kept."""
    known = known_groups()
    latest = [group_id, known.pop(group_id, None) if owner is None else owner]
    others = ([other, known[other]] for other in known if other != group_id)
    keep_in_session("groups", [latest, *others][: host().groups_remembered])
    if match_id:
        keep_in_session("match", match_id)


def forget(group_id: str) -> None:
    keep_in_session(
        "groups", [[other, owner] for other, owner in known_groups().items() if other != group_id]
    )


def last_match_id() -> str | None:
    found: str | None = session.get("match")
    return found


def keep_in_session(name: str, value: object) -> None:
    if session.get(name) != value:  # an unchanged cookie is not signed and sent again
        session[name] = value


class SameObject:
    """Equal only to a key for the very same object, which must never change.

    A changed match shares its other rounds with the match before, so they keep their keys.
    """

    __slots__ = ("_value",)

    def __init__(self, value: object) -> None:
        self._value = value  # held, so that no other object can be given its id

    def __hash__(self) -> int:
        return id(self._value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SameObject) and other._value is self._value
