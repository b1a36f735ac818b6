"""How a group's seasons, its latest merge and its imports are stored."""

from datetime import date

from scorekeeper.core.records import ImportRecord, Merge, Season
from scorekeeper.engine.codec import (
    TEXT,
    Codec,
    Damaged,
    Field,
    Json,
    PlayerIds,
    Record,
    Several,
    same_ids,
    whole_number,
)
from scorekeeper.engine.verdict import note
from scorekeeper.formats.export_format import PERSON
from scorekeeper.formats.log_codecs import NAME


class _Day(Codec[date]):
    def write(self, value: date) -> Json:
        return value.isoformat()

    def read(self, data: Json, ids: PlayerIds = same_ids) -> date:
        try:
            return date.fromisoformat(TEXT.read(data))
        except ValueError as error:
            raise Damaged(note("json_wants", wanted=note("wants_day"))) from error


DAY = _Day()
MOST_OFFSET = 16 * 60
OFFSET = whole_number(-MOST_OFFSET, MOST_OFFSET)
"""Minutes east of UTC."""
SEASONS = Several(Record(Season, Field("name", NAME), Field("from", DAY, attribute="first_day")))
MERGE = Record(
    Merge,
    Field("id", TEXT),
    Field("kept", TEXT),
    Field("gone", PERSON),
    Field("earlier", Several(Several(TEXT)), optional=True),
)
_NUMBER = whole_number(0, 10**14)
IMPORTS = Several(
    Record(
        ImportRecord,
        Field("id", TEXT),
        Field("at", _NUMBER),
        Field("matches", _NUMBER),
        Field("changed_sessions", Several(_NUMBER)),
        Field("seasons", Several(TEXT)),
    )
)
