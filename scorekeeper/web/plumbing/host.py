"""What differs between the places where the pages run: a server, a phone, or a static site."""

from flask import request
from markupsafe import Markup

from scorekeeper.core.records import StoredMatch
from scorekeeper.errors import NeedsServer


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
