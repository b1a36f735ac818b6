"""The service worker, as one classic script: not every browser has workers that are modules."""

import json
import re

from scorekeeper.config import RESOURCES
from scorekeeper.runtime import early_pages, parts
from scorekeeper.runtime import early_pages as own_pages
from scorekeeper.sync.exchange import format_number
from scorekeeper.web.kit.assets import assets, minified, source_of
from scorekeeper.wording import _
from scorekeeper.wording.catalogues import language_for, offered
from scorekeeper.wording.language import ENGLISH, speaking

_MODULES = (
    "settings",
    "download",
    "language",
    "answers",
    "pages",
    "records",
    "snapshot",
    "python",
    "status",
    "sync",
    "device",
    "main",
)
"""Each script comes after the scripts that it imports."""
_MODULE_SYNTAX = re.compile(rb'^import [^;]*";\n|^export ', re.MULTILINE)


def worker_script(has_server: bool, has_runtime: bool) -> bytes:
    """The worker's text.

    The settings are part of it, so browsers see a new release as a new worker.
    """
    known = assets()
    settings = {
        "release": known.release,
        "files": [f"static/{known.release}/{name}" for name in known.files],
        "parts": parts.names() if has_runtime else None,
        "format": format_number(),
        "hasServer": has_server,
        "ownPages": None if has_server else own_pages.own_pages(),
        "languages": offered(),
        "words": {code: _words(code) for code in offered()},
        "earlyPages": {} if has_server else early_pages.addresses() | {early_pages.OPENING: ""},
    }
    folder = RESOURCES / "static" / "js" / "worker"
    code = b"".join(source_of(folder / f"{name}.js") for name in _MODULES)
    preamble = f'"use strict";\nconst GIVEN = {json.dumps(settings)};\n'
    return preamble.encode() + minified(".js", _MODULE_SYNTAX.sub(b"", code))


def _words(code: str) -> dict[str, str]:
    with speaking(language_for(code) or ENGLISH):
        return {
            "phone_full": _(
                "This phone’s storage is full, so that was not saved. Free some space."
            ),
            "phone_busy": _(
                "This phone’s storage did not answer just now. Your scores are unchanged."
            ),
            "go_back": _("Go back, and try again."),
            "try_again": _("Try again"),
        }
