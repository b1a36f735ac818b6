"""Saves what two copies were merged into."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import takewhile
from operator import attrgetter

from scorekeeper.core.commands import (
    AddMatch,
    AddSession,
    CatchUp,
    Command,
    Effect,
    SaveGroup,
    SetDeleted,
    SetSuccessor,
    Source,
    derived_id,
    found,
)
from scorekeeper.core.copies.building import Merged
from scorekeeper.core.copies.copy import Copy, Pair
from scorekeeper.core.copies.merging import Meeting
from scorekeeper.core.copies.parts import hand_parts
from scorekeeper.core.copies.settings import Settings
from scorekeeper.core.group.new_matches import new_match, open_session
from scorekeeper.core.match.edits import Edit, saved
from scorekeeper.core.records import (
    Change,
    Group,
    Kind,
    Origin,
    Placement,
    Session,
    StoredMatch,
    known_day,
    next_number,
)
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.table import SomeRound


def settle(
    command: Command, group: Group, meetings: Sequence[Meeting], knew_of: Collection[str]
) -> list[Effect]:
    """A copy that only lagged gets the lines of the log that it lacked. Any other gets one line.

    `knew_of` has the links of the sender's sessions. It began any other session on purpose.
    """
    saving = _Saving(command, group, meetings, knew_of)
    for meeting in meetings:
        saving.save(meeting)
    return [SaveGroup(group), *saving.effects, *saving.successors()]


def ids_after(source: Source, meetings: Sequence[Meeting]) -> dict[str, str]:
    """Where each arriving match will be found."""
    return {
        pair.arriving.match.id: _with_free_links(source, merged.pair).id
        for meeting in meetings
        for merged in meeting.outcome.matches
        for pair in (merged.pair, *merged.absorbed)
        if pair.arriving
    }


def _with_free_links(source: Source, pair: Pair) -> StoredMatch:
    """Two phones that are apart give a rematch the same links, though it may be two matches."""
    match = pair.match
    if pair.own or not (source.is_taken(match.id) or source.is_taken(match.watch_id)):
        return match
    seed = derived_id(match.id, match.group.id, *match.lineage.identities)
    while source.is_taken(derived_id(seed, "match")):
        seed = derived_id(seed, "again")
    fresh = new_match(seed, match.group, match.session, match.play, 0, 0)
    return replace(match, id=fresh.id, watch_id=fresh.watch_id, reference=fresh.reference)


class _Saving:
    def __init__(
        self, command: Command, group: Group, meetings: Sequence[Meeting], knew_of: Collection[str]
    ) -> None:
        source = self._source = command.source
        self._stamp, self._group, self._knew_of = command.stamp, group, knew_of
        self._ids = ids_after(source, meetings)
        self._sessions = found(source.sessions, group.id) or []
        self._session_of = {each.watch_id: each for each in self._sessions}
        """The session here, by the link of a session of either side."""
        self._led_on: dict[str, tuple[str | None, str | None]] = {}
        """Each match's successor as it is stored, and as it will be."""
        merged = [each for meeting in meetings for each in meeting.outcome.matches]
        self._there = {_with_free_links(source, m.pair).id: not m.is_deleted for m in merged}
        self._there |= {match.id: False for each in merged for match in _absorbed(each)}
        self.effects: list[Effect] = []

    def save(self, meeting: Meeting) -> None:
        matches, is_plain = meeting.outcome.matches, not meeting.outcome.rows
        ids = [_with_free_links(self._source, each.pair).id for each in matches]
        for place, merged in enumerate(matches):
            later = (each for each in ids[place + 1 :] if self._there[each])
            successor = self._successor(merged.pair, next(later, None))
            own = merged.pair.own
            is_plain_alone = is_plain and not merged.absorbed
            is_as_it_was = is_plain_alone and merged.has_entries_of(merged.pair.copies[-1])
            others = [copy for each in (merged.pair, *merged.absorbed) for copy in each.copies]
            if (
                own
                and is_plain
                and all(own is c or own.has_seen_all(c) for c in others)
                and not _absorbed(merged)
                and merged.has_entries_of(own)
            ):
                self._led_on.setdefault(own.match.id, (own.match.successor, successor))
                continue
            old = self._source.match(own.match.id) if own else self._added(merged.pair, successor)
            self._led_on[old.id] = old.successor if own else None, successor
            if own or not is_as_it_was:
                self._change(old, merged, successor, is_plain_alone)
            for gone in _absorbed(merged):
                self._led_on[gone.id] = gone.successor, None
                self.effects.append(SetDeleted(gone.id, self._source.now))

    def _successor(self, pair: Pair, next_in_run: str | None) -> str | None:
        later = Settings.later("successor", pair.copies[0], pair.copies[-1])
        copy = later or max(pair.copies, key=lambda each: each.match.successor is not None)
        wanted = copy.match.successor
        if wanted and copy is pair.arriving:
            wanted = self._ids.get(wanted, wanted)
        for match_id in filter(None, (next_in_run, wanted)):
            known = None if match_id in self._there else found(self._source.match, match_id)
            is_known = known and known.group.id == self._group.id and known.deleted_at is None
            if self._there.get(match_id) or is_known:
                return match_id
        return None

    def successors(self) -> list[Effect]:
        """These come last, since a match may lead to one that is added after it."""
        effects: list[Effect] = []
        for match_id, (old, new) in reversed(list(self._led_on.items())):
            if self._leads_back(match_id):  # the two copies had these matches in another order
                self._led_on[match_id] = old, None
            if not old == new == self._led_on[match_id][1]:
                effects.append(SetSuccessor(match_id, self._led_on[match_id][1]))
        return effects

    def _leads_back(self, start: str) -> bool:
        passed, current = {start}, self._led_on[start][1]
        while current and current not in passed:
            passed.add(current)
            led_on = self._led_on.get(current)
            current = led_on[1] if led_on else self._source.match(current).successor
        return current is not None

    def _added(self, pair: Pair, successor: str | None) -> StoredMatch:
        match, stamp = _with_free_links(self._source, pair), self._stamp
        log = pair.copies[0].log or [Change(stamp.id, 1, stamp.at, stamp.actor, Kind.IMPORT)]
        match = replace(
            match,
            group=self._group,
            session=self._session_for(match),
            version=max(match.version, log[-1].version),
            changed_at=self._source.now,
            successor=successor,
        )
        self.effects.append(AddMatch(match, log))
        return match

    def _session_for(self, match: StoredMatch) -> Session:
        theirs = match.session
        if theirs.watch_id not in self._session_of:
            self._session_of[theirs.watch_id] = self._same_evening(match) or self._new_session(
                theirs
            )
        return self._session_of[theirs.watch_id]

    def _day_of(self, match: StoredMatch) -> Session:
        """The session for a match that the other copy has given another day."""
        day = known_day(match.session)
        that_day = [each for each in self._sessions if known_day(each) == day]
        return that_day[-1] if that_day else self._session_for(match)

    def _same_evening(self, match: StoredMatch) -> Session | None:
        if match.session.origin is not Origin.PLAYED:
            return None
        session, _ = open_session(self._source, self._group, match.started_at)
        return session if session and session.watch_id not in self._knew_of else None

    def _new_session(self, theirs: Session) -> Session:
        watch_id = theirs.watch_id
        if self._source.is_taken(watch_id):
            watch_id = derived_id(watch_id, self._stamp.id)
        number = next_number(self._sessions)
        self._sessions.append(theirs._replace(number=number, watch_id=watch_id))
        self.effects.append(AddSession(self._group.id, self._sessions[-1]))
        return self._sessions[-1]

    def _change(
        self, old: StoredMatch, merged: Merged, successor: str | None, is_plain: bool
    ) -> None:
        own, arriving = merged.pair.copies[0], merged.pair.copies[-1]
        is_moved = Settings.later("day", own, arriving) is arriving and own is not arriving
        deleted_at = None
        if merged.is_deleted:
            deleted_at = old.deleted_at or arriving.match.deleted_at or self._source.now
        new = replace(
            old,
            group=self._group,
            session=self._day_of(arriving.match) if is_moved else old.session,
            started_at=merged.started_at,
            played_at=max(old.played_at, arriving.match.played_at) if is_plain else old.played_at,
            changed_at=self._source.now,
            successor=successor,
            deleted_at=deleted_at,
        )
        log = self._source.log(old)[::-1] if merged.pair.own else list(arriving.log)
        ahead = merged.as_in(arriving) if is_plain else None
        if ahead and (lines := _lines_lacking(old, log, own, arriving)) is not None:
            self.effects.append(_caught_up(old, replace(new, play=ahead), lines))
        else:
            self.effects.append(self._one_line(old, new, merged, log, is_plain))
        if new.deleted_at != old.deleted_at:
            self.effects.append(SetDeleted(old.id, new.deleted_at))

    def _one_line(
        self,
        old: StoredMatch,
        new: StoredMatch,
        merged: Merged,
        log: Sequence[Change],
        is_plain: bool,
    ) -> Effect:
        known = {line.id for line in log}
        theirs = [line for line in merged.pair.copies[-1].log if line.id not in known]
        edit = settled(old.play, merged, theirs)
        stamp = self._stamp
        if is_plain and theirs:  # so that the sender's Undo still finds its change
            stamp = replace(stamp, id=theirs[-1].id, actor=theirs[-1].actor, at=theirs[-1].at)
            edit = _as_one_change(old.play, edit, theirs[-1])
        is_same = (old.play.table, old.play.rounds) == (edit.play.table, edit.play.rounds)
        has_nothing_to_say = is_same and not (edit.left_out or edit.set_aside)
        if is_plain and has_nothing_to_say:
            return _caught_up(old, replace(new, play=edit.play), ())
        moves_to = None if new.session == old.session else Placement.of(new.session)
        before = replace(new, session=old.session, play=old.play)
        return saved(before, new.session, replace(edit, moves_to=moves_to), stamp)


def settled(old: SomeMatch, merged: Merged, theirs: Sequence[Change] = ()) -> Edit:
    """`theirs` is the lines that only the other copy's log has. What they took off is kept."""
    present = {played.serial for played in merged.pair.copies[-1].play.rounds}
    gone = (line.before.round for line in theirs if line.before.round and not line.after.round)
    left_out = [played for played in gone if played.serial not in present]
    left_out += [played for line in theirs for played in line.after.left_out]
    set_aside = {name: value for line in theirs for name, value in line.after.set_aside.items()}
    return Edit(
        Kind.SETTLE,
        merged.play,
        _unchanged(old, merged.play) + 1,
        absorbed=tuple(each for match in _absorbed(merged) for each in match.lineage.identities),
        left_out=(*left_out, *merged.left_out),
        set_aside=set_aside | dict(merged.set_aside),
    )


def _absorbed(merged: Merged) -> list[StoredMatch]:
    return [pair.own.match for pair in merged.absorbed if pair.own]


def _unchanged(old: SomeMatch, new: SomeMatch) -> int:
    def is_same(first: SomeRound, second: SomeRound) -> bool:
        unseen = attrgetter("ids", "revisions", "entered_at")  # which `==` passes over
        return first == second and unseen(first) == unseen(second)

    return sum(takewhile(bool, map(is_same, old.rounds, new.rounds)))


def _as_one_change(old: SomeMatch, edit: Edit, last: Change) -> Edit:
    """Calls the line what it is, if it does only one thing."""
    new, number = edit.play, edit.number or 1
    if edit.left_out or edit.set_aside or last.kind is Kind.SETTLE:
        return edit
    if len(new.rounds) == number == old.next_number:
        return replace(edit, kind=Kind.ADD)
    if len(new.rounds) != len(old.rounds):
        return edit
    if number < old.next_number:
        is_alone = old.rounds[number:] == new.rounds[number:] and last.kind is Kind.CORRECT
        ids = [[each.ids for each in play.rounds] for play in (old, new)]
        return replace(edit, kind=Kind.CORRECT) if is_alone and ids[0] == ids[1] else edit
    if last.kind is Kind.HAND and hand_parts(old) != hand_parts(new):
        return replace(edit, kind=Kind.HAND, player=last.after.player)
    return replace(edit, kind=Kind.TABLE, number=None)


def _lines_lacking(
    old: StoredMatch, log: Sequence[Change], own: Copy, arriving: Copy
) -> list[Change] | None:
    """The arriving log's later lines, with this store's versions. None unless it holds this log."""
    places = {line.id: place for place, line in enumerate(arriving.log)}
    if not (arriving.has_seen_all(own) and log and log[-1].id in places):
        return None
    later = arriving.log[places[log[-1].id] + 1 :]
    if not (_lead_to(later, old.play, arriving.play) and _keeps_serials(old.play, arriving.play)):
        return None
    versions = {line.id: line.version for line in log}
    versions |= {line.id: version for version, line in enumerate(later, start=old.version + 1)}
    here = {line.version: versions.get(line.id) for line in arriving.log}
    lines = []
    for line in later:
        target = line.target
        if target and (version := here.get(target.version)):
            target = target._replace(version=version)
        elif target:
            return None
        lines.append(replace(line, version=versions[line.id], target=target))
    return lines


def _lead_to(lines: Sequence[Change], old: SomeMatch, new: SomeMatch) -> bool:
    """A line that was merged keeps its id, though it may have left other rounds in each copy."""
    if any(line.kind is Kind.IMPORT for line in lines):  # which need not say what it added
        return True
    added = sum(len(line.after.rounds) + bool(line.after.round) for line in lines)
    removed = sum(len(line.before.rounds) + bool(line.before.round) for line in lines)
    return len(old.rounds) + added - removed == len(new.rounds)


def _keeps_serials(old: SomeMatch, new: SomeMatch) -> bool:
    """Two copies that were merged apart may have one round under two serials."""
    serials = {dot: played.serial for played in old.rounds for dot in played.ids}
    kept = (serials.get(dot, each.serial) == each.serial for each in new.rounds for dot in each.ids)
    return all(kept) and new.table.last_serial >= old.table.last_serial


def _caught_up(old: StoredMatch, new: StoredMatch, lines: Sequence[Change]) -> CatchUp:
    version = lines[-1].version if lines else old.version + 1
    return CatchUp(replace(new, version=version), lines, _unchanged(old.play, new.play))
