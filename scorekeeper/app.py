"""The app factory."""

from flask import Flask

from scorekeeper import web
from scorekeeper.config import RESOURCES, Settings, data_folder
from scorekeeper.errors import SetupError
from scorekeeper.store.database import Store, database_url, engine_options
from scorekeeper.store.migrate import migrate
from scorekeeper.store.models import db


def create_app(settings: Settings | None = None) -> Flask:
    """The whole site, on a database that has been brought up to date."""
    settings = settings or Settings()
    app = _bare_app(settings)
    store = store_of(app)
    migrate(store)
    app.secret_key = store.secret_key()
    web.install(app, settings)
    return app


def open_store(settings: Settings) -> Store:
    """The database alone, not yet migrated."""
    return store_of(_bare_app(settings))


def store_of(app: Flask) -> Store:
    store: Store = app.extensions["store"]
    return store


def _bare_app(settings: Settings) -> Flask:
    app = web.Site(
        "scorekeeper",
        template_folder=RESOURCES / "templates",
        static_folder=None,
        instance_path=str(data_folder()),
    )
    url = database_url(settings.database)
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=engine_options(url))
    try:
        db.init_app(app)
    except ImportError as error:
        raise SetupError("database_driver") from error
    with app.app_context():
        app.extensions["store"] = Store(db.engine)
    return app
