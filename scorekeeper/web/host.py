"""What differs between the places where the pages run."""

from flask import request

from scorekeeper.core.records import StoredMatch


class Host:
    """As it stands, a place with one user and no server."""

    def origin(self) -> str:
        return f"{request.scheme}://{request.host}"

    def shareable_origin(self) -> str | None:
        """An origin that works from another device."""
        return None

    def events_url(self, match: StoredMatch, editable: bool) -> str | None:
        """Where a page hears of changes."""
        return None

    def csrf_token(self) -> str:
        return ""

    def count_new_group(self) -> None:
        """Raises `TooMany` past the limit."""

    def may_try_another_link(self) -> bool:
        return True
