"""What a table enters for a round, all at once or hand by hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scorekeeper.engine.cards import write_cards
from scorekeeper.engine.game import MAX_POINTS, Lineup, Table
from scorekeeper.engine.notation import read_cards
from scorekeeper.engine.verdict import Conflict, Impossible
from scorekeeper.games.cambio.hands import Hand, read_hand, read_hands
from scorekeeper.games.cambio.rules import Rules, check_player_count
from scorekeeper.games.cambio.scoring import (
    CALL_RULES,
    Score,
    find_caller,
    score_given,
    score_hands,
)


@dataclass(frozen=True, slots=True)
class Entry:
    hands: dict[str, str | int] = field(default_factory=dict)
    caller: str | None = None
    points: dict[str, int] = field(default_factory=dict)
    """Instead of hands, for a round from a score sheet: points taken as given."""
    drops: dict[str, int] = field(default_factory=dict)
    """What a score sheet says came off each total after this round (C12)."""


def score_entry(rules: Rules, seats: Lineup, entry: Entry) -> tuple[Entry, Score]:
    _check_everybody_once(seats, entry.points or entry.hands)
    if entry.points:
        points = {player: entry.points[player] for player in seats}
        for player, number in points.items():
            if abs(number) > MAX_POINTS:
                raise Impossible("points_too_large", field=f"hands.{player}", most=MAX_POINTS)
        return Entry(points=points, drops=entry.drops), score_given(points)
    check_player_count(rules, len(seats))
    hands = read_hands(rules, {player: entry.hands[player] for player in seats})
    score = score_hands(rules, hands, entry.caller)
    return Entry(_written(hands), score.caller, drops=entry.drops), score


def admit(entry: Entry, replaces: Entry | None) -> Entry:
    if entry.points and not (replaces and replaces.points):
        raise Impossible("points_not_hands", field="points")
    return replace(entry, drops=replaces.drops) if replaces and replaces.drops else entry


def same_entry(first: Entry, second: Entry) -> bool:
    def meaning(entry: Entry) -> object:
        hands = {player: _in_order(hand) for player, hand in entry.hands.items()}
        return hands, entry.caller, entry.points

    return meaning(first) == meaning(second)


def is_sound(seats: Lineup, entry: Entry, score: Score) -> bool:
    numbers = [*score.points.values(), *entry.points.values(), *entry.drops.values()]
    numbers += [n for line in score.lines.values() for n in (line.hand, line.counted, line.added)]
    return (
        set(entry.points or entry.hands) == set(seats) >= set(entry.drops)
        and set(score.lines) == set(entry.hands)
        and not (entry.points and entry.hands)
        and score.starter in seats
        and score.caller == entry.caller
        and (score.caller is None or (score.caller in score.lines and score.call in CALL_RULES))
        and all(abs(number) <= MAX_POINTS for number in numbers)
        and all(
            isinstance(hand, int) or hand == write_cards(read_cards(hand))
            for hand in entry.hands.values()
        )
    )


def gather(table: Table[Rules, Entry], player: str, hand: str | int, called: bool | None) -> Entry:
    if player not in table.lineup:
        raise Impossible("not_seated", field="player", player=player)
    so_far = table.partial or Entry()
    caller = so_far.caller
    if called and caller not in (None, player):
        raise Conflict("second_caller", rule="C4", field="called", player=player, first=caller)
    if called:
        caller = player
    elif called is False and caller == player:
        caller = None
    # The newcomer goes last, so that a clash is laid at their door.
    others = {other: held for other, held in so_far.hands.items() if other != player}
    return Entry(_written(read_hands(table.rules, {**others, player: hand})), caller)


def holds(rules: Rules, entry: Entry, player: str, hand: str | int, called: bool | None) -> bool:
    """A total and the cards that make it are the same hand."""
    if player not in entry.hands:
        return False
    saved, sent = read_hand(rules, player, entry.hands[player]), read_hand(rules, player, hand)
    is_automatic = saved.cards == () and not called
    if called is not None and called != (entry.caller == player) and not is_automatic:
        return False
    if saved.cards is None or sent.cards is None:
        return saved.value == sent.value
    return sorted(saved.cards) == sorted(sent.cards)


def contradicted(table: Table[Rules, Entry], entry: Entry) -> list[str]:
    so_far = table.partial or Entry()
    return [
        player
        for player, hand in so_far.hands.items()
        if not holds(table.rules, entry, player, hand, player == so_far.caller or None)
    ]


def carry_over(table: Table[Rules, Entry]) -> tuple[Entry | None, bool]:
    so_far = table.partial or Entry()
    kept = {player: so_far.hands[player] for player in table.lineup if player in so_far.hands}
    if not kept:
        return None, False
    hands = read_hands(table.rules, kept)
    caller = so_far.caller if so_far.caller in kept else None
    caller_known = find_caller(hands, caller) is not None or not table.rules.caller_matters
    return Entry(kept, caller), len(kept) == len(table.lineup) and caller_known


def _check_everybody_once(seats: Lineup, entered: Mapping[str, object]) -> None:
    for player in entered:
        if player not in seats:
            raise Impossible("not_seated", field=f"hands.{player}", player=player)
    missing = [player for player in seats if player not in entered]
    if missing:
        raise Impossible("hands_missing", rule="C2", field=f"hands.{missing[0]}", players=missing)


def _written(hands: Mapping[str, Hand]) -> dict[str, str | int]:
    return {player: hand.written for player, hand in hands.items()}


def _in_order(hand: str | int) -> object:
    return hand if isinstance(hand, int) else sorted(hand.split())
