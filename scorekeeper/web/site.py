"""The pages as a Flask app, with nothing that needs a server."""

from collections.abc import Callable
from functools import lru_cache
from types import TracebackType
from typing import Any

from flask import Flask, has_request_context, request

from scorekeeper.config import RESOURCES
from scorekeeper.web import downloads, home, sharing, static_files, templates
from scorekeeper.web.copies import routes as copies
from scorekeeper.web.group import merges
from scorekeeper.web.group import settings as group_settings
from scorekeeper.web.history import routes as history
from scorekeeper.web.importing import routes as importing
from scorekeeper.web.importing import taking_back, taking_over
from scorekeeper.web.kit import errors, guards, languages
from scorekeeper.web.kit.game_pages import all_pages
from scorekeeper.web.match import entries, other_tables, record, scoreboard, settings, starting
from scorekeeper.web.referee import routes as referee
from scorekeeper.web.rules import guides

_PAGES = (
    *(home, sharing, static_files, history, referee, guides),
    *(starting, scoreboard, entries, settings, other_tables, record),
    *(group_settings, downloads, merges),
    *(importing, taking_back, taking_over, copies),
)
_Failure = tuple[type, BaseException, TracebackType] | tuple[None, None, None]


class Site(Flask):
    jinja_environment = templates.Templates

    def url_for(self, /, endpoint: str, **values: Any) -> str:
        """Remembers plain addresses, as a scoreboard has twenty and each is slow to build."""
        is_plain = all(value is None or isinstance(value, str) for value in values.values())
        if is_plain and has_request_context() and not endpoint.startswith("."):
            return _remembered_url(self, request.script_root, endpoint, **values)
        return super().url_for(endpoint, **values)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Nothing here is `async`. Flask would look at ten functions in each request."""
        return func

    def log_exception(self, exc_info: _Failure) -> None:
        """Logs the route's pattern. Flask would log the path, which holds a secret id."""
        rule, method = request.url_rule, request.method
        self.logger.error("Exception on %s [%s]", rule, method, exc_info=exc_info)


@lru_cache(maxsize=2000)
def _remembered_url(app: Flask, _root: str, endpoint: str, /, **values: Any) -> str:
    """`_root` is only part of the key, since an address begins with the request's root."""
    return Flask.url_for(app, endpoint, **values)


def create_site() -> Flask:
    """The caller must add a `store` and a `host` to the app's extensions."""
    app = Site("scorekeeper", static_folder=None, template_folder=RESOURCES / "templates")
    app.url_map.merge_slashes = False
    for module in _PAGES:
        app.register_blueprint(module.blueprint)
    for pages in all_pages().values():
        if pages.blueprint:
            app.register_blueprint(pages.blueprint)
    languages.install(app)
    errors.install(app)
    guards.install(app)
    templates.install(app)
    return app
