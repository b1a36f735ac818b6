"""Opening another table, in the API."""

from pydantic import Field

from scorekeeper.services import tables
from scorekeeper.web.api.answers import created
from scorekeeper.web.api.operations import Body, operation, sender
from scorekeeper.web.api.shapes import MatchShape
from scorekeeper.web.plumbing.context import store


class NewTableBody(Body):
    players: list[str] | None = Field(
        None, max_length=100, description="Seats, then queue. Left out: the first four who wait."
    )


@operation(
    "POST",
    "/matches/{match_id}/tables",
    body=NewTableBody,
    needs_body=False,
    answer=MatchShape,
    statuses=(201, 200),
)
def open_table(match_id: str, body: NewTableBody) -> tuple[MatchShape, int]:
    """Move some of a Combo Buster match's people to a new match in its session, with its rules."""
    return created(tables.open_table(store(), match_id, body.players, sender()))
