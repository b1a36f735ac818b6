"""The pages as the service worker calls them: one request at a time, with no socket."""

import io
import json
import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote_to_bytes, urlsplit

from flask import Flask, Response, current_app, redirect, request
from flask.typing import ResponseReturnValue

from scorekeeper.device.host import PhoneHost
from scorekeeper.device.phone_store import PhoneStore
from scorekeeper.device.session import RecordSessions
from scorekeeper.device.storage.records import Records
from scorekeeper.device.waiting import pages
from scorekeeper.engine.verdict import Problem
from scorekeeper.errors import NeedsServer, NotFound
from scorekeeper.web.plumbing import errors
from scorekeeper.web.plumbing.context import NEEDS, host
from scorekeeper.web.site import create_site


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
    app.register_blueprint(pages.blueprint)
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
