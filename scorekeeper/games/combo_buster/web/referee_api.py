"""Combo Buster's referee, in the API."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from scorekeeper.core.names import clean_names, find_player
from scorekeeper.games.combo_buster.referee.beats import judge
from scorekeeper.games.combo_buster.referee.play_names import play_name, play_reading
from scorekeeper.games.combo_buster.referee.trick import MAX_MOVES, Move, replay_trick
from scorekeeper.games.combo_buster.rules.house_rules import house_rules
from scorekeeper.games.combo_buster.rules.plays import Play
from scorekeeper.model.codec import JsonObject
from scorekeeper.model.verdict import Impossible
from scorekeeper.web.api.answers import verdict_answer
from scorekeeper.web.api.operations import Body, operation
from scorekeeper.web.api.shapes import VerdictShape, about


class _Dispute(Body):
    preset: str | None = None
    rules: JsonObject | None = None
    opening: bool = False


class PlayQuestion(_Dispute):
    play: str
    table: str | None = None
    wild_as: str | int | None = None
    table_wild_as: str | int | None = None
    ladder: bool = False
    knocked: bool = False


class TrickMove(Body):
    player: str
    play: str | None = None
    knock: bool = False
    out: bool = False
    lead: bool = Field(False, description="It begins the next trick.")
    wild_as: str | int | None = None


class TrickQuestion(_Dispute):
    seats: list[str] = Field(max_length=32)
    moves: list[TrickMove] = Field(max_length=MAX_MOVES)


class SideShape(TypedDict):
    shape: str
    tier: Annotated[int, about("0 is an ordinary play.")]
    name: str
    top: str
    top_rank: Annotated[str, about("The same as `top`.")]
    wild_as: str | None
    reading: str


class PlayVerdictShape(VerdictShape):
    play: SideShape | None
    table: SideShape | None
    rungs: Annotated[list[SideShape], about("With `ladder`: the plays made, lowest first.")]


class TrickVerdictShape(VerdictShape):
    at: int | None
    turn: str | None
    winner: str | None
    leader: str | None


def _rank(typed: str | int | None) -> str | None:
    return None if typed is None else str(typed)


def _side(play: Play) -> SideShape:
    return SideShape(
        shape=play.shape,
        tier=play.tier,
        name=play_name(play),
        top=play.top_rank,
        top_rank=play.top_rank,
        wild_as=play.wild_as,
        reading=play_reading(play),
    )


@operation(
    "POST", "/referee/combo-buster", body=PlayQuestion, answer=PlayVerdictShape, writes=False
)
def referee_play(body: PlayQuestion) -> PlayVerdictShape:
    """Does this beat that? Without `table`, the play is a lead."""
    verdict = judge(
        body.play,
        body.table,
        rules=house_rules(body.preset, body.rules),
        wild_as=_rank(body.wild_as),
        table_wild_as=_rank(body.table_wild_as),
        opening=body.opening,
        ladder=body.ladder,
        knocked=body.knocked,
    )
    return {
        **verdict_answer(verdict),
        "play": None if verdict.play is None else _side(verdict.play),
        "table": None if verdict.table is None else _side(verdict.table),
        "rungs": [_side(rung) for rung in verdict.rungs],
    }


@operation(
    "POST",
    "/referee/combo-buster/trick",
    body=TrickQuestion,
    answer=TrickVerdictShape,
    writes=False,
)
def referee_trick(body: TrickQuestion) -> TrickVerdictShape:
    """Replay a trick: the first illegal move, whose turn it is, who won and who leads."""
    seats = {name: name for name in clean_names(body.seats, "seats")}
    moves = []
    for index, move in enumerate(body.moves):
        if move.knock == (move.play is not None):
            raise Impossible("move_unclear", field=f"moves.{index}", number=index + 1)
        player = find_player(seats, move.player, f"moves.{index}.player")
        moves.append(Move(player, move.play, move.out, _rank(move.wild_as), move.lead))
    rules = house_rules(body.preset, body.rules)
    verdict = replay_trick(list(seats), moves, rules=rules, opening=body.opening)
    return {
        **verdict_answer(verdict),
        "at": verdict.at,
        "turn": verdict.turn,
        "winner": verdict.winner,
        "leader": verdict.leader,
    }
