"""Starting a match, reading it, and changing its table."""

from dataclasses import replace

from flask import Response, request
from pydantic import Field

from scorekeeper.core.group.record import SetDay, Substitute
from scorekeeper.core.match import table_changes
from scorekeeper.core.match.edits import MatchIntent, MatchState
from scorekeeper.core.names import clean_names, find_player
from scorekeeper.core.people import enrol
from scorekeeper.formats.layouts import MOST_OFFSET, as_time
from scorekeeper.model.codec import JsonObject
from scorekeeper.model.house_rules import differences, resolve
from scorekeeper.services import copies, matches, writing
from scorekeeper.web import downloads
from scorekeeper.web.api.answers import changed, created, match_answer, open_stream, watched_answer
from scorekeeper.web.api.game_api import api_of
from scorekeeper.web.api.operations import Body, json_body, operation, sender, validated
from scorekeeper.web.api.shapes import LogLineShape, LogShape, MatchShape, WatchedMatchShape
from scorekeeper.web.kit.context import host, store
from scorekeeper.web.kit.fields import page_number, typed_day
from scorekeeper.web.match.log import log_line

_LOG_PAGE = 1000


class NewMatchBody(Body):
    game: str
    players: list[str] = Field(max_length=100, description="In seat order, clockwise.")
    preset: str | None = None
    rules: JsonObject | None = None
    group: str | None = Field(None, description="Left out, a new group is made.")
    new_session: bool = False
    starts: dict[str, int | None] = Field(
        {}, max_length=100, description="Totals to carry on from."
    )
    utc_offset: int | None = Field(
        None,
        ge=-MOST_OFFSET,
        le=MOST_OFFSET,
        description="The table's clock, in minutes east of UTC.",
    )


class RematchBody(Body, extra="ignore"):
    carry_on: bool = Field(False, description="Whoever was due to deal and to start does so.")


class TableBody(Body):
    players: list[str] | None = Field(
        None, max_length=100, description="Everybody who is here from now on: seats, then queue."
    )
    starts: dict[str, int | None] = Field({}, max_length=100, description="Starting totals.")
    dealer: str | None = None
    starter: str | None = None
    preset: str | None = Field(None, description="Replaces all the rules, before `rules` apply.")
    rules: JsonObject = Field({}, description="These apply from the next round.")
    rescore: bool = Field(False, description="Score every round again by the match's rules.")
    ended: bool | None = None
    practice: bool | None = None
    notes: str | None = Field(None, description="The table's own rules, up to 500 characters.")
    date: str | None = Field(None, description="The day that it was played, such as 2026-03-14.")

    def intent(self, state: MatchState) -> MatchIntent:
        change = self._table_change(state)
        table = table_changes.Rescore(change) if self.rescore else change
        day = typed_day(self.date or "", "date")
        return SetDay(day, table) if day else table

    def _table_change(self, state: MatchState) -> table_changes.ChangeTable:
        people = clean_names(self.players or ())
        group, lineup = enrol(state.match.group, people)
        names, api = group.names, api_of(state.match.play.game)
        play, rules = state.match.play, self.rules
        if self.preset is not None:
            rules = differences(play.table.rules, resolve(play.game.presets, self.preset, rules))
        steps: list[table_changes.Step] = [table_changes.ChangeRules(rules)]
        if self.ended is not None:
            steps.append(table_changes.End(self.ended))
        if "notes" in self.model_fields_set:
            steps.append(table_changes.SetNotes(self.notes or ""))
        if self.practice is not None:
            steps.append(table_changes.SetPractice(self.practice))
        if self.players is not None:
            steps.append(table_changes.SetLineup(lineup))
        for name, total in self.starts.items():
            steps.append(api.starting_total(find_player(names, name, "starts"), total))
        if self.dealer is not None:
            steps.append(table_changes.GiveDeal(find_player(names, self.dealer, "dealer")))
        if self.starter is not None:
            steps.append(table_changes.GiveStart(find_player(names, self.starter, "starter")))
        return table_changes.ChangeTable(tuple(steps), tuple(people))


class AbsorbMatchBody(Body):
    match: str


class SubstitutionBody(Body):
    player: str = Field(description="The one whom the match shows.")
    was: str = Field(description="The one who played, who may be new to the group.")

    def intent(self, state: MatchState) -> MatchIntent:
        return Substitute(find_player(state.match.names, self.player, "player"), self.was)


@operation("POST", "/matches", body=NewMatchBody, answer=MatchShape, statuses=(201, 200))
def start_match(body: NewMatchBody) -> tuple[MatchShape, int]:
    """Start a match."""
    if body.group is None:
        host().admit_new_group()
    new = matches.NewMatch(
        body.game,
        body.players,
        body.preset,
        body.rules or {},
        body.group,
        body.new_session,
        body.starts,
    )
    return created(matches.start(store(), new, replace(sender(), offset=body.utc_offset)))


@operation("GET", "/matches/{match_id}", answer=MatchShape)
def get_match(match_id: str) -> MatchShape:
    """Read a match."""
    return match_answer(matches.get(store(), match_id))


@operation("DELETE", "/matches/{match_id}", statuses=(204,))
def delete_match(match_id: str) -> Response:
    """Delete a match. It can be restored for 30 days."""
    matches.delete(store(), match_id, sender())
    return Response(status=204)


@operation("POST", "/matches/{match_id}/restore", answer=MatchShape)
def restore_match(match_id: str) -> MatchShape:
    """Bring back a deleted match."""
    return get_match(matches.restore(store(), match_id, sender()).id)


@operation("PATCH", "/matches/{match_id}", body=TableBody, answer=MatchShape)
def change_table(match_id: str, body: TableBody) -> MatchShape:
    """Change who plays, who deals or starts, the rules or the date; or end or reopen the match."""
    return changed(match_id, body.intent)


@operation("POST", "/matches/{match_id}/substitutions", body=SubstitutionBody, answer=MatchShape)
def substitute(match_id: str, body: SubstitutionBody) -> MatchShape:
    """Say that someone else played what stands under a name, in this match alone."""
    return changed(match_id, body.intent)


@operation("POST", "/matches/{match_id}/absorb", body=AbsorbMatchBody, answer=MatchShape)
def absorb_match(match_id: str, body: AbsorbMatchBody) -> MatchShape:
    """Say that another match was really this one. Its rounds come in, and it is deleted."""
    return get_match(copies.absorb(store(), match_id, body.match, {}, sender()).id)


@operation(
    "POST",
    "/matches/{match_id}/rematch",
    body=[RematchBody],
    needs_body=False,
    answer=MatchShape,
    statuses=(201, 200),
)
def rematch(match_id: str) -> tuple[MatchShape, int]:
    """Start a match with the same people and rules, or find the one already started."""
    # A body that does not mention `carry_on` is ignored, even if it is not JSON.
    content = json_body() if b"carry_on" in request.get_data() else None
    carry_on = validated(RematchBody, content).carry_on if isinstance(content, dict) else False
    return created(matches.rematch(store(), match_id, sender(), carry_on))


@operation(
    "GET", "/matches/{match_id}/log", answer=LogShape, query={"page": "From 1, of 1,000 changes."}
)
def read_log(match_id: str) -> LogShape:
    """Read a match's changes, newest first."""
    match = matches.get(store(), match_id)
    found = writing.read_log(store(), match, _LOG_PAGE, (page_number() - 1) * _LOG_PAGE)
    lines = [
        LogLineShape(
            version=change.version,
            at=as_time(change.at),
            by=who,
            kind=change.kind,
            round=change.number,
            text=text,
            before=", ".join(before) or None,
            after=", ".join(after) or None,
            undone=change.undone,
        )
        for change, who, text, before, after in (log_line(match, change) for change in found)
    ]
    return LogShape(changes=lines)


@operation("GET", "/matches/{match_id}/export.csv", answer="text/csv")
def export_sheet(match_id: str) -> Response:
    """Download the score sheet."""
    return downloads.sheet(match_id)


@operation("GET", "/matches/{match_id}/export.xlsx", answer=downloads.XLSX)
def export_match_workbook(match_id: str) -> Response:
    """Download the score sheet as a workbook."""
    return downloads.workbook(match_id)


@operation("GET", "/matches/{match_id}/events", answer="text/event-stream")
def match_events(match_id: str) -> Response:
    """Follow a match: an event with its `version` on connecting, and after every change."""
    return open_stream(matches.get(store(), match_id))


@operation("GET", "/watch/{watch_id}", answer=WatchedMatchShape)
def watch_match(watch_id: str) -> WatchedMatchShape:
    """Read a match by the id in its `watch_url`."""
    return watched_answer(matches.get_watched(store(), watch_id))


@operation("GET", "/watch/{watch_id}/events", answer="text/event-stream")
def watch_events(watch_id: str) -> Response:
    """Follow a match by the id in its `watch_url`."""
    return open_stream(matches.get_watched(store(), watch_id))
