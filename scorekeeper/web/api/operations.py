"""Declares an API operation once, for both its route and the OpenAPI document."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Annotated, TypeVar

from flask import Blueprint, Response, request
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import from_json, to_json
from werkzeug.routing import BaseConverter

from scorekeeper.model.codec import Json
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.table import SomeRound
from scorekeeper.model.verdict import Impossible, Malformed, NotFound
from scorekeeper.registry import GAMES
from scorekeeper.services.sender import Sender

PREFIX = "/api/v1"
blueprint = Blueprint("api", __name__, url_prefix=PREFIX)

ModelT = TypeVar("ModelT", bound=BaseModel)
View = Callable[..., Json]
ViewT = TypeVar("ViewT", bound=View)
Content = type | str
"""A request's model, an answer's shape, or a media type."""
Hand = Annotated[str | int, Field(description='A string is cards, "" no cards, a number a total.')]
GAME_CHOICE = f"One of: {', '.join(GAMES)}. The first is the default."

_CONVERTERS = {"player": "name"}
_ENTITY_TAG = re.compile(r'(?:W/)?"?([0-9]{1,15})"?')

_NUMBER = re.compile("[0-9]{1,30}")
_ID = re.compile("r([1-9][0-9]{0,9})")


class NameConverter(BaseConverter):
    """The rest of the path: in a name, a slash is a character like any other."""

    regex = "(?s:.+)"
    part_isolating = False


class Body(BaseModel):
    # A misspelt field is refused, since ignoring it could change a score.
    model_config = ConfigDict(strict=True, extra="forbid")


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    view: View
    body: Sequence[Content]
    answer: Sequence[Content]
    statuses: tuple[int, ...]
    writes: bool
    query: Mapping[str, str]
    needs_body: bool


OPERATIONS: list[Operation] = []


def operation(
    method: str,
    path: str,
    *,
    body: type[BaseModel] | Sequence[Content] = (),
    needs_body: bool = True,
    answer: Content | None = None,
    statuses: tuple[int, ...] = (200,),
    writes: bool = True,
    query: Mapping[str, str] | None = None,
) -> Callable[[ViewT], ViewT]:
    """Registers a view as an operation of the API.

    If `body` is one model, the view gets the checked request as its `body` argument. If it is a
    list, the view reads the request itself. The view's docstring is the operation's summary.
    """

    def register(view: ViewT) -> ViewT:
        @wraps(view)
        def respond(**arguments: object) -> Response:
            if isinstance(body, type):
                is_left_out = not (needs_body or request.get_data().strip())
                arguments["body"] = validated(body, {} if is_left_out else json_body())
            result = view(**arguments)
            if isinstance(result, Response):
                return result
            content, status = result if isinstance(result, tuple) else (result, 200)
            return Response(to_json(content), status, mimetype="application/json")

        rule = re.sub(r"\{(\w+)\}", lambda m: f"<{_CONVERTERS.get(m[1], 'string')}:{m[1]}>", path)
        blueprint.add_url_rule(rule, view_func=respond, methods=[method], merge_slashes=False)
        changes = writes and method != "GET"
        bodies, answers = [body] if isinstance(body, type) else body, [answer] if answer else []
        OPERATIONS.append(
            Operation(
                method, path, view, bodies, answers, statuses, changes, query or {}, needs_body
            )
        )
        return view

    return register


def json_body() -> Json:
    try:
        return from_json(request.get_data().removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        raise Malformed("unreadable_json", detail=str(error)) from error


def validated(model: type[ModelT], content: Json) -> ModelT:
    try:
        return model.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        place, detail = [str(part)[:40] for part in first["loc"]], first["msg"][:200]
        if len(place) > 1 and place[-1] in ("str", "int"):  # the first arm of a union
            place, detail = place[:-1], "Input should be a string or a whole number"
        if place and isinstance(content, dict) and place[0] not in content and len(place) > 1:
            place = place[1:]  # the tag of a union
        if first["type"] == "model_type":
            detail = "Input should be an object"
        field = ".".join(place)
        raise Impossible(
            "invalid_field", field=field or None, name=field or "body", detail=detail
        ) from error


def sender() -> Sender:
    wanted, version = request.headers.get("If-Match", "").strip(), None
    if wanted not in ("", "*"):
        found = _ENTITY_TAG.fullmatch(wanted)
        if not found:
            raise Impossible("bad_version", field="If-Match")
        version = int(found[1])
    return Sender("api", request.headers.get("Idempotency-Key"), version, request.remote_addr or "")


def round_number(play: SomeMatch, named: int | str) -> int:
    """The number of the round that is `named`.

    A number may name a round still to come, but an id must name a saved round.
    """
    text, number = str(named), None
    if _NUMBER.fullmatch(text):
        number = int(text)
    elif found := _ID.fullmatch(text):
        number = play.number_of(int(found[1]))
    if not number:
        raise _missing(play, text)
    return number


def saved_round(play: SomeMatch, named: str) -> SomeRound:
    number = round_number(play, named)
    if number >= play.next_number:
        raise _missing(play, named)
    return play.rounds[number - 1]


def _missing(play: SomeMatch, named: str) -> NotFound:
    return NotFound("no_such_round", word=play.game.round_word, number=named[:40])
