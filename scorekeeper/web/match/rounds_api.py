"""A match's rounds, and taking changes back."""

from scorekeeper.core.match.edits import MatchIntent, MatchState
from scorekeeper.core.match.rounds import AddRound, CorrectRound, DeleteRound
from scorekeeper.core.match.undo import Redo, Undo
from scorekeeper.core.records import StoredMatch
from scorekeeper.model.codec import Json
from scorekeeper.model.table import SomeRound
from scorekeeper.model.verdict import Impossible
from scorekeeper.services.writing import change_match
from scorekeeper.web.api.answers import changed, created
from scorekeeper.web.api.game_api import RoundBody, all_apis, api_of
from scorekeeper.web.api.operations import (
    json_body,
    operation,
    round_number,
    saved_round,
    sender,
    validated,
)
from scorekeeper.web.api.shapes import MatchShape
from scorekeeper.web.kit.context import store

_ROUND_BODIES = [api.round_body for api in all_apis()]
_PATCH_BODIES = [api.patch_body for api in all_apis()]
_ONE_ROUND = "/matches/{match_id}/rounds/{number}"


class _Named(RoundBody, extra="ignore"):
    pass


@operation(
    "POST", "/matches/{match_id}/rounds", body=_ROUND_BODIES, answer=MatchShape, statuses=(201, 200)
)
def add_round(match_id: str) -> tuple[MatchShape, int]:
    """Save a round. The same entry for the same round again is 200, and adds nothing."""
    content = json_body()
    named = validated(_Named, content).round
    if named is None or not _could_be_a_round(named):
        raise Impossible("round_wanted", field="round")

    def read(state: MatchState) -> MatchIntent:
        play, api = state.match.play, api_of(state.match.play.game)
        entry = api.entry(content, state.match.names)
        deal = api.deal(play, round_number(play, named), entry)
        return AddRound(deal, entry, seen=play.partial, may_repeat=True)

    return created(change_match(store(), match_id, sender(), read))


def _could_be_a_round(named: int | str) -> bool:
    return named >= 1 if isinstance(named, int) else named.startswith("r")


@operation("PUT", _ONE_ROUND, body=_ROUND_BODIES, answer=MatchShape)
def correct_round(match_id: str, number: str) -> MatchShape:
    """Correct a round."""
    content = json_body()

    def read(state: MatchState) -> MatchIntent:
        played, api = _meant(state.match, number, content), api_of(state.match.play.game)
        return CorrectRound(played.serial, api.entry(content, state.match.names))

    return changed(match_id, read)


@operation("PATCH", _ONE_ROUND, body=_PATCH_BODIES, answer=MatchShape)
def correct_part(match_id: str, number: str) -> MatchShape:
    """Correct only what the body names."""
    content = json_body()

    def read(state: MatchState) -> MatchIntent:
        played, api = _meant(state.match, number, content), api_of(state.match.play.game)
        return api.correction(content, played, state.match.names)

    return changed(match_id, read)


def _meant(match: StoredMatch, named: str, content: Json) -> SomeRound:
    played = saved_round(match.play, named)
    if validated(_Named, content).round not in (
        None,
        played.id,
        match.play.number_of(played.serial),
    ):
        raise Impossible("round_differs", field="round")
    return played


@operation("DELETE", _ONE_ROUND, answer=MatchShape)
def delete_round(match_id: str, number: str) -> MatchShape:
    """Delete a round. Later rounds move up, and keep their ids."""
    return changed(
        match_id, lambda state: DeleteRound(saved_round(state.match.play, number).serial)
    )


@operation("POST", "/matches/{match_id}/undo", answer=MatchShape)
def undo(match_id: str) -> MatchShape:
    """Take back the latest change; again, the one before."""
    return changed(match_id, lambda _: Undo())


@operation("POST", "/matches/{match_id}/redo", answer=MatchShape)
def redo(match_id: str) -> MatchShape:
    """Put back what undo last took. It is a 409 if anything else has changed since."""
    return changed(match_id, lambda _: Redo())
