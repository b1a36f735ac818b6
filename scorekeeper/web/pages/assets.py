"""Static files, under an address that changes with their content, and the service worker."""

import gzip
import hashlib
import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath

from flask import Blueprint, Response, abort, render_template

from scorekeeper.config import RESOURCES
from scorekeeper.web.context import accepts_gzip

blueprint = Blueprint("assets", __name__)

STYLESHEET = "site.css"
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_SPARE_CSS = re.compile(rb"/\*.*?\*/\s*|\s*([{};,])\s*", re.DOTALL)
_SCOREBOARD_PARTS = 4  # the first stylesheets are all that the scoreboard needs
_WORKER = "service-worker.js"


@dataclass(frozen=True)
class Assets:
    release: str
    files: dict[str, bytes]
    compressed: dict[str, bytes]
    scoreboard_style: str


@cache
def assets() -> Assets:
    root = RESOURCES / "static"
    files = {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in sorted(root.rglob("*"))
        if path.suffix in _TYPES
    }
    # One stylesheet costs one round trip. Its parts are joined in the order of their names.
    parts = [
        _SPARE_CSS.sub(rb"\1", files.pop(name)) for name in list(files) if name.endswith(".css")
    ]
    files[STYLESHEET] = b"".join(parts)
    digest = hashlib.sha256(repr(files).encode())
    for template in sorted((RESOURCES / "templates").rglob("*.html")):
        digest.update(template.read_bytes())  # the service worker keeps pages too
    text = {name: data for name, data in files.items() if not name.endswith(".png")}
    compressed = {name: gzip.compress(data, mtime=0) for name, data in text.items()}
    return Assets(
        digest.hexdigest()[:10], files, compressed, b"".join(parts[:_SCOREBOARD_PARTS]).decode()
    )


def static_url(name: str) -> str:
    return f"/static/{assets().release}/{name}"


@blueprint.get("/static/<release>/<path:name>")
def static_file(release: str, name: str) -> Response:
    known = assets()
    if name not in known.files:
        abort(404)
    response = Response(known.files[name], mimetype=_TYPES[PurePosixPath(name).suffix])
    if name in known.compressed and accepts_gzip():
        response.set_data(known.compressed[name])
        response.headers["Content-Encoding"] = "gzip"
    response.headers["Vary"] = "Accept-Encoding"
    if release == known.release:
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {"src": static_url(f"icons/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "name": "Scorekeeper",
        "short_name": "Scorekeeper",
        "description": "Scores and a referee for Cambio and Combo Buster",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0f3d2e",
        "theme_color": "#0f3d2e",
        "icons": icons,
    }
    return Response(json.dumps(content), mimetype=_TYPES[".webmanifest"])


@blueprint.get("/favicon.ico")
def favicon() -> Response:
    return static_file("", "icons/icon-192.png")


@blueprint.get(f"/{_WORKER}")
def service_worker() -> Response:
    """At the root, since a worker controls only what lies below its own address."""
    known = assets()
    files = [static_url(name) for name in known.files if not name.endswith((_WORKER, ".png"))]
    preamble = f"const RELEASE = {json.dumps(known.release)};\nconst FILES = {json.dumps(files)};\n"
    return Response(preamble.encode() + known.files[f"js/{_WORKER}"], mimetype=_TYPES[".js"])


@blueprint.get("/offline")
def offline() -> str:
    return render_template("offline.html")
