"""Limits on a request, and the headers of every answer, wherever the pages run."""

import base64
import hashlib
from functools import cache
from http import HTTPStatus

from flask import Flask, Response, request

from scorekeeper.config import MAX_BODY_BYTES, body_limit
from scorekeeper.model.verdict import TooLarge
from scorekeeper.web.kit.assets import assets

_MOST_FIELDS, _MOST_ESCAPES = 1000, 700_000
"""Parsing a form makes an object for each field and each %-escape, so both are limited."""
_HEADERS = [
    ("Referrer-Policy", "no-referrer"),  # whoever knows a page's address may use the page
    ("X-Content-Type-Options", "nosniff"),
]
_PAGE_HEADERS = [
    ("X-Frame-Options", "DENY"),
    ("X-Robots-Tag", "noindex"),
    ("Permissions-Policy", "camera=(), microphone=(), geolocation=()"),
]


def install(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    app.before_request(_limit_body)
    app.after_request(_add_headers)


def _limit_body() -> None:
    limit = body_limit(request.path)
    if (request.content_length or 0) > limit:
        raise TooLarge.past(limit)
    if limit != MAX_BODY_BYTES:
        request.max_content_length = request.max_form_memory_size = limit
        if request.mimetype == "application/x-www-form-urlencoded":
            body = request.get_data()
            if body.count(b"&") > _MOST_FIELDS or body.count(b"%") > _MOST_ESCAPES:
                raise TooLarge.past(3 * _MOST_ESCAPES)


def _add_headers(response: Response) -> Response:
    headers = response.headers
    headers.extend(_HEADERS)
    is_file = request.endpoint == "files.static_file" and response.status_code == HTTPStatus.OK
    if is_file or (request.method == "POST" and response.mimetype == "application/json"):
        # A page's full headers would be most of a small script, or of the answer to a save.
        headers["Content-Security-Policy"] = "default-src 'none'"
    else:
        headers.extend(_PAGE_HEADERS)
        headers.setdefault("Content-Security-Policy", _content_policy())
    headers.setdefault("Cache-Control", "private, no-cache")
    return response


@cache
def _content_policy() -> str:
    style, script = _digest(assets().scoreboard_style), _digest(assets().thumb_script)
    return (
        f"default-src 'self'; style-src 'self' {style}; script-src 'self' {script};"
        " base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
    )


def _digest(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"
