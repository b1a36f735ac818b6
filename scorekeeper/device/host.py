"""The phone, as a place where the pages run."""

import secrets

from markupsafe import Markup

from scorekeeper.core.records import StoredMatch
from scorekeeper.device.phone_store import PhoneStore
from scorekeeper.device.waiting.views import board_notices
from scorekeeper.errors import NeedsServer
from scorekeeper.formats.replica import mark
from scorekeeper.web.plumbing.host import Host


class PhoneHost(Host):
    is_phone = True
    groups_remembered = 150

    def __init__(self, store: PhoneStore) -> None:
        self._store, self.has_server = store, store.has_server

    def shareable_origin(self) -> str | None:
        origin: str | None = self._store.records.get("server", {}).get("origin")
        return origin

    def events_url(self, match: StoredMatch, editable: bool) -> str | None:
        return super().events_url(match, editable) if self.has_server else None

    def csrf_token(self) -> str:
        """The server's own, so that a form is good in both places."""
        records = self._store.records
        if "server" not in records and "token" not in records:
            records.put("token", secrets.token_urlsafe(16))
        return str(records.get("server", {}).get("token") or records.get("token"))

    def need_server(self, problem: NeedsServer) -> None:
        raise problem if self.has_server else NeedsServer("no_server")

    def forget(self, group_id: str) -> None:
        if not self.has_server:
            raise NeedsServer("no_server")  # it would be the only copy
        self._store.forget(group_id)

    def board_mark(self, match: StoredMatch) -> str:
        """A version is not enough: the server's fifth change may not be this phone's fifth."""
        store, play = self._store, match.play
        latest = [line.id for line in store.contents.matches[match.id].log[-1:]]
        notices = board_notices(store, match).lines
        return mark(
            match.version, latest, match.successor, match.names, play.table, play.scores, notices
        )

    def notices(self, match: StoredMatch) -> Markup:
        return Markup(board_notices(self._store, match))
