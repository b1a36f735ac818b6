"""The pages as the service worker calls them: one request at a time, with no socket."""

import io
import json
import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote_to_bytes, urlsplit

from flask import Flask, Request, Response, current_app, redirect, request
from flask.sessions import SecureCookieSession, SessionInterface, SessionMixin
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.core.names import name_key
from scorekeeper.core.records import StoredMatch
from scorekeeper.device import waiting
from scorekeeper.device.phone_store import PhoneStore
from scorekeeper.device.storage.records import Records
from scorekeeper.device.waiting import board_notices
from scorekeeper.formats.replica import mark
from scorekeeper.model.verdict import NeedsServer, NotFound, Problem
from scorekeeper.web.kit import errors
from scorekeeper.web.kit.context import NEEDS, Host, host
from scorekeeper.web.kit.view import View
from scorekeeper.web.site import create_site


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
        notices = board_notices(store, match)
        return mark(
            match.version, latest, match.successor, match.names, play.table, play.scores, notices
        )

    def notices(self, match: StoredMatch) -> Markup:
        return Markup(View("waiting/notices.html", lines=board_notices(self._store, match)))


class RecordSessions(SessionInterface):
    def open_session(self, app: Flask, request: Request) -> SessionMixin:
        store: PhoneStore = app.extensions["store"]
        own, cookie = store.records.get("session", {}), store.records.get("server", {})
        owners, groups = own.get("owners", {}), store.contents.groups
        for group_id, name in own.get("unconfirmed", {}).items():
            for person in groups[group_id].people if group_id in groups else ():
                if name_key(name) in map(name_key, person.every_name):
                    owners[group_id] = person.id
        for group_id, owner in cookie.get("groups", {}).items():
            if group_id in groups and owners.get(group_id) is None:
                owners[group_id] = owner
        match_id = own.get("match") or cookie.get("match")
        known = [[group_id, owner] for group_id, owner in owners.items()]
        return SecureCookieSession(own | {"groups": known, "match": match_id})

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        store: PhoneStore = app.extensions["store"]
        owners, unconfirmed = dict(session["groups"]), {}
        for group_id, owner in owners.items():
            group, confirmed = (
                store.contents.groups.get(group_id),
                store.standing.confirmed.groups.get(group_id),
            )
            is_confirmed = confirmed is not None and owner in confirmed.names
            if store.has_server and group and owner in group.names and not is_confirmed:
                # The server may give someone whom this phone added another id.
                unconfirmed[group_id], owners[group_id] = group.names[owner], None
        kept = {name: value for name, value in session.items() if name != "groups"}
        kept |= {"owners": owners, "unconfirmed": unconfirmed}
        store.records.put("session", kept)


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    changes: dict[str, str | None]
    """To be stored before the answer is shown. None drops a record."""


class CaughtUp(NamedTuple):
    changes: dict[str, str | None]
    has_news: bool
    """False when the server has only confirmed what the pages showed already."""


class Device:
    def __init__(self) -> None:
        self.app = _create_app()
        self.store: PhoneStore | None = None
        self.clock: Callable[[], float] = time.time

    def load(self, keys: Iterable[str], read: Callable[[str], str], has_server: bool) -> None:
        """Called at the start, and whenever the records have changed in any other way."""
        records = Records(keys, read)
        if self.store and self.store.has_server == has_server:
            self.store.reload(records)
        else:
            self.store = PhoneStore(records, has_server, self.clock)
        self.app.extensions.update(store=self.store, host=PhoneHost(self.store))

    def catch_up(self, keys: Iterable[str], read: Callable[[str], str]) -> CaughtUp:
        """Takes in what a sync has stored. That may give more to send."""
        before = self.store.outline() if self.store else None
        self.load(keys, read, has_server=True)
        assert self.store
        return CaughtUp(self.store.records.take_changes(), self.store.outline() != before)

    def answer(
        self, method: str, root: str, url: str, headers: Mapping[str, str], body: bytes
    ) -> Answer:
        """`root` is the address of Home."""
        assert self.store
        response = Response.from_app(self.app, _environ(method, root, url, headers, body), True)
        changes = self.store.records.take_changes()
        return Answer(response.status_code, list(response.headers), response.get_data(), changes)


def _environ(
    method: str, root: str, url: str, headers: Mapping[str, str], body: bytes
) -> dict[str, object]:
    address, base = urlsplit(url), urlsplit(root).path.rstrip("/")
    return {
        **{"HTTP_" + name.upper().replace("-", "_"): value for name, value in headers.items()},
        "REQUEST_METHOD": method,
        "SCRIPT_NAME": base,  # still escaped, so that links are spelled as the browser spells them
        "PATH_INFO": unquote_to_bytes(address.path.removeprefix(base)).decode("latin-1"),
        "QUERY_STRING": address.query,
        "CONTENT_TYPE": headers.get("content-type", ""),
        "CONTENT_LENGTH": str(len(body)),
        "HTTP_HOST": address.netloc,
        "SERVER_NAME": address.hostname,
        "wsgi.url_scheme": address.scheme,
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": io.StringIO(),
    }


def _create_app() -> Flask:
    app = create_site()
    app.session_interface = RecordSessions()
    app.register_blueprint(waiting.blueprint)
    app.before_request(_check_token)
    app.before_request(_follow_a_moved_match)
    app.register_error_handler(NeedsServer, _needs_server)
    app.register_error_handler(NotFound, _not_found)
    app.register_error_handler(ModuleNotFoundError, _needs_later_part)
    return app


def _check_token() -> Response | None:
    """Other sites' forms reach a service worker too. Only a token's first part is the secret."""
    if request.method != "POST":
        return None
    tokens = (request.form.get("csrf_token", ""), host().csrf_token())
    sent, own = (json.dumps(token.partition(".")[0]) for token in tokens)
    return None if secrets.compare_digest(sent, own) else errors.answer(Problem("csrf"), 400)


def _follow_a_moved_match() -> ResponseReturnValue | None:
    """A match that two phones both began goes on under one of its two links."""
    store: PhoneStore = current_app.extensions["store"]
    old = (request.view_args or {}).get("match_id")
    if old is None or old in store.contents.matches:
        return None
    new = store.records.get("moved", {}).get(old)
    return redirect(request.url.replace(old, new), 307) if new and new != old else None


def _needs_server(problem: NeedsServer) -> Response:
    response = errors.answer(problem, 503)
    if host().has_server:
        response.headers[NEEDS] = "server"
    return response


def _needs_later_part(_: ModuleNotFoundError) -> Response:
    response = errors.answer(Problem("still_fetching"), 503)
    response.headers[NEEDS] = "later"
    return response


def _not_found(problem: NotFound) -> Response:
    response, named = errors.answer(problem, 404), request.view_args or {}
    if problem.code == "not_found" and host().has_server:
        if "watch_id" in named:
            response.headers[NEEDS] = "network"
        elif wanted := named.get("match_id") or named.get("group_id"):
            response.headers[NEEDS] = f"find {quote(wanted[:64])}"
    return response
