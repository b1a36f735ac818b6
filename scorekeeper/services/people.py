"""Renaming, retiring and merging a group's people."""

from dataclasses import replace

from scorekeeper.engine.game import AnyRound, AnyTable
from scorekeeper.engine.match import Match
from scorekeeper.engine.seating import leave
from scorekeeper.engine.verdict import Conflict, Impossible
from scorekeeper.services import roster
from scorekeeper.services.changes import Sender
from scorekeeper.services.groups import change_group
from scorekeeper.services.names import find_player, naming
from scorekeeper.store import groups, log, matches
from scorekeeper.store.codec import codec_for
from scorekeeper.store.database import Store, Transaction
from scorekeeper.store.records import Change, Group, StoredMatch


def update(
    store: Store,
    group_id: str,
    player_name: str,
    sender: Sender,
    *,
    name: str | None = None,
    retired: bool | None = None,
) -> Group:
    """A retired player keeps their games, and is no longer offered for new ones."""

    def change(transaction: Transaction, group: Group) -> None:
        player = find_player(groups.names(transaction, group), player_name, "player")
        if name is not None:
            roster.rename(transaction, group, player, name)
        if retired is not None:
            groups.update_person(transaction, group, player, retired=retired)

    return change_group(store, group_id, sender, change)


def merge(store: Store, group_id: str, keep_name: str, merge_name: str, sender: Sender) -> Group:
    """Gives all of one player's games to another, who keeps the name."""

    def change(transaction: Transaction, group: Group) -> None:
        names = groups.names(transaction, group)
        kept, gone = find_player(names, keep_name, "keep"), find_player(names, merge_name, "merge")
        if kept == gone:
            raise Impossible("merge_self", field="merge")
        with naming(names):
            for summary in groups.summaries(transaction, group):
                _merge_in(transaction, matches.load(transaction, summary.id), kept, gone, sender)
        groups.remove_person(transaction, group, gone)
        matches.touch_group(transaction, group)

    return change_group(store, group_id, sender, change)


def _merge_in(
    transaction: Transaction, match: StoredMatch, kept: str, gone: str, sender: Sender
) -> None:
    play = match.play
    if any(kept in played.result.marks and gone in played.result.marks for played in play.rounds):
        raise Conflict("merge_met", field="merge", players=[kept, gone])
    codec = codec_for(play.game)

    def rewritten(text: str) -> str:
        return text.replace(f'"{gone}"', f'"{kept}"')

    def merged_round(played: AnyRound) -> AnyRound:
        merged = codec.load_round(rewritten(codec.dump_round(played)))
        return replace(merged, lineup=tuple(dict.fromkeys(merged.lineup)))  # seated and queueing

    table = codec.load_table(rewritten(codec.dump_table(_one_of_them(play, kept, gone))))
    rounds = tuple(map(merged_round, play.rounds))
    was_logged = log.replace_player(transaction, match.key, gone, kept)
    if was_logged or (table, rounds) != (play.table, play.rounds):
        merged = Match.of(play.game, table, rounds)
        matches.replace_rounds(transaction, match.key, merged)
        saved = matches.save(transaction, match, merged, None, match.played_at)
        # Undo stops here: older changes may have had both at the table.
        actor = kept if sender.actor(match) == gone else sender.actor(match)
        line = Change(saved.version, transaction.now, actor, "merge", None, {}, {})
        log.append(transaction, match.key, [line])


def _one_of_them(play: Match, kept: str, gone: str) -> AnyTable:
    """The table with one place and one starting total for the two."""
    table, pair = play.table, (kept, gone)
    first = next((player for player in [*play.tally, *table.lineup] if player in pair), kept)
    starts = {p: total for p, total in table.starts.items() if p == first or p not in pair}
    table = replace(table, starts=starts)
    if kept in table.lineup and gone in table.lineup:
        if table.partial:
            raise Conflict("merge_mid_round", field="merge", players=pair)
        later = max(pair, key=table.lineup.index)
        table = replace(table, lineup=leave(table.lineup, later, play.game.seat_count))
        try:
            play.game.check_lineup(table.rules, len(table.lineup))
        except Impossible as problem:
            raise Conflict("merge_seated", field="merge", players=pair) from problem
    return table
