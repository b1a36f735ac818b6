"""A folder of backups, one for each day, thinned out as they grow old."""

import logging
import os
import re
import shutil
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from sqlalchemy import URL

from scorekeeper.model.verdict import SetupError
from scorekeeper.store.backup import DRAFT, back_up
from scorekeeper.store.database import SqlStore
from scorekeeper.store.location import database_url
from scorekeeper.wording import explain

_DAILY = re.compile(r"scorekeeper-([0-9]{4}-[0-9]{2}-[0-9]{2})\.db(\.damaged)?")
_PERIODS: list[tuple[int, Callable[[date], object]]] = [
    (7, lambda day: day),
    (4, lambda day: day.isocalendar()[:2]),
    (12, lambda day: (day.year, day.month)),
]
_LOOK_SECONDS, _DAY_SECONDS = 600, 24 * 60 * 60
_log = logging.getLogger(__name__)


def folder_for(database: str | None, chosen: str | None) -> Path | None:
    """Where a server backs up. Unless told, a SQLite file's backups are beside it."""
    if chosen:
        return None if chosen.lower() == "off" else Path(chosen)
    url = database_url(database)
    if url.get_backend_name() != "sqlite":
        return None
    file = Path(url.database or "")
    folder = file.parent / "backups"
    return folder if _is_first_in_its_folder(file) else folder / file.name


def _is_first_in_its_folder(file: Path) -> bool:
    """A second file must not take the first one's backup of the day for its own."""
    claim = file.parent / ".backups-of"
    with suppress(OSError), claim.open("x", encoding="utf-8") as new:
        new.write(file.name)
    return not os.path.exists(claim) or claim.read_text("utf-8") == file.name


def back_up_into(url: URL, folder: Path, now: datetime) -> tuple[Path, int]:
    """A second backup on one day has the time in its name too, and is never pruned."""
    _make(folder)
    target = _daily(folder, now.date())
    if target.exists():
        target = folder / f"scorekeeper-{now:%Y-%m-%d-%H%M%S-%f}.db"
    return target, back_up(url, target)


def keep_backing_up(store: SqlStore, folder: Path) -> None:
    """Runs for as long as the server does."""
    while True:
        back_up_if_due(store, folder, date.today())
        time.sleep(_LOOK_SECONDS)


def back_up_if_due(store: SqlStore, folder: Path, today: date) -> None:
    target = _daily(folder, today)
    try:
        _make(folder)
        if not target.exists():
            back_up(store.engine.url, target)
    except SetupError as problem:
        if not os.path.exists(target):  # or else another worker was first
            _log.error("The backup failed. %s", explain(problem))
    except Exception:  # whatever it was, tomorrow's backup must still be tried
        _log.exception("The backup failed.")
    store.has_failed_backup = not os.path.exists(target)
    with suppress(OSError):
        _prune(folder)


def days_kept(days: Collection[date]) -> set[date]:
    """The last of each of the latest days, weeks and months that have a backup.

    They are counted, not aged, so a server that was off for a year throws none away.
    """
    kept: set[date] = set()
    for count, period_of in _PERIODS:
        last_of = {period_of(day): day for day in sorted(days)}
        kept.update(list(last_of.values())[-count:])
    return kept


def _prune(folder: Path) -> None:
    """Damaged copies are counted apart, so that none takes the place of a good backup."""
    by_kind: dict[str | None, dict[date, Path]] = {}
    for path in folder.iterdir():
        if found := _DAILY.fullmatch(path.name):
            with suppress(ValueError):
                by_kind.setdefault(found[2], {})[date.fromisoformat(found[1])] = path
        elif path.name.startswith(DRAFT) and path.stat().st_mtime < time.time() - _DAY_SECONDS:
            shutil.rmtree(path)  # left by a server that was stopped half-way
    for paths in by_kind.values():
        for day in paths.keys() - days_kept(paths):
            paths[day].unlink(missing_ok=True)


def _daily(folder: Path, day: date) -> Path:
    return folder / f"scorekeeper-{day}.db"


def _make(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError("copy_failed", detail=f"{folder}: {error.strerror}") from error
