"""A match's log, for people to read."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.engine.verdict import Note, note
from scorekeeper.services import Change, StoredMatch
from scorekeeper.services.changes import logged_entry
from scorekeeper.web.games import PAGES
from scorekeeper.wording import explain


class LogLine(NamedTuple):
    change: Change
    who: str
    headline: str
    before: str | None
    after: str | None


def log_line(match: StoredMatch, change: Change) -> LogLine:
    describe = PAGES[match.play.game.key].describe_entry
    entries = [logged_entry(match, side) for side in (change.before, change.after)]
    before, after = (describe(entry, match.names) if entry else None for entry in entries)
    owner = match.names.get(change.actor)
    who = note("by_owner", name=owner) if owner else note(f"by_{change.actor}")
    return LogLine(change, explain(who), headline(match, change), before, after)


def headline(match: StoredMatch, change: Change) -> str:
    before, after = change.before.get("name"), change.after.get("name")
    if before and after:
        notes = [note("log_rename", old=before[player], new=after[player]) for player in before]
    elif change.kind == "table":
        notes = list(_table_notes(change)) or [note("log_table")]
    else:
        word, player = match.play.game.round_word, change.after.get("player")
        detail = "_hand" if player else "_round" if change.number else ""
        code = f"log_undo{detail}" if change.kind == "undo" else f"log_{change.kind}"
        notes = [note(code, word=word, number=change.number, player=player)]
    return "; ".join(explain(each, match.names) for each in notes)


def _table_notes(change: Change) -> Iterator[Note]:
    before, after = change.before.get("table", {}), change.after.get("table", {})
    if "lineup" in after:
        joined = [player for player in after["lineup"] if player not in before["lineup"]]
        left = [player for player in before["lineup"] if player not in after["lineup"]]
        if joined:
            yield note("log_joined", players=joined)
        if left:
            yield note("log_left", players=left)
        if not (joined or left):
            yield note("log_reseated")
    for role in ("dealer", "starter"):
        if after.get(role):
            yield note(f"log_{role}", player=after[role])
    for part in ("starts", "rules"):
        if part in after:
            yield note(f"log_{part}")
    if "ended" in after:
        yield note("log_ended" if after["ended"] else "log_reopened")
