"""Cambio in the API: its rounds, and its referee."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, RootModel

from scorekeeper.engine import cambio
from scorekeeper.engine.match import Match
from scorekeeper.engine.verdict import Impossible, Verdict
from scorekeeper.games.cambio.disputes import Action, Arrival, Owner, Source, Use
from scorekeeper.games.cambio.entry import Entry
from scorekeeper.games.cambio.game import CambioRound
from scorekeeper.games.cambio.rules import Rules
from scorekeeper.games.cambio.scoring import judge_round
from scorekeeper.services.names import clean_names, find_player
from scorekeeper.web.api.routing import Body, Hand, operation
from scorekeeper.web.api.shapes import CambioVerdictShape, verdict_json

Names = Mapping[str, str]


class CambioRoundBody(Body):
    round: int | None = Field(None, description="Required for a new round.")
    hands: dict[str, Hand] = Field({}, max_length=32)
    caller: str | None = None
    points: dict[str, int] = Field(
        {}, max_length=32, description="Instead of hands, to correct a round from a score sheet."
    )


def entry_from_body(body: CambioRoundBody, names: Names) -> Entry:
    def by_id(values: Mapping[str, Any], field: str) -> dict[str, Any]:
        clean_names(values, field)  # refuses “Ann” beside “ann”
        return {find_player(names, name, field): value for name, value in values.items()}

    if body.points and (body.hands or body.caller):
        raise Impossible("points_or_hands", field="points")
    caller = None if body.caller is None else find_player(names, body.caller, "caller")
    return Entry(by_id(body.hands, "hands"), caller, by_id(body.points, "points"))


def round_json(played: CambioRound, names: Names) -> dict[str, Any]:
    score = played.result
    return {
        "points": {names[player]: points for player, points in score.points.items()},
        "winners": [names[player] for player in score.winners],
        "loser": names[score.loser],
        "hands": {names[player]: hand for player, hand in played.entry.hands.items()},
        "caller": names[score.caller] if score.caller else None,
        "call": score.call,
    }


def match_json(play: Match, names: Names) -> dict[str, Any]:
    totals = {row.player: row.score for row in play.outlook.standings}
    so_far = play.table.partial or Entry()
    return {
        "totals": {names[player]: totals[player] for player in play.players},
        "seats": [names[player] for player in play.seats],
        "pending": {
            "hands": {names[player]: hand for player, hand in so_far.hands.items()},
            "caller": names[so_far.caller] if so_far.caller else None,
            "missing": [names[player] for player in play.seats if player not in so_far.hands],
        },
    }


class _Question(Body):
    preset: str | None = None
    rules: dict[str, Any] | None = None

    def house_rules(self) -> Rules:
        return cambio.house_rules(self.preset, self.rules)


class DrawQuestion(_Question):
    question: Literal["draw"]
    source: Source = Field(alias="from")
    then: Use = "replace"

    def judge(self) -> Verdict:
        return cambio.judge_draw(self.source, self.then, rules=self.house_rules())


class PowerQuestion(_Question):
    question: Literal["power"]
    card: str
    action: Action
    how: Arrival = "drawn"
    target_called: bool = False

    def judge(self) -> Verdict:
        return cambio.judge_power(**_facts(self), rules=self.house_rules())


class BurnQuestion(_Question):
    question: Literal["burn"]
    top: str
    card: str
    owner: Owner = "own"
    already_burned: bool = False
    just_replaced: bool = False
    owner_called: bool = False

    def judge(self) -> Verdict:
        return cambio.judge_burn(**_facts(self), rules=self.house_rules())


class CallQuestion(_Question):
    question: Literal["call"]
    own_turn: bool = True
    drew: bool = False
    already_called: bool = False
    hand: Hand | None = None

    def judge(self) -> Verdict:
        return cambio.judge_call(**_facts(self), rules=self.house_rules())


class RoundQuestion(_Question):
    question: Literal["round"]
    hands: dict[str, Hand] = Field(max_length=32)
    caller: str | None = None


def _facts(question: _Question) -> dict[str, Any]:
    return question.model_dump(exclude={"question", "preset", "rules"})


class CambioQuestion(RootModel[Any]):
    root: Annotated[
        DrawQuestion | PowerQuestion | BurnQuestion | CallQuestion | RoundQuestion,
        Field(discriminator="question"),
    ]


@operation("POST", "/referee/cambio", body=CambioQuestion, answer=CambioVerdictShape, writes=False)
def referee_cambio(body: CambioQuestion) -> dict[str, Any]:
    """Settle a dispute in Cambio."""
    question = body.root
    if not isinstance(question, RoundQuestion):
        return verdict_json(question.judge())
    rules, names = question.house_rules(), clean_names(question.hands, "hands")
    seats = {name: name for name in names}
    caller = None if question.caller is None else find_player(seats, question.caller, "caller")
    verdict = judge_round(dict(zip(names, question.hands.values(), strict=True)), caller, rules)
    return verdict_json(verdict) | {
        name: getattr(verdict.score, name) for name in ("points", "winners", "loser")
    }
