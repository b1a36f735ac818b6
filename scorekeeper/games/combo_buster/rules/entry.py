"""What a table enters for a game: the finishing order (B14)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from scorekeeper.games.combo_buster.rules.house_rules import HAND_SIZE
from scorekeeper.games.combo_buster.rules.plays import check_one_deck
from scorekeeper.games.combo_buster.rules.spoken_plays import read_play_text
from scorekeeper.model.cards import write_cards
from scorekeeper.model.game import as_parts, changed_or, parts_called
from scorekeeper.model.table import Lineup
from scorekeeper.model.verdict import Impossible

DRAGON = 5
_MOST_BOMBS = 12


class Bomb(NamedTuple):
    player: str
    tier: int


@dataclass(frozen=True, slots=True)
class Entry:
    order: tuple[str, ...]
    """Who went out, first to last. The loser may be left off."""
    leftover: str | None = None
    """The cards that the loser still held."""
    bombs: tuple[Bomb, ...] | None = None
    """The bombs that the table noted. In a correction, None keeps the saved bombs."""

    def reordered(self, order: tuple[str, ...]) -> "Entry":
        """A saved entry with another order. The leftover cards do not pass to a new loser."""
        has_new_loser = self.order[-1] in order[: len(self.order) - 1]
        return Entry(order, None if has_new_loser else self.leftover)


@dataclass(frozen=True, slots=True)
class Finish:
    order: tuple[str, ...]

    @property
    def winners(self) -> tuple[str, ...]:
        return self.order[:1]

    @property
    def loser(self) -> str:
        return self.order[-1]

    @property
    def marks(self) -> Mapping[str, int]:
        return {player: place for place, player in enumerate(self.order, start=1)}


def score_entry(seats: Lineup, entry: Entry) -> tuple[Entry, Finish]:
    for position, player in enumerate(entry.order):
        if player not in seats:
            raise Impossible("not_seated", rule="B14", field="order", player=player)
        if player in entry.order[:position]:
            raise Impossible("finishes_twice", rule="B14", field="order", player=player)
    unplaced = tuple(player for player in seats if player not in entry.order)
    if len(unplaced) > 1:
        raise Impossible("places_missing", rule="B14", field="order", players=unplaced)
    order = entry.order + unplaced
    for bomb in entry.bombs or ():
        if bomb.player not in seats:
            raise Impossible("not_seated", rule="B14", field="bombs", player=bomb.player)
        if not 1 <= bomb.tier <= DRAGON:
            raise Impossible("no_such_tier", rule="B7", field="bombs", most=DRAGON)
    if len(entry.bombs or ()) > _MOST_BOMBS:
        raise Impossible("too_many_bombs", rule="B7", field="bombs", most=_MOST_BOMBS)
    leftover = _read_leftover(entry.leftover, order[-1])
    return Entry(order, leftover, entry.bombs or None), Finish(order)


def admit(entry: Entry, replaces: Entry | None) -> Entry:
    return replace(entry, bombs=replaces.bombs) if replaces and entry.bombs is None else entry


def same_entry(first: Entry, second: Entry) -> bool:
    cards = [sorted((entry.leftover or "").split()) for entry in (first, second)]
    return (first.order, first.bombs, cards[0]) == (second.order, second.bombs, cards[1])


def combine(was: Entry, mine: Entry, theirs: Entry) -> Entry:
    """Merges two corrections of the entry `was`.

    The order and the leftover cards merge separately, as long as both name the same loser.
    """
    if mine.order[-1:] != theirs.order[-1:]:
        is_unchanged = (mine.order, mine.leftover) == (was.order, was.leftover)
        return theirs if is_unchanged else replace(mine, bombs=theirs.bombs)
    order = changed_or(was.order, mine.order, theirs.order)
    return Entry(order, changed_or(was.leftover, mine.leftover, theirs.leftover), theirs.bombs)


def parts(entry: Entry) -> dict[str, Any]:
    tiers: dict[str, list[int]] = {}
    for bomb in entry.bombs or ():
        tiers.setdefault(bomb.player, []).append(bomb.tier)
    leftover = {entry.order[-1]: entry.leftover} if entry.leftover else {}
    return {"order": entry.order, **as_parts("leftover", leftover), **as_parts("bombs", tiers)}


def from_parts(parts: Mapping[str, Any]) -> Entry:
    order, leftover = parts["order"], parts_called("leftover", parts)
    if leftover.keys() - {order[-1]}:
        raise Impossible("export_inconsistent")
    tiers = sorted(parts_called("bombs", parts).items())
    bombs = tuple(Bomb(player, tier) for player, own in tiers for tier in own)
    return Entry(order, leftover.get(order[-1]), bombs or None)


def _read_leftover(text: str | None, loser: str) -> str | None:
    if text is None:
        return None
    cards = read_play_text(text, "leftover")
    if not 1 <= len(cards) <= HAND_SIZE:
        raise Impossible(
            "leftover_count", rule="B14", field="leftover", player=loser, count=len(cards)
        )
    check_one_deck(cards, "leftover")
    return write_cards(cards)
