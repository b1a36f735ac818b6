"""Which match the referee and the rules are speaking for."""

from contextlib import suppress

from flask import request

from scorekeeper.core.records import StoredMatch
from scorekeeper.errors import NotFound
from scorekeeper.services import matches
from scorekeeper.web.context import last_match_id, store

MARK_LENGTH = 8


def table_mark(match: StoredMatch) -> str:
    """Names a match in an address that may be sent on. It grants nothing."""
    return match.reference[:MARK_LENGTH]


def last_match() -> StoredMatch | None:
    with suppress(NotFound):
        return matches.get(store(), last_match_id() or "")
    return None


def named_match() -> StoredMatch | None:
    """The match that the address names, if it is the one that this phone is at."""
    match = last_match() if request.args.get("at") else None
    return match if match and table_mark(match) == request.args["at"] else None
