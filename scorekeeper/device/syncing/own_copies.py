"""What the phone shows while some of its commands cannot go in: its own copy of those matches."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.core.commands import decide
from scorekeeper.core.comparison.own_copy import before_deal, on_own_copy
from scorekeeper.core.match.edits import MatchIntent
from scorekeeper.core.records import Logged
from scorekeeper.core.source import Subject, found
from scorekeeper.device.storage.memory import Contents, MemoryTransaction, Whole
from scorekeeper.device.syncing.bases import Bases, Place
from scorekeeper.engine.verdict import Problem
from scorekeeper.sync.arrival import LaterNames, arrived, later_names
from scorekeeper.sync.sent_commands import Sent


@dataclass
class OwnCopies:
    contents: Contents
    bases: dict[str, Logged] = field(default_factory=dict)
    """Each match of the phone's own, as it was before the phone's commands."""
    failed: list[tuple[Sent, Problem]] = field(default_factory=list)
    """Commands that do not fit even the phone's own copy."""


def own_copies(
    confirmed: Contents,
    bases: Bases,
    apart: Collection[Place],
    commands: Sequence[Sent],
    now: int,
) -> OwnCopies:
    """Puts each match that is `apart` back to its base, and plays the commands over everything."""
    own = OwnCopies(confirmed.copy())
    begun = {sent.begins for sent in commands}
    for place in apart:
        _go_back(own, bases, place, is_begun_here=place[1] in begun)
    _cut_loose_ends(own.contents)
    later = later_names(commands)
    for sent in commands:
        try:
            own.contents = _carried_out(own, sent, later, now, place_anew=False)
        except Problem:
            try:
                _go_further_back(own, sent)
                own.contents = _carried_out(own, sent, later, now, place_anew=True)
            except Problem as problem:
                own.failed.append((sent, problem))
    return own


def _go_back(own: OwnCopies, bases: Bases, place: Place, is_begun_here: bool) -> None:
    (group_id, match_id), contents = place, own.contents
    if is_begun_here:
        contents.matches.pop(match_id, None)
        return
    read = bases.read(place, contents.groups[group_id]) if group_id in contents.groups else None
    if read is None:
        return
    contents.groups[group_id], (match, log) = read
    sessions = contents.sessions[group_id]
    session = next((each for each in sessions if each.watch_id == match.session.watch_id), None)
    if session is None:
        number = max((each.number for each in sessions), default=0) + 1
        session = match.session._replace(number=number)
        contents.sessions[group_id] = (*sessions, session)
    match = replace(match, id=match_id, session=session)
    own.bases[match_id], contents.matches[match_id] = (match, log), Whole(match, log)


def _cut_loose_ends(contents: Contents) -> None:
    """A match does not lead on to one that has been taken out."""
    for match_id, kept in contents.matches.items():
        if kept.summary.successor and kept.summary.successor not in contents.matches:
            contents.matches[match_id] = Whole(replace(kept.match, successor=None), kept.log)


def _go_further_back(own: OwnCopies, sent: Sent) -> None:
    """A phone of the last release may have replaced its base with the server's later copy."""
    deal, kept = sent.intent.get("deal"), own.contents.matches.get(sent.match or "")
    base = own.bases.get(sent.match or "")
    if not (kept and base and isinstance(deal, dict)):
        return
    if deal["serial"] <= base[0].play.table.last_serial == kept.match.play.table.last_serial:
        own.bases[base[0].id] = before_deal(base, deal["serial"])
        match, log = before_deal((kept.match, kept.log), deal["serial"])
        own.contents.matches[match.id] = Whole(match, log)


def _carried_out(
    own: OwnCopies, sent: Sent, later: LaterNames, now: int, place_anew: bool
) -> Contents:
    transaction = MemoryTransaction(own.contents.copy(), now)
    match = transaction.match(sent.match) if sent.match else None
    if sent.begins in own.contents.matches or (match and transaction.has_seen(match, sent.id, "")):
        return own.contents
    subject = Subject(found(transaction.group, sent.group), match)
    subject, command = arrived(transaction, sent, subject, later, sent.at)
    if place_anew and match and isinstance(command.intent, MatchIntent):
        command = replace(command, intent=on_own_copy(command.intent, match.play))
    transaction.save(decide(transaction, subject, command))
    return transaction.contents
