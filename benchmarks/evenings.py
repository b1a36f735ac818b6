"""Many evenings kept on imperfect phones. See `tests/support/simulation.py`."""

import tempfile

from scorekeeper.app import create_app
from scorekeeper.config import Settings
from scorekeeper.engine import Problem
from tests.support.simulation import play_and_check

EVENINGS = 2000


def on_imperfect_phones():
    failed = []
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(f"sqlite:///{folder}/scores.db", rate_limit=False, offline=False))
        for seed in range(EVENINGS):
            try:
                play_and_check(app, seed)
            except (AssertionError, Problem):
                failed.append(seed)
    measured = f"{len(failed)} of {EVENINGS:,} fail" + (f": seeds {failed}" if failed else "")
    yield "evenings on imperfect phones", measured, "none", not failed
