"""Cookies, headers, CSRF, compression and the limits per address."""

import base64
import gzip
import hashlib
from datetime import timedelta
from functools import cache

from flask import Blueprint, Flask, Response, current_app, request
from flask.sessions import SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFProtect
from limits import parse_many
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from scorekeeper.config import MAX_BODY_BYTES, body_limit
from scorekeeper.errors import TooLarge, TooMany
from scorekeeper.web.context import accepts_gzip, settings
from scorekeeper.web.pages.assets import assets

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


def install(app: Flask, exempt: Blueprint) -> None:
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
    app.extensions["limiter"] = FixedWindowRateLimiter(MemoryStorage())
    app.before_request(_limit_body)
    CSRFProtect(app).exempt(exempt)  # the API takes no cookies
    app.after_request(_finish)


def count_new_group() -> None:
    if not _within(settings().limits.new_groups, "groups"):
        raise TooMany("too_many_groups")


def may_try_another_link() -> bool:
    """Counts a wrong link. Right ones always work, so nobody can lock their neighbours out."""
    return _within(settings().limits.wrong_links, "links")


def _within(rates: str, name: str) -> bool:
    limiter: FixedWindowRateLimiter = current_app.extensions["limiter"]
    address = request.remote_addr or ""
    return not settings().rate_limit or all(
        limiter.hit(rate, name, address) for rate in parse_many(rates)
    )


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
