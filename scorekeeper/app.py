"""The server's app factory."""

from flask import Flask
from flask_sqlalchemy import SQLAlchemy

from scorekeeper.config import Settings
from scorekeeper.model.verdict import SetupError, Unavailable
from scorekeeper.runtime import runtime_routes
from scorekeeper.store.database import SqlStore, engine_options
from scorekeeper.store.examine import Examination
from scorekeeper.store.location import database_url
from scorekeeper.store.migrate import migrate
from scorekeeper.store.models import Base
from scorekeeper.web import hosting
from scorekeeper.web.site import create_site
from scorekeeper.wording import explain

_EXAMINED_AT_START = 1
"""How many seconds a start may spend checking rows. A server checks the rest in the background."""


def create_app(settings: Settings | None = None) -> Flask:
    """The whole site, on a database that has been brought up to date."""
    settings = settings or Settings()
    app = create_site()
    store = app.extensions["store"] = _connect(app, settings)
    migrate(store)
    store.most_group_bytes = int(settings.group_megabytes * 10**6)
    app.secret_key = store.secret_key()
    try:
        store.try_writing()
    except Unavailable as problem:
        app.logger.warning("%s", explain(problem))
    examination = app.extensions["examination"] = Examination(store)
    examination.go_on(_EXAMINED_AT_START)
    hosting.install(app, settings)
    runtime_routes.install(app, settings.offline)
    return app


def store_of(app: Flask) -> SqlStore:
    store: SqlStore = app.extensions["store"]
    return store


def _connect(app: Flask, settings: Settings) -> SqlStore:
    url = database_url(settings.database)
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=engine_options(url))
    try:
        database = SQLAlchemy(app, metadata=Base.metadata)
    except ImportError as error:
        raise SetupError("database_driver") from error
    with app.app_context():
        return SqlStore(database.engine)
