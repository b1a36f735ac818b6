"""The group's records that a match's latest round has just broken."""

from scorekeeper.core.records import MatchSummary, StoredMatch, summary_of
from scorekeeper.engine.feats import Feat
from scorekeeper.services import history, league
from scorekeeper.web.plumbing.context import store


def new_records(match: StoredMatch) -> list[Feat]:
    play = match.play
    if not play.rounds or play.table.practice or match.successor:
        return []
    summary, serial = summary_of(match), play.rounds[-1].serial
    if not _is_best_of_its_match(summary, serial):  # most rounds are not, and need no query
        return []
    before = history.whole(store(), match.group.id, but=match.id).period().records.get(play.game)
    return before.broken_by(summary, serial) if before else []


def _is_best_of_its_match(match: MatchSummary, serial: int) -> bool:
    """A round can break a record only with a feat, or by lengthening a player's best streak."""
    has_feat = any(feat.is_final or feat.serial == serial for feat in league.feats_of(match))
    return has_feat or any(
        serial in (counts.get("best_streak_at"), counts.get("opening_streak_at"))
        for counts in match.tally.values()
    )
