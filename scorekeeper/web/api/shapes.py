"""The shapes of the API's answers, for the OpenAPI document. Tests hold the answers to them."""

from typing import Literal

from pydantic import BaseModel, Field

from scorekeeper.engine.codec import JsonObject


class ErrorDetail(BaseModel):
    code: str
    message: str
    field: str = ""
    rule: str = ""
    depends_on: list[str] = Field([], description="House rules that would make it judgeable.")


class ErrorShape(BaseModel):
    error: ErrorDetail


class RoundShape(BaseModel):
    round: int
    id: str = Field(description="It never changes, and can stand wherever the number does.")
    winners: list[str]
    loser: str
    points: dict[str, int] = Field({}, description="Cambio")
    hands: dict[str, str | int] = Field({}, description="Cambio. Empty for points taken as given.")
    caller: str | None = Field(None, description="Cambio")
    sat_out: list[str] = Field([], description="Cambio")
    call: str | None = Field(None, description="Cambio: correct, undercut or wrong")
    order: list[str] = Field([], description="Combo Buster")
    bombs: list[JsonObject] = Field([], description="Combo Buster: `player` and `tier`.")
    leftover: str | None = Field(None, description="Combo Buster")


class NextShape(BaseModel):
    round: int
    starter: str | None = Field(description="Null: whoever holds the three of clubs.")
    dealer: str
    seats: list[str] = Field([], description="Combo Buster")
    queue: list[str] = Field([], description="Combo Buster")


class StandingShape(BaseModel):
    player: str
    rank: int
    games: int
    wins: int
    losses: int
    turkeys: int
    dunces: int
    points: int = Field(0, description="Only with `place_points`.")


class PendingShape(BaseModel):
    hands: dict[str, str | int]
    caller: str | None
    missing: list[str]


class AdjustmentShape(BaseModel):
    id: str
    player: str
    points: int
    reason: str


class WatchedMatchShape(BaseModel):
    watch_url: str
    watch_events_url: str
    game: str
    rules: JsonObject
    players: list[str] = Field(description="Everybody who has played or is here.")
    rounds: list[RoundShape]
    next: NextShape | None
    over: bool
    winners: list[str]
    version: int
    notes: str
    practice: bool
    adjustments: list[AdjustmentShape] = Field([], description="Cambio")
    totals: dict[str, int] = Field({}, description="Cambio")
    seats: list[str] = Field([], description="Cambio: those who are here now, clockwise.")
    pending: PendingShape | None = Field(None, description="Cambio: the round in play.")
    standings: list[StandingShape] = Field([], description="Combo Buster")


class MatchShape(WatchedMatchShape):
    id: str
    group: str
    url: str


class LogLineShape(BaseModel):
    version: int
    at: str
    by: str
    kind: str
    round: int | None
    text: str
    before: str | None
    after: str | None
    undone: bool


class LogShape(BaseModel):
    changes: list[LogLineShape]


class ListedMatchShape(BaseModel):
    id: str
    url: str
    watch_url: str
    game: str
    players: list[str]
    over: bool
    winners: list[str]


class SessionShape(BaseModel):
    started_at: str
    watch_url: str
    matches: list[ListedMatchShape]
    totals: dict[str, dict[str, dict[str, int]]] = Field(description="By game, then by player.")


class GroupShape(BaseModel):
    id: str
    url: str
    name: str | None
    players: list[str]
    retired: list[str]
    seasons: list[dict[str, str]] = Field(
        description="Each with its `name`, and the day it is `from`."
    )
    sessions: list[SessionShape] = Field(description="Oldest first.")


class LeagueRowShape(BaseModel):
    player: str
    rank: int
    played: int
    wins: int


class LeagueShape(BaseModel):
    rows: list[LeagueRowShape]


class ImportShape(BaseModel):
    id: str = Field(description="For taking it back.")
    group: str
    matches: list[MatchShape]
    notes: list[str] = Field(description="What was left out or assumed.")


class ExportedPlayer(BaseModel):
    id: str
    name: str
    retired: bool


class ExportedMatch(BaseModel):
    game: str
    version: int
    started_at: str
    played_at: str
    table: JsonObject
    rounds: list[JsonObject]
    log: list[JsonObject]


class ExportedSession(BaseModel):
    started_at: str
    origin: Literal["played", "dated", "undated"]
    matches: list[ExportedMatch]


class Export(BaseModel):
    format: Literal["scorekeeper"]
    version: int
    name: str | None
    players: list[ExportedPlayer]
    sessions: list[ExportedSession]


class VerdictShape(BaseModel):
    legal: bool
    rule: str
    reason: str
    depends_on: list[str] = Field(description="House rules whose other setting would reverse it.")
    ruling: bool = Field(description="Whether it rests on our reading, where the book is silent.")
    then: str | None = Field(description="What happens next at the table.")


class SideShape(BaseModel):
    shape: str
    tier: int = Field(description="0 is an ordinary play.")
    name: str
    top: str
    wild_as: str | None
    reading: str


class PlayVerdictShape(VerdictShape):
    play: SideShape | None
    table: SideShape | None
    rungs: list[SideShape] = Field(description="With `ladder`: the plays made, lowest first.")


class TrickVerdictShape(VerdictShape):
    at: int | None
    turn: str | None
    winner: str | None
    leader: str | None


class CambioVerdictShape(VerdictShape):
    points: dict[str, int] = {}
    winners: list[str] = []
    loser: str = ""
