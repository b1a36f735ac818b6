"""What a server adds to the pages: the API, cookies, headers, CSRF and limits per address."""

import hmac
import zlib
from datetime import timedelta
from functools import lru_cache
from importlib import import_module
from typing import Any, cast
from urllib.parse import urlsplit

from flask import Flask, Request, Response, current_app, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFError, CSRFProtect, generate_csrf
from limits import parse_many
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from scorekeeper import network
from scorekeeper.config import Settings
from scorekeeper.core.names import name_key
from scorekeeper.model.verdict import Problem, TooMany, Uninvited
from scorekeeper.web.api import operations
from scorekeeper.web.copies import sync_route
from scorekeeper.web.kit import errors
from scorekeeper.web.kit.context import Host, accepts_gzip

_LEVEL = 4  # the next level takes twice as long, and saves only a thirtieth
_GZIP = 16 + zlib.MAX_WBITS
_END_OF_STYLE = b"</style>"
_API = ("importing.api", "group.api", "match.api", "match.rounds_api", "api.openapi")
for _module in _API:  # importing one declares its operations
    import_module(f"scorekeeper.web.{_module}")
_COMPRESSED_TYPES = ("text/html", "application/json", "text/csv")
_WORTH_COMPRESSING = 1200


def gzipped(body: bytes) -> bytes:
    """Every scoreboard of a game begins with the same long style, which is compressed only once."""
    start, mark, rest = body.partition(_END_OF_STYLE)
    if not (mark and start.startswith(b"<!doctype html>")):
        return zlib.compress(body, _LEVEL, _GZIP)
    compressed_start, paused = _begun(start + mark)
    compressor = paused.copy()
    return compressed_start + compressor.compress(rest) + compressor.flush()


@lru_cache(maxsize=8)
def _begun(start: bytes) -> tuple[bytes, "zlib._Compress"]:
    compressor = zlib.compressobj(_LEVEL, wbits=_GZIP)
    return compressor.compress(start) + compressor.flush(zlib.Z_SYNC_FLUSH), compressor


class _Cookies(SecureCookieSessionInterface):
    def __init__(self, app: Flask, public_url: str | None) -> None:
        self._public_url = (public_url or "").lower()
        self._serializer = cast(Any, super().get_signing_serializer(app))
        # A phone sends the same cookie all evening. So no value in it may be changed in place.
        self._serializer.loads = lru_cache(1024)(self._serializer.loads)

    def get_signing_serializer(self, app: Flask) -> Any:
        return self._serializer

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        """The API takes no cookies."""
        return None if request.path.startswith("/api/") else super().open_session(app, request)

    def get_cookie_secure(self, app: Flask) -> bool:
        """The public https address is secure whatever a proxy says. A LAN has only plain http."""
        return request.is_secure or f"https://{request.host}".lower() == self._public_url

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.modified:
            session.permanent = True
        elif request.method == "POST":
            return
        super().save_session(app, session, response)
        if request.method == "POST":
            # Only Back reuses a form's answer. If the answer depends on a cookie that has changed
            # since, the browser shows its own error page instead.
            response.vary.discard("cookie")  # Werkzeug finds only lower case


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

    def admit_new_group(self, word: str | None = None) -> None:
        if self._settings.invite:
            self._check_invitation(self._settings.invite, word or _word_sent())
        if not self._within(self._settings.limits.new_groups, "groups"):
            raise TooMany("too_many_groups")

    def _check_invitation(self, wanted: str, word: str) -> None:
        """The cookie remembers a word that was right, until the server is given another."""
        proof = _proof_of(wanted)
        if session.get("invited") == proof:
            return
        if not word.strip():
            raise Uninvited("invite_wanted", field="invite")
        # Right words count too: otherwise a guess that was right would still get through.
        if not self._within(self._settings.limits.new_groups, "words"):
            raise TooMany("too_many_groups")
        if not hmac.compare_digest(_proof_of(word), proof):
            raise Uninvited("invite_wrong", field="invite")
        if request.blueprint != operations.blueprint.name:  # which has no session
            session["invited"] = proof

    def may_try_another_link(self) -> bool:
        """Counts a wrong link. Right links always work, so nobody can lock a neighbour out."""
        return self._within(self._settings.limits.wrong_links, "links")

    def _within(self, rates: str, name: str) -> bool:
        if not self._settings.rate_limit:
            return True
        address = request.remote_addr or ""
        return all(self._limiter.hit(rate, name, address) for rate in parse_many(rates))


def _word_sent() -> str:
    header = request.headers.get("Scorekeeper-Invite", "").encode("latin-1", "replace")
    return header.decode(errors="replace") or request.form.get("invite", "")


def _proof_of(word: str) -> str:
    """Capitals and spaces do not count. A cookie can be read, so it holds only this proof."""
    key = str(current_app.secret_key).encode()
    return hmac.new(key, name_key(word.strip()).encode(errors="replace"), "sha256").hexdigest()


def install(app: Flask, settings: Settings) -> None:
    app.config.update(
        SESSION_COOKIE_NAME="scorekeeper",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the longest that browsers allow
        WTF_CSRF_TIME_LIMIT=None,  # an evening outlasts the default hour
        WTF_CSRF_SSL_STRICT=False,  # strict checking demands a referrer, which pages never send
    )
    app.session_interface = _Cookies(app, settings.public_url)
    app.extensions["host"] = ServerHost(settings)
    app.url_map.converters["name"] = operations.NameConverter
    app.register_blueprint(operations.blueprint)
    app.register_blueprint(sync_route.blueprint)
    protection = CSRFProtect(app)
    protection.exempt(operations.blueprint)  # the API takes no cookies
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
        headers.add("Vary", "Accept-Encoding")
        if accepts_gzip():
            response.set_data(gzipped(body))
            headers["Content-Encoding"] = "gzip"
    return response
