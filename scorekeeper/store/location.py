"""Where the database is: as the user typed it, or else in the usual folder."""

import os
from pathlib import Path

import platformdirs
from sqlalchemy import URL, exc, make_url

from scorekeeper.config import IN_CHECKOUT, RESOURCES
from scorekeeper.errors import SetupError


def data_folder() -> Path:
    """Flask's own instance folder would land inside the virtualenv of an installed copy."""
    if IN_CHECKOUT:
        return RESOURCES / "instance"
    return platformdirs.user_data_path("scorekeeper", appauthor=False)


def database_url(typed: str | None) -> URL:
    if not typed:
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        return sqlite_url(data_folder() / "scorekeeper.db")
    try:
        url = make_url(typed)
    except (exc.ArgumentError, ValueError) as error:
        raise SetupError("database_url") from error
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise SetupError("database_url")
    # Flask-SQLAlchemy would read a relative path from the instance folder.
    return sqlite_url(Path(url.database or "").expanduser())


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=os.path.abspath(path))
