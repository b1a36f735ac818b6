"""Saves what is stored as `tests/releases/NAME`, which every later release must open.

Run it from the project's folder when a format changes: python -m scripts.keep_release NAME
"""

import json
import sys
import tempfile
from pathlib import Path

from scorekeeper.app import create_app, store_of
from scorekeeper.config import Settings
from scorekeeper.store.backup import back_up
from tests.support.api import Api
from tests.support.device import Handset
from tests.support.evening import an_evening_that_waits, play_a_full_evening

(name,) = sys.argv[1:]
folder = Path("tests", "releases", name)
folder.mkdir(parents=True)
with tempfile.TemporaryDirectory() as scratch:
    app = create_app(Settings(f"sqlite:///{scratch}/scores.db"))
    api = Api.of(app)
    matches = play_a_full_evening(api)
    saved = {"matches.json": matches, "export.json": api.group(matches[0], path="/export.json")}
    saved["phone.json"] = an_evening_that_waits(Handset(app)).records
    saved["alone.json"] = an_evening_that_waits(Handset()).records
    for file, content in saved.items():
        (folder / file).write_text(json.dumps(content, ensure_ascii=False) + "\n", "utf-8")
    back_up(store_of(app).engine.url, folder / "scorekeeper.db")
