"""JSON from outside, read with the standard library."""

import json
from typing import NoReturn

from scorekeeper.model.codec import Json
from scorekeeper.model.verdict import Impossible, Malformed, TooLarge

_ALWAYS = 100_000
# With no closing quote, they are also found in an export that a sync carries as a string.
_LANDMARKS = ('"lineup', '"kind', '"playerRefId')
_MOST_IN_ONE_RECORD = 2000


def read_json(text: str) -> Json:
    if _is_too_dense(text):
        raise Impossible("json_too_dense")
    # Calling back into Python lets other threads run while a long text is read.
    hook = (lambda each: each) if len(text) > 10 * _ALWAYS else None
    try:
        return json.loads(text, parse_constant=_refuse, object_hook=hook)
    except json.JSONDecodeError as error:
        raise Malformed("unreadable_json", detail=str(error)) from error
    except ValueError as error:
        raise Malformed("unreadable_json", detail="a number has too many digits") from error
    except MemoryError as error:
        raise TooLarge("too_large_to_read") from error
    except RecursionError as error:
        raise Malformed("unreadable_json", detail="it is nested too deeply") from error


def _is_too_dense(text: str) -> bool:
    """Whether parsing would take far more memory than any real export does.

    Each `{}` takes twenty times its size in memory. The densest export has one in 27 bytes. And
    whatever is large is mostly rounds, log lines or plays, each of which has one of `_LANDMARKS`.
    """
    containers, commas = text.count("{") + text.count("["), text.count(",")
    if containers > _ALWAYS + len(text) / 24 or commas > _ALWAYS + len(text) / 7:
        return True
    beyond = containers + commas - 5 * _ALWAYS
    return beyond > 0 and beyond > _MOST_IN_ONE_RECORD * sum(map(text.count, _LANDMARKS))


def _refuse(constant: str) -> NoReturn:
    raise Malformed("unreadable_json", detail=f"{constant} is no number")
