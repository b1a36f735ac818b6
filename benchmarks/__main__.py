"""python -m benchmarks [PART ...]: measures each goal, and exits 1 if one is missed."""

import os
import platform
import sqlite3
import sys

from benchmarks import (
    browser,
    crowd,
    engine,
    evenings,
    first_sync,
    first_visit,
    history,
    large_group,
    league,
    phone,
    referee,
    refusals,
    saving,
)

PARTS = {
    "engine": engine.verdicts,
    "referee": referee.exhaustive,
    "evenings": evenings.on_imperfect_phones,
    "cambio": referee.cambio,
    "saving": saving.beside_the_baseline,
    "release": saving.beside_the_last_release,
    "full": saving.on_a_full_server,
    "history": history.imported,
    "league": league.opening,
    "large": large_group.long_jobs,
    "refusals": refusals.under_a_cap,
    "sync": first_sync.at_once,
    "browser": browser.loading,
    "visit": first_visit.beside_an_earlier_site,
    "offline": phone.offline,
    "streams": crowd.streams,
    "tables": crowd.tables,
}

wanted = sys.argv[1:] or list(PARTS)
if unknown := set(wanted) - set(PARTS):
    sys.exit(f"There is no part {', '.join(unknown)}. Choose from: {', '.join(PARTS)}")
print(
    f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, "
    f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n"
)
print("| what | measured | goal | |\n|---|---|---|---|")
missed = False
for name in wanted:
    for what, measured, goal, holds in PARTS[name]():
        verdict = "" if holds is None else "holds" if holds else "**missed**"
        print(f"| {what} | {measured} | {goal} | {verdict} |", flush=True)
        missed |= holds is False
sys.exit(missed)
