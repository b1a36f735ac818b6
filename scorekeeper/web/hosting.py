"""What a server adds to the pages: the API, cookies, headers, CSRF and limits per address."""

import base64
import gzip
import hashlib
from datetime import timedelta
from functools import cache
from urllib.parse import urlsplit

from flask import Flask, Response, request, url_for
from flask.sessions import SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFError, CSRFProtect, generate_csrf
from limits import parse_many
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from scorekeeper import network
from scorekeeper.config import MAX_BODY_BYTES, Settings, body_limit
from scorekeeper.core.records import StoredMatch
from scorekeeper.engine.verdict import Problem
from scorekeeper.errors import TooLarge, TooMany
from scorekeeper.web import errors
from scorekeeper.web.api import groups, matches, openapi, rounds, routing  # noqa: F401 (they add routes)
from scorekeeper.web.assets import assets
from scorekeeper.web.context import accepts_gzip
from scorekeeper.web.host import Host

_HEADERS = [
    ("Referrer-Policy", "no-referrer"),  # a path holds an id, and an id is a permission
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    ("X-Robots-Tag", "noindex"),
    ("Permissions-Policy", "camera=(), microphone=(), geolocation=()"),
]
_COMPRESSED_TYPES = ("text/html", "application/json", "text/csv")
_WORTH_COMPRESSING = 1200


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure  # on a LAN there is only plain http

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.modified:
            session.permanent = True
        super().save_session(app, session, response)


class ServerHost(Host):
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def origin(self) -> str:
        return self._settings.public_url or super().origin()

    def shareable_origin(self) -> str | None:
        if network.is_this_machine(urlsplit(self.origin()).hostname or ""):
            return network.origin_for_phones(self._settings)
        return self.origin()

    def events_url(self, match: StoredMatch, editable: bool) -> str:
        if editable:
            return url_for("api.match_events", match_id=match.id)
        return url_for("api.watch_events", watch_id=match.watch_id)

    def csrf_token(self) -> str:
        return str(generate_csrf())

    def count_new_group(self) -> None:
        if not self._within(self._settings.limits.new_groups, "groups"):
            raise TooMany("too_many_groups")

    def may_try_another_link(self) -> bool:
        """Counts a wrong link. Right ones always work, so nobody can lock their neighbours out."""
        return self._within(self._settings.limits.wrong_links, "links")

    def _within(self, rates: str, name: str) -> bool:
        if not self._settings.rate_limit:
            return True
        address = request.remote_addr or ""
        return all(self._limiter.hit(rate, name, address) for rate in parse_many(rates))


def install(app: Flask, settings: Settings) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_BODY_BYTES,
        SESSION_COOKIE_NAME="scorekeeper",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the longest that browsers allow
        WTF_CSRF_TIME_LIMIT=None,  # an evening outlasts the default hour
        WTF_CSRF_SSL_STRICT=False,  # it would demand the referrer that pages never send
    )
    app.session_interface = _Cookies()
    app.extensions["host"] = ServerHost(settings)
    app.url_map.converters["name"] = routing.NameConverter
    app.register_blueprint(routing.blueprint)
    app.before_request(_limit_body)
    CSRFProtect(app).exempt(routing.blueprint)  # the API takes no cookies
    app.register_error_handler(CSRFError, lambda _: errors.answer(Problem("csrf"), 400))
    app.after_request(_finish)


def _limit_body() -> None:
    limit = body_limit(request.path)
    if (request.content_length or 0) > limit:
        raise TooLarge.past(limit)
    if limit != MAX_BODY_BYTES:
        request.max_content_length = request.max_form_memory_size = limit


def _finish(response: Response) -> Response:
    headers = response.headers
    headers.extend(_HEADERS)
    headers["Content-Security-Policy"] = _content_policy()
    headers.setdefault("Cache-Control", "private, no-cache")
    if request.is_secure:
        headers["Strict-Transport-Security"] = "max-age=31536000"
    if (
        response.mimetype in _COMPRESSED_TYPES
        and len(body := response.get_data()) > _WORTH_COMPRESSING
    ):
        headers["Vary"] = "Accept-Encoding"
        if accepts_gzip():
            response.set_data(gzip.compress(body, compresslevel=2, mtime=0))
            headers["Content-Encoding"] = "gzip"
    return response


@cache
def _content_policy() -> str:
    style = base64.b64encode(hashlib.sha256(assets().scoreboard_style.encode()).digest()).decode()
    return (
        f"default-src 'self'; style-src 'self' 'sha256-{style}'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'; object-src 'none'"
    )
