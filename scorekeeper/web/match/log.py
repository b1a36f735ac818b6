"""A match's log, for people to read."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from flask import url_for

from scorekeeper.core.records import Change, Kind, Side, StoredMatch
from scorekeeper.model.house_rules import HouseRules, declared, differences
from scorekeeper.model.table import Adjustment, Lineup, SomeRound
from scorekeeper.model.verdict import Note, note
from scorekeeper.services import writing
from scorekeeper.web.kit.context import store
from scorekeeper.web.kit.game_pages import pages_of
from scorekeeper.web.kit.labels import session_day
from scorekeeper.web.kit.navigation import Link
from scorekeeper.web.kit.rule_fields import changed_setting
from scorekeeper.wording import _, explain, phrases
from scorekeeper.wording.phrases import signed
from scorekeeper.wording.sentences import reason_text

_HEADLINES = {
    Kind.START: "log_start",
    Kind.IMPORT: "log_import",
    Kind.ADD: "log_add",
    Kind.HAND: "log_hand",
    Kind.CORRECT: "log_correct",
    Kind.DELETE: "log_delete",
    Kind.MERGE: "log_merge",
    Kind.SETTLE: "log_settle",
}
_TARGETS = {
    Kind.ADD: "target_add",
    Kind.HAND: "target_hand",
    Kind.CORRECT: "target_correct",
    Kind.DELETE: "target_delete",
    Kind.RENAME: "target_rename",
    Kind.SETTLE: "target_settle",
    Kind.SUBSTITUTE: "target_substitute",
    Kind.RESCORE: "target_rescore",
}
_DEVICES = {"phone": "by_phone", "api": "by_api", "import": "by_import"}
_SELF_EVIDENT = (Kind.START, Kind.IMPORT, Kind.ADD)
_MOST_RULES_NAMED = 2
"""A headline only counts a longer list of changed house rules. The log shows each below it."""


class LogLine(NamedTuple):
    change: Change
    who: str
    headline: str
    before: list[str]
    after: list[str]


class _ChangedRule(NamedTuple):
    label: str
    old: str
    new: str


class Recent(NamedTuple):
    headline: str | None = None
    is_self_evident: bool = True
    """Whether the scoreboard shows the latest change well enough without its headline."""
    undo: Link | None = None
    redo: Link | None = None
    """Each names the change to act on, so that a late tap acts on no other."""


def log_line(match: StoredMatch, change: Change) -> LogLine:
    pages = pages_of(match)
    entries = [
        side.round.entry if side.round else side.table.get("partial")
        for side in (change.before, change.after)
    ]
    if change.kind in (Kind.MERGE, Kind.IMPORT) or change.replaces_rounds:
        entries = [None, None]
    before, after = (pages.entry_lines(each, match.names) if each else [] for each in entries)
    if change.kind is Kind.SETTLE:
        before, after = _rounds_settled(match, change)
    if len(rules := _changed_rules(change)) > _MOST_RULES_NAMED:
        after += [_("{label}: {new} (was {old})", **rule._asdict()) for rule in rules]
    owner = match.names.get(change.actor)
    who = note("by_owner", name=owner) if owner else note(_DEVICES[change.actor])
    return LogLine(change, explain(who), headline(match, change), before, after)


def _rounds_settled(match: StoredMatch, change: Change) -> tuple[list[str], list[str]]:
    """The entries of either copy that were not kept, and those that the match gained."""
    old, new = (
        Counter(_entries(match, side.rounds, side.table)) for side in (change.before, change.after)
    )
    left_out = Counter(_entries(match, change.after.left_out, change.after.set_aside))
    if hands := change.after.set_aside.get("partial"):
        left_out[phrases.joined(pages_of(match).entry_lines(hands, match.names))] += 1
    return list((left_out | (old - new)).elements()), list((new - old).elements())


def _entries(
    match: StoredMatch, rounds: Sequence[SomeRound], table: Mapping[str, object]
) -> Iterator[str]:
    for played in rounds:
        yield phrases.joined(pages_of(match).entry_lines(played.entry, match.names))
    for each in cast(Sequence[Adjustment], table.get("adjustments", ())):
        yield f"{match.names[each.player]} {signed(each.points)} {reason_text(each.reason)}".strip()


def recent(match: StoredMatch) -> Recent:
    """The latest change, and what Undo and Redo would do."""
    last, undoable, redoable = writing.latest(store(), match)
    if last is None:
        return Recent()
    undo = redo = None
    if undoable:
        target = explain(_target(match, undoable), match.names)
        url = url_for("entries.undo", match_id=match.id, change=undoable.id)
        undo = Link(_("Undo {target}", target=target), url)
    if redoable:
        target = explain(_target(match, _original(redoable)), match.names)
        url = url_for("entries.redo", match_id=match.id, undo=redoable.id)
        redo = Link(_("Redo {target}", target=target), url)
    return Recent(headline(match, last), last.kind in _SELF_EVIDENT, undo, redo)


def headline(match: StoredMatch, change: Change) -> str:
    return "; ".join(explain(each, match.names) for each in _notes(match, change))


def _notes(match: StoredMatch, change: Change) -> list[Note]:
    before, after = change.before, change.after
    if change.kind is Kind.RENAME:
        return [note("log_rename", old=before.name[p], new=name) for p, name in after.name.items()]
    if change.kind is Kind.TABLE:
        return list(_table_notes(match, change)) or [note("log_table")]
    if change.kind is Kind.RESCORE:
        return [*_table_notes(match, change), note("log_rescore", word=match.play.game.round_word)]
    if change.kind is Kind.SUBSTITUTE:
        return [note("log_substitute", player=after.player, other=before.player)]
    if change.kind is Kind.MERGE and after.player:
        return [note("log_unmerge")]
    if change.kind is Kind.IMPORT and change.version > 1:
        return [note("log_import_again")]
    if after.absorbed and change.kind is Kind.SETTLE:
        return [note("log_absorb")]
    if change.kind in _HEADLINES:
        return [_about_round(_HEADLINES[change.kind], match, change)]
    original = _original(change)
    target = _target(match, original)
    if original and original.kind is Kind.TABLE:
        target = note("target_in_full", change=headline(match, original))
    return [note("log_undo" if change.kind is Kind.UNDO else "log_redo", target=target)]


def _about_round(code: str, match: StoredMatch, change: Change) -> Note:
    word = match.play.game.round_word
    return note(code, word=word, number=change.number, player=change.after.player)


def _original(reversal: Change) -> Change | None:
    """Rebuilds the change that an undo or a redo acted on, from the reversal's own line."""
    if reversal.target is None:
        return None
    original = replace(reversal, kind=reversal.target.kind)
    if reversal.kind is Kind.UNDO:
        return replace(original, before=reversal.after, after=reversal.before)
    return original


def _target(match: StoredMatch, change: Change | None) -> Note:
    """What follows the word "Undo" or "Redo" for this change, such as "round 4"."""
    if change is None:
        return note("target_unknown")
    if change.after.absorbed or change.before.absorbed:
        return note("target_absorb")
    if change.kind in _TARGETS:
        return _about_round(_TARGETS[change.kind], match, change)
    if change.after.session:
        return note("target_day")
    joined, left = _comings_and_goings(change)
    if joined and not left:
        return note("target_joined", players=joined)
    if left and not joined:
        return note("target_left", players=left)
    for each in _adjustments(change.after) - _adjustments(change.before):
        return note("target_adjusted", player=each.player, points=each.points)
    if change.after.table.keys() & {"rules", "notes"}:
        return note("target_rules")
    return note("target_ended") if change.after.table.get("ended") else note("target_table")


def _comings_and_goings(change: Change) -> tuple[list[str], list[str]]:
    before = cast(Lineup, change.before.table.get("lineup", ()))
    after = cast(Lineup, change.after.table.get("lineup", ()))
    return [p for p in after if p not in before], [p for p in before if p not in after]


def _changed_rules(change: Change) -> list[_ChangedRule]:
    before, after = change.before.table, change.after.table
    if "rules" not in before or "rules" not in after:
        return []
    old, new = cast(HouseRules, before["rules"]), cast(HouseRules, after["rules"])
    return [
        _ChangedRule(declared(new)[key].label, *changed_setting(old, new, key))
        for key in differences(old, new)
    ]


def _table_notes(match: StoredMatch, change: Change) -> Iterator[Note]:
    after = change.after.table
    joined, left = _comings_and_goings(change)
    if change.after.session:
        yield note("log_day", day=session_day(change.after.session.as_session()))
    if joined:
        yield note("log_joined", players=joined)
    if left:
        yield note("log_left", players=left)
    if "lineup" in after and not (joined or left):
        yield note("log_reseated")
    if after.get("dealer"):
        yield note("log_dealer", player=after["dealer"])
    if after.get("starter"):
        yield note("log_starter", player=after["starter"])
    yield from _notes_on_totals(change.before, change.after)
    if len(rules := _changed_rules(change)) > _MOST_RULES_NAMED:
        yield note("log_rules", count=len(rules))
    else:
        yield from (note("log_rule", **rule._asdict()) for rule in rules)
    if "notes" in after:
        yield note("log_notes", notes=after["notes"]) if after["notes"] else note("log_no_notes")
    if "practice" in after:
        yield note("log_practice") if after["practice"] else note("log_for_real")
    if "ended" in after:
        yield note("log_ended") if after["ended"] else note("log_reopened")
    if change.after.round:
        yield _about_round("log_completed", match, change)


def _adjustments(side: Side) -> set[Adjustment]:
    return set(cast(tuple[Adjustment, ...], side.table.get("adjustments", ())))


def _notes_on_totals(before: Side, after: Side) -> Iterator[Note]:
    old, new = (cast(dict[str, int], side.table.get("starts", {})) for side in (before, after))
    for player, total in (each for each in new.items() if each not in old.items()):
        yield note("log_start_set", player=player, total=total)
    for player in (each for each in old if each not in new):
        yield note("log_start_cleared", player=player)
    if after.table.get("dealt_rules") and before.table.get("dealt_rules"):
        yield note("log_new_rules_now")
    for each in _adjustments(after) - _adjustments(before):
        reason = f": {reason_text(each.reason)}" if each.reason else ""
        yield note("log_adjusted", player=each.player, points=each.points, reason=reason)
    for each in _adjustments(before) - _adjustments(after):
        yield note("log_unadjusted", player=each.player, points=each.points)
