"""The real server, with two bare Flask routes beside the app that each commit one SQLite row."""

import sqlite3
import sys
from pathlib import Path

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import event
from sqlalchemy.orm import Mapped, mapped_column
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from scorekeeper.app import create_app
from scorekeeper.config import Settings
from scorekeeper.server.asgi import Application
from scorekeeper.server.run import run

DURABLE = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"


def baseline(folder):
    app, db = Flask("baseline"), SQLAlchemy()
    app.config["SQLALCHEMY_DATABASE_URI"] = f"sqlite:///{folder / 'baseline.db'}"

    class Row(db.Model):
        id: Mapped[int] = mapped_column(primary_key=True)

    db.init_app(app)
    with app.app_context():
        event.listen(db.engine, "connect", lambda connection, _: connection.executescript(DURABLE))
        db.create_all()
    raw = sqlite3.connect(folder / "baseline.db", check_same_thread=False)
    raw.executescript(DURABLE)

    @app.post("/model")
    def with_flask_sqlalchemy():
        db.session.add(Row())
        db.session.commit()
        return "ok"

    @app.post("/raw")
    def with_sqlite3_alone():
        with raw:
            raw.execute("INSERT INTO row DEFAULT VALUES")
        return "ok"

    return app


if __name__ == "__main__":
    folder = Path(sys.argv[1])

    def build(settings):
        app = create_app(settings)
        app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {"/baseline": baseline(folder)})
        return Application(app, settings)

    settings = Settings(f"sqlite:///{folder / 'scores.db'}", "127.0.0.1", 0, rate_limit=False)
    run(settings, lambda text: print(text, flush=True), build)
