"""What differs between the places where the pages run."""

from flask import request
from markupsafe import Markup

from scorekeeper.core.records import StoredMatch
from scorekeeper.errors import NeedsServer


class Host:
    """As it stands, a place with one user and no server."""

    is_phone = False
    has_server = False
    groups_remembered = 12
    """As many as fit in a cookie."""

    def origin(self) -> str:
        return f"{request.scheme}://{request.host}"

    def shareable_origin(self) -> str | None:
        """An origin that works from another device."""
        return None

    def shareable_origins(self) -> list[str]:
        """That one first, and then any others that might."""
        origin = self.shareable_origin()
        return [origin] if origin else []

    def events_url(self, match: StoredMatch, editable: bool) -> str | None:
        """Where a page hears of changes."""
        stream = f"matches/{match.id}" if editable else f"watch/{match.watch_id}"
        return f"{request.script_root}/api/v1/{stream}/events"  # a phone has no API to ask

    def csrf_token(self) -> str:
        return ""

    def count_new_group(self) -> None:
        """Raises `TooMany` past the limit."""

    def may_try_another_link(self) -> bool:
        return True

    def need_server(self, problem: NeedsServer) -> None:
        """Raises it, unless this is the server."""

    def forget(self, group_id: str) -> None:
        """Drops whatever is kept here only for this browser."""

    def board_mark(self, match: StoredMatch) -> str:
        """Changes whenever the scoreboard does."""
        return str(match.version)

    def notices(self, match: StoredMatch) -> Markup:
        """What the scoreboard must say about changes that have not gone in."""
        return Markup()
