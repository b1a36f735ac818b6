"""Scores one round (C4 to C11)."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.games.cambio.rules.hands import Hand, read_hands
from scorekeeper.games.cambio.rules.house_rules import STANDARD, Rules, check_player_count
from scorekeeper.model.house_rules import switched
from scorekeeper.model.table import clockwise_from
from scorekeeper.model.verdict import Impossible, Note, Verdict, note

CALL_RULES = {"wrong": "C5", "undercut": "C6", "correct": "C7"}


@dataclass(frozen=True, slots=True)
class Line:
    """One player's arithmetic: `counted + added` is their points."""

    hand: int
    counted: int
    """The hand's value, or 0 for a winner where the house rules say so."""
    added: int
    rule: str


@dataclass(frozen=True, slots=True)
class Score:
    points: dict[str, int]
    winners: tuple[str, ...]
    loser: str
    starter: str
    """Who starts the next round."""
    lines: dict[str, Line]
    """Empty for a round taken from a score sheet, which has points but no hands."""
    caller: str | None = None
    call: str | None = None
    """`correct`, `undercut` or `wrong`."""

    @property
    def marks(self) -> Mapping[str, int]:
        return self.points


def score_round(
    hands: Mapping[str, str | int], caller: str | None = None, rules: Rules = STANDARD
) -> Score:
    """Scores hands given in seat order, each as cards or as a total."""
    check_player_count(rules, len(hands))
    return score_hands(rules, read_hands(rules, hands), caller)


def score_hands(rules: Rules, hands: Mapping[str, Hand], named: str | None) -> Score:
    if named is not None and named not in hands:
        raise Impossible("not_seated", rule="C4", field="caller", player=named)
    caller = find_caller(hands, named)
    if caller is None and rules.caller_matters:
        raise Impossible("no_caller", rule="C4", field="caller")
    values = {player: hand.value for player, hand in hands.items()}
    call = None if caller is None else _judge_call(rules, values, caller)
    may_win = {p: value for p, value in values.items() if p != caller or call == "correct"}
    winners = _holding(may_win, min(may_win.values()))
    lines = {
        player: _line(rules, value, player in winners, call if player == caller else None)
        for player, value in values.items()
    }
    points = {player: line.counted + line.added for player, line in lines.items()}
    loser = caller if caller is not None and call == "wrong" else _top_scorer(points, caller)
    starter = next(p for p in clockwise_from(tuple(hands), caller) if p in winners)
    return Score(points, winners, loser, starter, lines, caller, call)


def score_given(points: Mapping[str, int]) -> Score:
    """A round whose points are taken as they stand."""
    winners = _holding(points, min(points.values()))
    return Score(dict(points), winners, _top_scorer(points, None), winners[0], {})


def find_caller(hands: Mapping[str, Hand], named: str | None) -> str | None:
    """Whoever is named, or else the one player who ran out of cards (C4)."""
    if named is not None:
        return named
    out_of_cards = [player for player, hand in hands.items() if hand.cards == ()]
    return out_of_cards[0] if len(out_of_cards) == 1 else None


@dataclass(frozen=True, kw_only=True)
class RoundVerdict(Verdict):
    score: Score


def judge_round(hands: Mapping[str, str | int], caller: str | None, rules: Rules) -> RoundVerdict:
    """Who won, as the referee says it."""
    score = score_round(hands, caller, rules)
    on_the_limit = score.caller is not None and score.lines[score.caller].hand == rules.call_limit
    try:
        other = score_round(hands, caller, switched(rules, "caller_wins_ties"))
        hangs_on_ties = other.winners != score.winners
    except Impossible:  # the other setting would need a caller
        hangs_on_ties = False
    return RoundVerdict(
        True,
        CALL_RULES.get(score.call or "", "C8"),
        note(
            "round_result", call=call_note(score, caller), winners=score.winners, loser=score.loser
        ),
        ruling=score.call == "wrong" or (score.call == "undercut" and on_the_limit),
        depends_on=("caller_wins_ties",) if hangs_on_ties else (),
        then=note(f"next_round_{rules.dealer}", starter=score.starter, dealer=score.loser),
        score=score,
    )


def call_note(score: Score, named: str | None) -> Note:
    """`named` is whom the table gave as the caller."""
    if score.caller is None:
        return note("no_call")
    line = score.lines[score.caller]
    added = note("call_adds", points=line.added) if line.added else ""
    call = note("called" if named else "called_automatically", player=score.caller, hand=line.hand)
    return note(f"call_{score.call}", call=call, added=added)


def _judge_call(rules: Rules, values: Mapping[str, int], caller: str) -> str:
    own = values[caller]
    if rules.call_limit is not None and own > rules.call_limit:
        return "wrong"
    best_other = min(value for player, value in values.items() if player != caller)
    if best_other < own or (best_other == own and not rules.caller_wins_ties):
        return "undercut"
    return "correct"


def _line(rules: Rules, hand: int, won: bool, call: str | None) -> Line:
    free = rules.winner_scores == "zero" or (rules.winner_scores == "zero_if_caller" and call)
    counted = 0 if won and free else hand
    if call is None:
        return Line(hand, counted, 0, "C9")
    added = {
        "correct": rules.correct_call,
        "undercut": rules.undercut_penalty,
        "wrong": rules.wrong_call_penalty,
    }
    return Line(hand, counted, added[call], CALL_RULES[call])


def _holding(numbers: Mapping[str, int], wanted: int) -> tuple[str, ...]:
    return tuple(player for player, number in numbers.items() if number == wanted)


def _top_scorer(points: Mapping[str, int], caller: str | None) -> str:
    return max(clockwise_from(tuple(points), caller), key=points.__getitem__)
