"""Turns every failure into one JSON shape, or a friendly page."""

from typing import Any

from flask import Flask, Response, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from scorekeeper.config import body_limit
from scorekeeper.engine.verdict import Ambiguous, Conflict, Impossible, Problem, Unreadable
from scorekeeper.errors import Malformed, NotFound, TooLarge, TooMany, Unavailable
from scorekeeper.web.context import wants_json
from scorekeeper.web.security import may_try_another_link
from scorekeeper.wording import explain

REFUSALS = (Unreadable, Ambiguous, Impossible, Conflict)
"""Problems that a form shows beside what was typed. Any other gets the error page."""

_STATUSES = {
    Malformed: 400,
    NotFound: 404,
    Conflict: 409,
    TooLarge: 413,
    TooMany: 429,
    Unavailable: 503,
}
_CODES = {404: "not_found", 405: "method_not_allowed", 500: "server_error"}
_WORTH_RESENDING = ("csrf", "storage_full", "storage_unavailable", "too_many_groups")


class Site(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Logs the route's pattern. Flask would log the path, which holds an id."""
        self.logger.error(
            "Exception on %s [%s]", request.url_rule, request.method, exc_info=exc_info
        )


def status_of(problem: Problem | None) -> int:
    return 200 if problem is None else _STATUSES.get(type(problem), 422)


def error_body(problem: Problem) -> dict[str, Any]:
    error: dict[str, Any] = {"code": problem.code, "message": explain(problem)}
    if problem.field:
        head, dot, player = problem.field.partition(".")
        error["field"] = head + dot + problem.names.get(player, player)
    if problem.rule:
        error["rule"] = problem.rule
    if problem.depends_on:
        error["depends_on"] = problem.depends_on
    return {"error": error}


def install(app: Flask) -> None:
    app.register_error_handler(Problem, lambda problem: _answer(problem, status_of(problem)))
    app.register_error_handler(CSRFError, lambda _: _answer(Problem("csrf"), 400))
    app.register_error_handler(HTTPException, _answer_http)


def _answer_http(error: HTTPException) -> Response:
    status = error.code or 500
    if status == 413:
        return _answer(TooLarge.past(body_limit(request.path)), status)
    response = _answer(Problem(_CODES.get(status, "bad_request")), status)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _answer(problem: Problem, status: int) -> Response:
    if problem.code == "not_found" and request.view_args and not may_try_another_link():
        problem, status = TooMany("too_many_wrong_links"), 429
    if wants_json():
        response = jsonify(error_body(problem))
    else:
        page = render_template(
            "error.html", status=status, problem=problem, resend=_resend(problem)
        )
        response = make_response(page)
    response.status_code = status
    if status in (429, 503):
        response.headers["Retry-After"] = "60" if status == 429 else "5"
    return response


def _resend(problem: Problem) -> list[tuple[str, str]] | None:
    """What was typed into one of our forms, to be sent again with one tap."""
    is_ours = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    if request.method != "POST" or problem.code not in _WORTH_RESENDING or not is_ours:
        return None
    return [(name, value) for name, value in request.form.items(multi=True) if name != "csrf_token"]
