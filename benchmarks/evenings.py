"""Many evenings kept on imperfect phones. See `tests/support/simulation.py`."""

import os
import tempfile
from concurrent.futures import ProcessPoolExecutor

from scorekeeper.app import create_app
from scorekeeper.config import Settings
from scorekeeper.engine import Problem
from tests.support.simulation import play_and_check

FIRST_SEED = int(os.environ.get("FIRST_SEED", 390_000))
"""Seeds from here on were not used to mend the code. Whoever mends it against them moves this
on.
"""
EVENINGS = int(os.environ.get("EVENINGS", 2000))


def _failures(seeds, is_truthful):
    failed = []
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(f"sqlite:///{folder}/scores.db", rate_limit=False, offline=False))
        for seed in seeds:
            try:
                play_and_check(app, seed, is_truthful)
            except (AssertionError, Problem):
                failed.append(seed)
    return failed


def on_imperfect_phones():
    seeds = range(FIRST_SEED, FIRST_SEED + EVENINGS)
    labels = "evenings with truthful answers", "evenings with the proposals alone"
    with ProcessPoolExecutor(2) as pool:
        for label, failed in zip(
            labels, pool.map(_failures, [seeds] * 2, [True, False]), strict=True
        ):
            measured = f"{len(failed)} of {EVENINGS:,} fail" + (
                f": seeds {failed}" if failed else ""
            )
            yield label, measured, "none", not failed
