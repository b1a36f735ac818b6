"""Moving people about a lineup: the seats clockwise, then any queue."""

from collections.abc import Container

from scorekeeper.engine.game import Lineup
from scorekeeper.engine.verdict import Impossible


def clockwise_from(seats: Lineup, player: str | None) -> Lineup:
    """The seats from `player` round the table, or from the first seat."""
    start = seats.index(player) if player in seats else 0
    return seats[start:] + seats[:start]


def first_clockwise(seats: Lineup, player: str | None, among: Container[str]) -> str | None:
    return next((seat for seat in clockwise_from(seats, player) if seat in among), None)


def left_of(seats: Lineup, player: str | None) -> str:
    return clockwise_from(seats, player)[1 % len(seats)]


def swap(lineup: Lineup, first: str, second: str) -> Lineup:
    exchange = {first: second, second: first}
    return tuple(exchange.get(player, player) for player in lineup)


def leave(lineup: Lineup, player: str, seat_count: int | None) -> Lineup:
    """`player` goes, and the head of any queue takes their seat."""
    if seat_count and player in lineup[:seat_count] and len(lineup) > seat_count:
        lineup = swap(lineup, player, lineup[seat_count])
    return tuple(other for other in lineup if other != player)


def skip_turn(lineup: Lineup, player: str, seat_count: int | None) -> Lineup:
    """`player` lets whoever waits next go first."""
    following = max(lineup.index(player) + 1, seat_count or len(lineup))
    if following >= len(lineup):
        raise Impossible("nobody_to_let_in", player=player)
    return swap(lineup, player, lineup[following])


def follow_correction(now: Lineup, was_due: Lineup, is_due: Lineup) -> Lineup:
    """Reseats people after the latest round changes, keeping the table's own moves since.

    The round had put people as in `was_due`, and now puts them as in `is_due`.
    """
    moves = {old: new for old, new in zip(was_due, is_due, strict=True) if old != new}
    if not set(moves) <= set(now):
        return now
    return tuple(moves.get(player, player) for player in now)
