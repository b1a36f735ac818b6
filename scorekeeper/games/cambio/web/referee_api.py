"""Cambio's referee, in the API."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field, RootModel

from scorekeeper.core.names import clean_names, find_player
from scorekeeper.games.cambio.referee.disputes import (
    Action,
    Arrival,
    Owner,
    Source,
    Use,
    judge_burn,
    judge_call,
    judge_draw,
    judge_power,
)
from scorekeeper.games.cambio.rules.house_rules import house_rules
from scorekeeper.games.cambio.rules.scoring import judge_round
from scorekeeper.model.codec import Json, JsonObject
from scorekeeper.model.verdict import Verdict
from scorekeeper.web.api.answers import verdict_answer
from scorekeeper.web.api.operations import Body, Hand, operation
from scorekeeper.web.api.shapes import VerdictShape

_JUDGES: dict[str, Callable[..., Verdict]] = {
    "draw": judge_draw,
    "power": judge_power,
    "burn": judge_burn,
    "call": judge_call,
}


class _Question(Body):
    preset: str | None = None
    rules: JsonObject | None = None


class DrawQuestion(_Question):
    question: Literal["draw"]
    source: Source = Field(alias="from")
    then: Use = "replace"


class PowerQuestion(_Question):
    question: Literal["power"]
    card: str
    action: Action
    how: Arrival = "drawn"
    target_called: bool = False


class BurnQuestion(_Question):
    question: Literal["burn"]
    top: str
    card: str
    owner: Owner = "own"
    already_burned: bool = False
    just_replaced: bool = False
    owner_called: bool = False


class CallQuestion(_Question):
    question: Literal["call"]
    own_turn: bool = True
    drew: bool = False
    already_called: bool = False
    hand: Hand | None = None


class RoundQuestion(_Question):
    question: Literal["round"]
    hands: dict[str, Hand] = Field(max_length=32)
    caller: str | None = None


class CambioQuestion(RootModel[Json]):
    root: Annotated[
        DrawQuestion | PowerQuestion | BurnQuestion | CallQuestion | RoundQuestion,
        Field(discriminator="question"),
    ]


class CambioVerdictShape(VerdictShape, total=False):
    """The added fields answer a question about a whole round."""

    points: dict[str, int]
    winners: list[str]
    loser: str


@operation("POST", "/referee/cambio", body=CambioQuestion, answer=CambioVerdictShape, writes=False)
def referee_cambio(body: CambioQuestion) -> VerdictShape:
    """Settle a dispute in Cambio."""
    question, rules = body.root, house_rules(body.root.preset, body.root.rules)
    if not isinstance(question, RoundQuestion):
        facts = question.model_dump(exclude={"question", "preset", "rules"})
        return verdict_answer(_JUDGES[question.question](**facts, rules=rules))
    names = clean_names(question.hands, "hands")
    seats = {name: name for name in names}
    caller = None if question.caller is None else find_player(seats, question.caller, "caller")
    verdict = judge_round(dict(zip(names, question.hands.values(), strict=True)), caller, rules)
    answer: CambioVerdictShape = {
        **verdict_answer(verdict),
        "points": dict(verdict.score.points),
        "winners": list(verdict.score.winners),
        "loser": verdict.score.loser,
    }
    return answer
