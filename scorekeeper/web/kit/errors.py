"""Gives each problem its status, and answers a failure with JSON or with a friendly page."""

from flask import Flask, Response, jsonify, make_response, redirect, request, url_for
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from scorekeeper.config import MAX_BODY_BYTES, body_limit
from scorekeeper.model.codec import JsonObject
from scorekeeper.model.verdict import (
    Ambiguous,
    Conflict,
    Corrupt,
    Deleted,
    Impossible,
    Malformed,
    NotFound,
    Problem,
    TooLarge,
    TooMany,
    Unavailable,
    Uninvited,
    Unreadable,
)
from scorekeeper.services import groups, matches
from scorekeeper.web.kit.context import host, store, wants_json
from scorekeeper.web.kit.navigation import scoreboard_url
from scorekeeper.web.kit.view import Page
from scorekeeper.wording import Label, _, explain

_TITLES = {
    403: Label("By invitation"),
    404: Label("Nothing here"),
    413: Label("Too large"),
    429: Label("A moment, please"),
    500: Label("A misdeal"),
    503: Label("Back in a moment"),
}
REFUSALS = (Unreadable, Ambiguous, Impossible, Conflict)
"""Problems that a form shows beside what was typed. Any other problem gets the error page."""

_STATUSES = {
    Malformed: 400,
    Uninvited: 403,
    NotFound: 404,
    Deleted: 404,
    Conflict: 409,
    TooLarge: 413,
    TooMany: 429,
    Corrupt: 500,
    Unavailable: 503,
}
_CODES = {404: "not_found", 405: "method_not_allowed", 500: "server_error"}
_WORTH_RESENDING = (
    "csrf",
    "invite_wanted",
    "invite_wrong",
    "storage_full",
    "storage_read_only",
    "storage_unavailable",
    "too_many_groups",
)


def error_page(problem: Problem, status: int, resend: list[tuple[str, str]] | None) -> Page:
    title, will_pass = _TITLES.get(status, _("That did not work")), status == 503
    if will_pass and "server" in problem.code:
        title = _("This needs a server")
    return Page(
        "kit/error.html",
        problem=problem,
        title=title,
        will_pass=will_pass,
        resend=resend,
        asks_for_word=status == 403,
    )


def status_of(problem: Problem | None) -> int:
    return 200 if problem is None else _STATUSES.get(type(problem), 422)


def show(page: Page) -> Response:
    """Draws a page, with the status that its problem calls for."""
    return Response(page.__html__(), status_of(page.problem))


def error_body(problem: Problem) -> JsonObject:
    error: JsonObject = {"code": problem.code, "message": explain(problem)}
    if problem.field:
        head, dot, player = problem.field.partition(".")
        error["field"] = head + dot + problem.names.get(player, player)
    if problem.rule:
        error["rule"] = problem.rule
    if problem.depends_on:
        error["depends_on"] = problem.depends_on
    return {"error": error}


def install(app: Flask) -> None:
    app.register_error_handler(Problem, lambda problem: answer(problem, status_of(problem)))
    app.register_error_handler(HTTPException, _answer_http)


def _answer_http(error: HTTPException) -> Response:
    status = error.code or 500
    if status == 413:
        return answer(TooLarge.past(body_limit(request.path)), status)
    response = answer(Problem(_CODES.get(status, "bad_request")), status)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def answer(problem: Problem, status: int) -> Response:
    if problem.code == "not_found" and request.view_args and not host().may_try_another_link():
        problem, status = TooMany("too_many_wrong_links"), 429
    if isinstance(problem, Corrupt):
        store().is_damaged = True
    body, now_at = error_body(problem), _where_it_is_now(problem)
    if now_at and request.method == "GET":
        return make_response(redirect(now_at))
    if wants_json():
        body["error"] |= {"now_at": now_at} if now_at else {}  # whose page then takes the entry
        response = jsonify(body)
    elif isinstance(problem, Deleted):
        response = show(_deleted_page(problem))
    else:
        response = show(error_page(problem, status, _resend(problem)))
    response.status_code = status
    if status in (429, 503):
        response.headers["Retry-After"] = "60" if status == 429 else "5"
    return response


def _where_it_is_now(problem: Problem) -> str | None:
    """The pages of a match that has become part of another lead to that one."""
    match_id = (request.view_args or {}).get("match_id")
    if not (isinstance(problem, Deleted) and match_id and request.path.startswith("/m/")):
        return None
    whole = matches.taken_into(store(), match_id)
    return scoreboard_url(whole.id) if whole else None


def _deleted_page(problem: Deleted) -> Page:
    """A watcher is led to the group's present match by that match's watch link."""
    match_id = (request.view_args or {}).get("match_id")
    playing = groups.overview(store(), problem.group_id).now_playing
    endpoint = "scoreboard.big_screen" if request.path.endswith("/big") else "scoreboard.watch"
    onward = url_for(endpoint, watch_id=playing.watch_id) if playing else None
    return Page(
        "match/deleted.html",
        problem=problem,
        group_id=problem.group_id,
        match_id=match_id,
        watch_url=onward,
    )


def _resend(problem: Problem) -> list[tuple[str, str]] | None:
    """What was typed into one of our forms, to be sent again with one tap."""
    is_ours = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    is_short = (request.content_length or 0) <= MAX_BODY_BYTES or isinstance(problem, Uninvited)
    if (
        request.method != "POST"
        or problem.code not in _WORTH_RESENDING
        or not (is_ours and is_short)
    ):
        return None
    fields = request.form.items(multi=True)
    return [(name, value) for name, value in fields if name not in ("csrf_token", "invite")]
