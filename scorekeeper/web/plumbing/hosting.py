"""What a server adds to the pages: the API, cookies, headers, CSRF and limits per address."""

from datetime import timedelta
from urllib.parse import urlsplit

from flask import Flask, Response, request
from flask.sessions import SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFError, CSRFProtect, generate_csrf
from limits import parse_many
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from scorekeeper import network
from scorekeeper.config import Settings
from scorekeeper.engine.verdict import Problem
from scorekeeper.errors import TooMany
from scorekeeper.web import sync_route
from scorekeeper.web.api import (  # noqa: F401
    file_routes,
    group_routes,
    match_routes,
    openapi,
    round_routes,
    routing,
)
from scorekeeper.web.plumbing import errors
from scorekeeper.web.plumbing.compression import gzipped
from scorekeeper.web.plumbing.context import accepts_gzip
from scorekeeper.web.plumbing.host import Host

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
    has_server = True

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def origin(self) -> str:
        return self._settings.public_url or super().origin()

    def shareable_origin(self) -> str | None:
        return next(iter(self.shareable_origins()), None)

    def shareable_origins(self) -> list[str]:
        if network.is_this_machine(urlsplit(self.origin()).hostname or ""):
            return network.origins_for_phones(self._settings)
        return [self.origin()]

    def csrf_token(self) -> str:
        return str(generate_csrf())

    def count_new_group(self) -> None:
        if not self._within(self._settings.limits.new_groups, "groups"):
            raise TooMany("too_many_groups")

    def may_try_another_link(self) -> bool:
        """Counts a wrong link. Right links always work, so nobody can lock a neighbour out."""
        return self._within(self._settings.limits.wrong_links, "links")

    def _within(self, rates: str, name: str) -> bool:
        if not self._settings.rate_limit:
            return True
        address = request.remote_addr or ""
        return all(self._limiter.hit(rate, name, address) for rate in parse_many(rates))


def install(app: Flask, settings: Settings) -> None:
    app.config.update(
        SESSION_COOKIE_NAME="scorekeeper",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the longest that browsers allow
        WTF_CSRF_TIME_LIMIT=None,  # an evening outlasts the default hour
        WTF_CSRF_SSL_STRICT=False,  # strict checking demands a referrer, which pages never send
    )
    app.session_interface = _Cookies()
    app.extensions["host"] = ServerHost(settings)
    app.url_map.converters["name"] = routing.NameConverter
    app.register_blueprint(routing.blueprint)
    app.register_blueprint(sync_route.blueprint)
    protection = CSRFProtect(app)
    protection.exempt(routing.blueprint)  # the API takes no cookies
    protection.exempt(sync_route.blueprint)  # sync takes only JSON, which no form can send
    app.register_error_handler(CSRFError, lambda _: errors.answer(Problem("csrf"), 400))
    app.after_request(_finish)


def _finish(response: Response) -> Response:
    headers = response.headers
    if request.is_secure:
        headers["Strict-Transport-Security"] = "max-age=31536000"
    if (
        response.mimetype in _COMPRESSED_TYPES
        and len(body := response.get_data()) > _WORTH_COMPRESSING
    ):
        headers["Vary"] = "Accept-Encoding"
        if accepts_gzip():
            response.set_data(gzipped(body))
            headers["Content-Encoding"] = "gzip"
    return response
