"""Two players who are one person. A merge never changes a result, and the latest can be undone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import combinations

from scorekeeper.core.commands import Command, Effect, RewriteMatch, SaveGroup, Source
from scorekeeper.core.match.undo import FINAL, patched, whole_side
from scorekeeper.core.names import name_key
from scorekeeper.core.people import (
    also_known_as,
    enrol,
    person_in,
    retired,
    spare_name,
    with_person,
)
from scorekeeper.core.records import (
    Change,
    Group,
    Kind,
    Logged,
    MatchSummary,
    Merge,
    Person,
    Side,
)
from scorekeeper.model.codec import PlayerIds, Several, SomeFields, replacing
from scorekeeper.model.game import SomeGame
from scorekeeper.model.lineage import Lineage
from scorekeeper.model.match import Match, SomeMatch
from scorekeeper.model.stored import codecs
from scorekeeper.model.table import SomeRound
from scorekeeper.model.verdict import Conflict, Corrupt, Impossible

_ALIKE = 0.65
_MOST_COMPARED = 80


def undamaged_matches(source: Source, group: Group) -> Iterator[Logged]:
    for logged in source.every_match(group.id):
        if logged is None:
            raise Corrupt("group_has_damage")
        yield logged


def merge_players(command: Command, kept: str, gone: str) -> list[Effect]:
    """Gives all of the games of `gone` to `kept`, who keeps the name."""
    before, stamp = command.group, command.stamp
    group, effects = _as_one_person(before, kept, gone, stamp.id), list[Effect]()
    stand_in_name = spare_name(before, before.names[gone])
    for match, log in undamaged_matches(command.source, before):
        heir = kept
        try:
            play = _merged_match(match.play, (kept, gone))
        except Conflict:
            if match.deleted_at is None:
                raise
            # A deleted match stops no merge. In it, a retired stand-in takes over from `gone`.
            group, (heir,) = enrol(group, [stand_in_name])
            group, play = retired(group, [heir], True), _merged_match(match.play, (heir, gone))
        ids = replacing({gone: heir})
        lines = [replace(line, actor=ids(line.actor)) for line in log]
        sides = (side for line in log for side in (line.before, line.after))
        if play != match.play or any(_side_with_ids(play.game, s, ids) != s for s in sides):
            lines = [change_with_ids(play.game, line, ids) for line in log]
            # To undo the merge, the log keeps the old match, unless swapping ids back will do.
            old = whole_side(match.play) if mentions(match.play, kept) else Side()
            match = replace(match, play=play, version=match.version + 1)
            actor = replacing({gone: kept})(stamp.actor)
            lines.append(Change(stamp.id, match.version, stamp.now, actor, Kind.MERGE, None, old))
        if lines != list(log):
            effects.append(RewriteMatch(replace(match, group=group, changed_at=stamp.now), lines))
    return [*effects, SaveGroup(group)]


def _as_one_person(group: Group, kept_id: str, gone_id: str, merge_id: str) -> Group:
    kept, gone = person_in(group, kept_id), person_in(group, gone_id)
    if kept == gone:
        raise Impossible("merge_self", field="merge")
    gone = gone._replace(identities=gone.known_by)
    kept = kept._replace(identities=tuple(dict.fromkeys((*kept.known_by, *gone.known_by))))
    everybody = with_person(group, also_known_as(kept, gone.every_name)).people
    people = tuple(person for person in everybody if person.id != gone.id)
    earlier = tuple(group.last_merge.successors.items()) if group.last_merge else ()
    return replace(group, people=people, last_merge=Merge(merge_id, kept.id, gone, earlier))


def _merged_match(play: SomeMatch, pair: tuple[str, str]) -> SomeMatch:
    game, (kept, gone) = play.game, pair
    if not mentions(play, gone):
        return play
    if any(played.result.marks.keys() >= set(pair) for played in play.rounds):
        raise Conflict("merge_met", field="merge", players=pair)
    ready, ids = game.before_merge(play, pair), replacing({gone: kept})
    table, rounds = ready.table, []
    if set(table.lineup) >= set(pair):
        later = max(pair, key=table.lineup.index)
        table = replace(table, lineup=game.lineup_without(table.lineup, later))
        if not game.can_play(table.rules, len(table.lineup)):
            raise Conflict("merge_seated", field="merge", players=pair)
    for played in ready.rounds:
        if set(played.lineup) >= set(pair):  # one sat while the other waited
            later = max(pair, key=played.lineup.index)
            played = replace(played, lineup=tuple(p for p in played.lineup if p != later))
        rounds.append(codecs(game).round.with_ids(played, ids))
    merged = Match.of(game, codecs(game).table.with_ids(table, ids), rounds)
    if merged.over != play.over or set(merged.winners) != set(map(ids, play.winners)):
        raise Conflict("merge_changes_result", field="merge", players=pair, game=game.title)
    return merged


def unmerge(command: Command, merge_id: str) -> list[Effect]:
    before, stamp, merge = command.group, command.stamp, command.group.last_merge
    if merge is None or merge.id != merge_id:
        raise Conflict("merge_overtaken")
    if name_key(merge.gone.name) in map(name_key, before.names.values()):
        raise Conflict("unmerge_name_taken", name=merge.gone.name)
    kept = person_in(before, merge.kept)
    identities = tuple(each for each in kept.known_by if each not in merge.gone.known_by)
    others = with_person(before, kept._replace(identities=identities)).people
    people = sorted((*others, merge.gone), key=lambda person: int(person.id[1:]))
    group = replace(before, people=tuple(people), last_merge=None)
    effects: list[Effect] = [SaveGroup(group)]
    for match, log in undamaged_matches(command.source, before):
        if line := next((each for each in log if each.id == merge.id), None):
            play, lines = _unmerged(match.play, log, line, merge)
            match = replace(
                match, group=group, play=play, version=match.version + 1, changed_at=stamp.now
            )
            after = Side(player=merge.gone.id)
            last = Change(stamp.id, match.version, stamp.now, stamp.actor, Kind.MERGE, after=after)
            effects.append(RewriteMatch(match, [*lines, last]))
    return effects


def _unmerged(
    play: SomeMatch, log: Sequence[Change], line: Change, merge: Merge
) -> tuple[SomeMatch, Sequence[Change]]:
    if not line.before.table:
        ids = replacing({merge.kept: merge.gone.id})
        return play_with_ids(play, ids), [change_with_ids(play.game, each, ids) for each in log]
    if line != log[-1]:
        raise Conflict("unmerge_played_on", game=play.game.title)
    table = patched(play.table, line.before)
    table = replace(table, lineage=replace(play.table.lineage, revisions=table.lineage.revisions))
    return Match.of(play.game, table, _with_their_ids(line.before.rounds, play)), log


def _with_their_ids(rounds: Sequence[SomeRound], play: SomeMatch) -> list[SomeRound]:
    """A line from an earlier release holds the same rounds as the match, without their ids."""
    ids = {played.serial: played.ids for played in play.rounds}
    return [replace(played, ids=ids.get(played.serial, played.ids)) for played in rounds]


def play_with_ids(play: SomeMatch, ids: PlayerIds) -> SomeMatch:
    stored = codecs(play.game)
    table = stored.table.with_ids(play.table, ids)
    rounds = tuple(stored.round.with_ids(played, ids) for played in play.rounds)
    return Match.of(play.game, table, rounds)


def _noting(named: set[str]) -> PlayerIds:
    def same(player: str) -> str:
        named.add(player)
        return player

    return same


def named_in(play: SomeMatch, log: Iterable[Change] = ()) -> set[str]:
    """Every id that stands anywhere in the match, or in these lines of its log."""
    named: set[str] = set()
    play_with_ids(play, _noting(named))
    for line in log:
        change_with_ids(play.game, line, _noting(named))
    return named


def mentions(play: SomeMatch, player: str) -> bool:
    named: set[str] = set()
    codecs(play.game).table.with_ids(replace(play.table, lineage=Lineage()), _noting(named))
    return player in named or any(
        player in (*each.lineup, each.dealer, each.starter) for each in play.rounds
    )


def change_with_ids(game: SomeGame, change: Change, ids: PlayerIds) -> Change:
    before = Side() if change.kind in FINAL else _side_with_ids(game, change.before, ids)
    after = _side_with_ids(game, change.after, ids)
    return replace(change, actor=ids(change.actor), before=before, after=after)


def _side_with_ids(game: SomeGame, side: Side, ids: PlayerIds) -> Side:
    stored = codecs(game)
    return Side(
        SomeFields(stored.table.fields).with_ids(side.table, ids),
        stored.round.with_ids(side.round, ids) if side.round else None,
        {ids(player): name for player, name in side.name.items()},
        ids(side.player) if side.player else None,
        Several(stored.round).with_ids(side.rounds, ids),
        Several(stored.round).with_ids(side.left_out, ids),
        SomeFields(stored.table.fields).with_ids(side.set_aside, ids),
        side.absorbed,
        side.session,
    )


def likely_pairs(
    people: Sequence[Person], matches: Iterable[MatchSummary]
) -> list[tuple[Person, Person]]:
    """People with names alike, who never met in a round."""
    met = {
        (player, counter.partition(":")[2])
        for match in matches
        for player, counts in match.tally.items()
        for counter in counts
        if counter.startswith(("ahead:", "behind:", "level:"))
    }
    pairs = combinations(people[-_MOST_COMPARED:], 2)
    return [(a, b) for a, b in pairs if (a.id, b.id) not in met and _are_alike(a.name, b.name)]


def _are_alike(first: str, second: str) -> bool:
    short, long = sorted((name_key(first), name_key(second)), key=len)
    return long.startswith(short) or SequenceMatcher(None, short, long).ratio() >= _ALIKE
