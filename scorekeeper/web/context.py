"""What a request can reach: the store, the settings, and what this browser remembers."""

from urllib.parse import urlsplit

from flask import current_app, request, session

from scorekeeper import network
from scorekeeper.config import Settings
from scorekeeper.services import Store

_GROUPS_REMEMBERED = 12


def store() -> Store:
    found: Store = current_app.extensions["store"]
    return found


def settings() -> Settings:
    found: Settings = current_app.extensions["settings"]
    return found


def origin() -> str:
    return settings().public_url or request.host_url.rstrip("/")


def shareable_origin() -> str | None:
    """An origin that works from another device, even if this one came by localhost."""
    if network.is_this_machine(urlsplit(origin()).hostname or ""):
        return network.origin_for_phones(settings())
    return origin()


def wants_json() -> bool:
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"


def accepts_gzip() -> bool:
    return request.accept_encodings["gzip"] > 0


def known_groups() -> dict[str, str | None]:
    """The groups that this browser has opened, latest first, each with the phone's owner.

    The owner is a player's id, "" for a phone that scores for the table, or None if not asked.
    """
    return dict(session.get("groups", ()))


def remember(group_id: str, *, owner: str | None = None, match_id: str | None = None) -> None:
    known = known_groups()
    latest = [group_id, known.pop(group_id, None) if owner is None else owner]
    others = ([other, known[other]] for other in known if other != group_id)
    _keep("groups", [latest, *others][:_GROUPS_REMEMBERED])
    if match_id:
        _keep("match", match_id)


def forget(group_id: str) -> None:
    _keep(
        "groups", [[other, owner] for other, owner in known_groups().items() if other != group_id]
    )


def last_match_id() -> str | None:
    found: str | None = session.get("match")
    return found


def _keep(name: str, value: object) -> None:
    if session.get(name) != value:  # an unchanged cookie is not signed and sent again
        session[name] = value
