"""Whether a phone's command may simply go in, or the two copies must be compared.

Rounds, hands and corrections carry what they were based on, and refuse themselves. The checks
here are for commands that would otherwise go in without a word, and be wrong.
"""

from collections.abc import Collection, Iterable, Sequence

from scorekeeper.core.commands import AddMatch, Effect, SaveMatch
from scorekeeper.core.comparison.same_table import Sitting
from scorekeeper.core.records import Change, Kind, MatchSummary, StoredMatch, summary_of
from scorekeeper.core.source import Log, Source
from scorekeeper.engine.verdict import Conflict
from scorekeeper.sync.sent_commands import Base, Sent

_ABOUT_THE_WHOLE_MATCH = ("start", "rematch", "start_final", "delete_match")
_IN_PLAY = {"partial", "dealt_in", "dealt_rules"}
_SPENT_BY_A_ROUND = {"dealer", "starter"}


def unseen_changes(
    source: Source, match: StoredMatch, base: Base | None, own: Collection[str], at: int
) -> list[Change]:
    """What others have done to a match since the phone's base. `own` is the phone's commands.

    Version 1 gave no base, so the time of its first command, `at`, stands in.
    """
    unseen: list[Change] = []
    for line in Log(source, match):
        if line.id == base.line if base else line.at <= at:
            return unseen
        if line.id not in own:
            unseen.append(line)
    if base and base.line:
        raise Conflict("server_lost_changes")
    return unseen


def check_untouched(sent: Sent, effects: Sequence[Effect], unseen: Sequence[Change]) -> None:
    if not (unseen and effects):
        return
    if sent.kind in _ABOUT_THE_WHOLE_MATCH:
        raise Conflict("changed_elsewhere")
    lines = (effect.change for effect in effects if isinstance(effect, SaveMatch))
    touched = _table_parts(line for line in lines if line.kind is Kind.TABLE)
    if touched & _table_parts(unseen):
        raise Conflict("changed_elsewhere")


def _table_parts(lines: Iterable[Change]) -> set[str]:
    parts: set[str] = set()
    for line in lines:
        parts |= line.after.table.keys() - _IN_PLAY
        if line.after.round or line.replaces_rounds:
            parts |= _SPENT_BY_A_ROUND
    return parts


def unseen_matches(source: Source, group_id: str, base: Base | None) -> list[str]:
    """The group's matches that were added after the phone's base."""
    ids = list(source.marks(group_id))
    newest = base.newest_match if base else None
    return ids[ids.index(newest) + 1 :] if newest in ids else ids


def rivals(
    source: Source,
    match: StoredMatch,
    base: Base | None,
    own: Collection[str],
    only_unseen: bool = False,
) -> list[MatchSummary]:
    """Matches in which another phone may have kept the same deals as this new one.

    Those are the same table's matches that the phone had not seen, or that were played on after
    this one began. `own` is the matches that the phone itself has changed.
    """
    sitting, group_id = Sitting.summed_up(summary_of(match)), match.group.id
    here = set(match.play.table.lineup)
    unseen = set(unseen_matches(source, group_id, base)) if base else set()
    return [
        each
        for each in source.summaries(group_id)
        if each.id not in own
        and each.deleted_at is None
        and (each.id in unseen or (each.played_at > match.started_at and not only_unseen))
        and sitting.is_same_table(Sitting.summed_up(each))
        and not here.isdisjoint(source.match(each.id).play.table.lineup)
    ]


def check_no_rival(
    source: Source, sent: Sent, effects: Sequence[Effect], base: Base | None, own: Collection[str]
) -> None:
    was_compared = sent.kind == "add_whole"
    for effect in effects:
        if isinstance(effect, AddMatch) and rivals(source, effect.match, base, own, was_compared):
            raise Conflict("match_begun_elsewhere")


def check_not_left_behind(
    source: Source, match: StoredMatch, effects: Sequence[Effect], base: Base | None, at: int
) -> None:
    """A change to the table, made after the others had begun their next match, may belong there."""
    changes_table = any(
        isinstance(each, SaveMatch) and each.change.kind is Kind.TABLE for each in effects
    )
    if not (changes_table and base and match.successor):
        return
    is_unseen = match.successor in unseen_matches(source, match.group.id, base)
    if is_unseen and source.match(match.successor).started_at <= at:
        raise Conflict("moved_on")
