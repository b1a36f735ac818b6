"""Static files, the app's manifest, and the page that stands in when there is no connection."""

import json
from pathlib import PurePosixPath

from flask import Blueprint, Response, abort, url_for

from scorekeeper.web.kit.assets import TYPES, assets, compressed, static_url
from scorekeeper.web.kit.context import accepts_gzip
from scorekeeper.web.kit.errors import show
from scorekeeper.web.kit.view import Page
from scorekeeper.wording import _
from scorekeeper.wording.language import spoken

blueprint = Blueprint("files", __name__)


@blueprint.get("/static/<release>/<path:name>")
def static_file(release: str, name: str) -> Response:
    known = assets()
    if name not in known.files:
        abort(404)
    response = Response(known.files[name], mimetype=TYPES[PurePosixPath(name).suffix])
    if accepts_gzip() and not name.endswith(".png"):
        response.set_data(compressed(name))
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
        "description": _("Scores and a referee for Cambio and Combo Buster"),
        "lang": spoken().code,
        "dir": spoken().conventions.direction,
        "start_url": url_for("home.home"),
        "display": "standalone",
        "background_color": "#0f3d2e",
        "theme_color": "#0f3d2e",
        "icons": icons,
    }
    return Response(json.dumps(content), mimetype="application/manifest+json")


@blueprint.get("/favicon.ico")
def favicon() -> Response:
    return static_file("", "icons/icon-192.png")


@blueprint.get("/offline")
def offline() -> Response:
    return show(Page("home/offline.html"))
