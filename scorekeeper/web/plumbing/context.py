"""What a request can reach: the store, the host, and what this browser remembers."""

from flask import current_app, request, session

from scorekeeper.core.records import Group, MatchSummary
from scorekeeper.services import groups
from scorekeeper.services.storage import Store
from scorekeeper.web.plumbing.host import Host

NEEDS = "Scorekeeper-Needs"
"""Tells a phone's worker to try the `server`, to `find` an id there, or to get the `later` part."""


def store() -> Store:
    found: Store = current_app.extensions["store"]
    return found


def host() -> Host:
    found: Host = current_app.extensions["host"]
    return found


def wants_json() -> bool:
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"


def accepts_gzip() -> bool:
    return request.accept_encodings["gzip"] > 0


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
