"""The pages as a Flask app, with nothing that needs a server."""

from types import TracebackType

from flask import Flask, request

from scorekeeper.config import RESOURCES
from scorekeeper.web.games import all_pages
from scorekeeper.web.pages import (
    downloads,
    entries,
    group_settings,
    history,
    home,
    imports,
    match_settings,
    merges,
    new_match,
    put_right,
    referee,
    removal,
    rules,
    scoreboard,
    sharing,
    static_files,
    tables,
    taking_back,
    taking_over,
    waiting_rounds,
)
from scorekeeper.web.plumbing import errors, filters, guards
from scorekeeper.web.plumbing.templates import Templates

_PAGES = (
    downloads,
    entries,
    static_files,
    group_settings,
    history,
    home,
    imports,
    merges,
    new_match,
    referee,
    removal,
    rules,
    scoreboard,
    sharing,
    match_settings,
    put_right,
    tables,
    taking_back,
    taking_over,
    waiting_rounds,
)
_Failure = tuple[type, BaseException, TracebackType] | tuple[None, None, None]


class Site(Flask):
    jinja_environment = Templates

    def log_exception(self, exc_info: _Failure) -> None:
        """Logs the route's pattern. Flask would log the path, which holds a secret id."""
        rule, method = request.url_rule, request.method
        self.logger.error("Exception on %s [%s]", rule, method, exc_info=exc_info)


def create_site() -> Flask:
    """The caller must add a `store` and a `host` to the app's extensions."""
    app = Site("scorekeeper", static_folder=None, template_folder=RESOURCES / "templates")
    app.url_map.merge_slashes = False
    for module in _PAGES:
        app.register_blueprint(module.blueprint)
    for pages in all_pages().values():
        if pages.blueprint:
            app.register_blueprint(pages.blueprint)
    errors.install(app)
    guards.install(app)
    filters.install(app)
    return app
