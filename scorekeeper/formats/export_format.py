"""The shape of a group's JSON export. `docs/files.md` describes it."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, Field

VERSION = 1
MAX_MATCHES = 20_000

_EPOCH = datetime.fromtimestamp(0, UTC)
Time = Annotated[AwareDatetime, Field(gt=_EPOCH, lt=datetime(9999, 1, 1, tzinfo=UTC))]
PlayerId = Annotated[str, Field(pattern=r"^p[1-9][0-9]{0,7}$")]
Count = Annotated[int, Field(ge=1, le=1_000_000_000)]


def as_time(milliseconds: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=milliseconds)


def as_milliseconds(time: datetime) -> int:
    return (time - _EPOCH) // timedelta(milliseconds=1)


class ExportedPlayer(BaseModel):
    id: PlayerId
    name: str
    retired: bool


class ExportedChange(BaseModel):
    version: Count
    at: Time
    actor: PlayerId | Literal["phone", "api", "import"]
    kind: Literal[
        "start", "import", "add", "hand", "correct", "delete", "table", "rename", "merge", "undo"
    ]
    number: Count | None
    before: dict[str, Any]
    after: dict[str, Any]
    undone: bool


class ExportedMatch(BaseModel):
    game: str
    version: Count
    started_at: Time
    played_at: Time
    table: dict[str, Any]
    rounds: list[dict[str, Any]]
    log: list[ExportedChange]


class ExportedSession(BaseModel):
    started_at: Time
    origin: Literal["played", "dated", "undated"]
    matches: list[ExportedMatch]


class Export(BaseModel):
    """Everything that a group has stored, without its links."""

    format: Literal["scorekeeper"]
    version: Literal[1]
    name: str | None
    players: list[ExportedPlayer]
    sessions: list[ExportedSession]
