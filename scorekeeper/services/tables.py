"""Changing who plays a match, by what rules, and whether it goes on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.engine.game import MAX_POINTS, AnyTable, seats_of
from scorekeeper.engine.house_rules import amend
from scorekeeper.engine.match import Match
from scorekeeper.engine.verdict import Impossible
from scorekeeper.services import roster
from scorekeeper.services.changes import Edit, Saved, Sender, change_match
from scorekeeper.services.names import clean_names, find_player, name_key, naming
from scorekeeper.store.database import Store, Transaction
from scorekeeper.store.records import StoredMatch


@dataclass(frozen=True)
class TableChange:
    """Players are given by name. Whatever is left out stays as it is."""

    players: Sequence[str] | None = None
    """Everybody who is here from now on: the seats clockwise, then any queue."""
    starts: Mapping[str, int | None] = field(default_factory=dict)
    dealer: str | None = None
    starter: str | None = None
    rules: Mapping[str, object] = field(default_factory=dict)
    ended: bool | None = None


def joining(match: StoredMatch, name: str) -> TableChange | None:
    """Seats someone last, or at the back of the queue. None if they are already here."""
    here = [match.names[player] for player in match.play.table.lineup]
    return None if name_key(name) in map(name_key, here) else TableChange(players=[*here, name])


def change_table(
    store: Store, match_id: str, plan: Callable[[StoredMatch], TableChange], sender: Sender
) -> Saved:
    def decide(transaction: Transaction, match: StoredMatch) -> Edit | None:
        wanted, play, names = plan(match), match.play, match.names
        table = replace(play.table, rules=amend(play.table.rules, wanted.rules))
        if wanted.ended is not None:
            table = replace(table, ended=wanted.ended)
        if wanted.players is not None:
            people = clean_names(wanted.players)
            play.game.check_lineup(table.rules, len(people))
            lineup, names = roster.enrol(transaction, match.group, people)
            table = replace(table, lineup=lineup)
        with naming(names):
            table = _with_roles(play, _with_starts(play, table, wanted, names), wanted, names)
            changed = play.with_table(table)
        if changed.table == play.table:
            return None
        completed = play.next_number if changed.next_number > play.next_number else None
        return Edit("table", changed, completed, names)

    return change_match(store, match_id, sender, decide)


def _with_starts(
    play: Match, table: AnyTable, wanted: TableChange, names: Mapping[str, str]
) -> AnyTable:
    starts = dict(table.starts)
    for name, total in wanted.starts.items():
        player = find_player(names, name, "starts")
        if not play.game.has_totals:
            raise Impossible("start_unwanted", field="starts")
        if player not in table.lineup:
            raise Impossible("not_seated", field="starts", player=player)
        starts.pop(player, None)
        if total is not None:
            if abs(total) > MAX_POINTS:
                raise Impossible("start_out_of_range", field="starts", most=MAX_POINTS)
            starts[player] = total
    return replace(table, starts=starts)


def _with_roles(
    play: Match, table: AnyTable, wanted: TableChange, names: Mapping[str, str]
) -> AnyTable:
    def chosen(name: str | None, role: str, among: Sequence[str]) -> str | None:
        if name is None:
            current: str | None = getattr(table, role)
            return current
        player = find_player(names, name, role)
        if player not in among:
            raise Impossible("not_seated", field=role, player=player)
        return player

    return replace(
        table,
        dealer=chosen(wanted.dealer, "dealer", table.lineup),
        starter=chosen(wanted.starter, "starter", seats_of(play.game, table.lineup)),
    )


def rename_player(store: Store, match_id: str, player: str, name: str, sender: Sender) -> Saved:
    """Renames someone all through the group, as a change that this match can undo."""

    def decide(transaction: Transaction, match: StoredMatch) -> Edit | None:
        if player not in match.names:
            raise Impossible("player_gone", field="player")
        names = roster.rename(transaction, match.group, player, name, but=match.key)
        if names[player] == match.names[player]:
            return None
        return Edit("rename", match.play, names=names, renamed=player)

    return change_match(store, match_id, sender, decide)
