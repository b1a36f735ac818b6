"""The service worker, as one classic script: not every browser has workers that are modules."""

import json
import re

from scorekeeper.config import RESOURCES
from scorekeeper.runtime import early_pages, own_pages, parts
from scorekeeper.sync.vocabulary import format_number
from scorekeeper.web.plumbing.assets import assets, trimmed

_MODULES = (
    "settings",
    "answers",
    "pages",
    "records",
    "download",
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
        "ownPages": None if has_server else own_pages.pattern(),
        "earlyPages": {} if has_server else early_pages.addresses() | {early_pages.OPENING: ""},
    }
    folder = RESOURCES / "static" / "js" / "worker"
    code = b"".join(trimmed(folder / f"{name}.js") for name in _MODULES)
    preamble = f'"use strict";\nconst GIVEN = {json.dumps(settings)};\n'
    return preamble.encode() + _MODULE_SYNTAX.sub(b"", code)
