"""Pages and the API: parse, delegate, render."""

from flask import Flask

from scorekeeper.config import Settings
from scorekeeper.web import errors, filters, security
from scorekeeper.web.api import groups, matches, openapi, routing  # noqa: F401 (they add routes)
from scorekeeper.web.errors import Site
from scorekeeper.web.pages import (
    assets,
    entries,
    group_settings,
    history,
    home,
    imports,
    new_match,
    referee,
    rules,
    scoreboard,
    sharing,
    table,
)

__all__ = ["Site", "install"]

_PAGES = (
    assets,
    entries,
    group_settings,
    history,
    home,
    imports,
    new_match,
    referee,
    rules,
    scoreboard,
    sharing,
    table,
)


def install(app: Flask, settings: Settings) -> None:
    app.extensions["settings"] = settings
    app.url_map.converters["name"] = routing.NameConverter
    app.url_map.merge_slashes = False
    app.register_blueprint(routing.blueprint)
    for module in _PAGES:
        app.register_blueprint(module.blueprint)
    security.install(app, exempt=routing.blueprint)
    errors.install(app)
    filters.install(app)
