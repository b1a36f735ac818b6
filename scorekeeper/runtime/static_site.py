"""The whole app as static files, for any https host and any path on it."""

import json
from pathlib import Path

from scorekeeper.model.verdict import SetupError
from scorekeeper.runtime import contents, early_pages, parts
from scorekeeper.runtime.worker_script import worker_script
from scorekeeper.web.kit.assets import assets

_WORKER = "service-worker.js"


def write_site(folder: Path) -> int:
    """Writes the site, and returns its size in bytes.

    An earlier site's files stay in the folder, because a phone may be half-way through downloading
    them.
    """
    try:
        if folder.exists() and any(folder.glob("[!.]*")) and not (folder / "runtime").is_dir():
            raise SetupError("site_folder_in_use", place=str(folder))
        files = _files()
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise SetupError("site_not_written", place=str(folder), detail=error.strerror) from error
    return sum(map(len, files.values()))


def _files() -> dict[str, bytes]:
    built, known = parts.build(), assets()
    files = {f"static/{known.release}/{name}": content for name, content in known.files.items()}
    for part in built:
        files |= {f"runtime/{name}": bytes(piece) for name, piece in part.pieces().items()}
    files["runtime/parts.json"] = json.dumps({"parts": parts.listing(built)}).encode()
    files["licences.txt"] = contents.licences().encode()
    files |= early_pages.files()
    # Last, so that no phone upgrades to files that are not there yet.
    return files | {_WORKER: worker_script(has_server=False, has_runtime=True)}
