"""JSON from outside, read with the standard library."""

import json
from typing import NoReturn

from scorekeeper.engine.codec import Json
from scorekeeper.errors import Malformed


def read_json(text: str) -> Json:
    try:
        return json.loads(text, parse_constant=_refuse)
    except ValueError as error:
        raise Malformed("unreadable_json", detail=str(error)) from error
    except RecursionError as error:
        raise Malformed("unreadable_json", detail="it is nested too deeply") from error


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is no number")
