"""Adding what is new in a file to a group: all of it, or nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorekeeper.core.commands import (
    AddMatch,
    AddSession,
    Command,
    Effect,
    RewriteMatch,
    SaveGroup,
    SaveMatch,
    Stamp,
    derived_id,
)
from scorekeeper.core.copies.merging import Outcome
from scorekeeper.core.group.archive import Archive, Incoming, IncomingMatch, IncomingSession
from scorekeeper.core.group.identity import admit
from scorekeeper.core.group.merges import named_in
from scorekeeper.core.group.new_matches import new_match
from scorekeeper.core.group.seasons import with_seasons
from scorekeeper.core.match.undo import whole_side
from scorekeeper.core.names import name_key
from scorekeeper.core.people import retired
from scorekeeper.core.records import (
    Change,
    Group,
    ImportRecord,
    Kind,
    Logged,
    Origin,
    Person,
    Session,
    Side,
    living,
    next_number,
    only_in,
)
from scorekeeper.imports.plan.twins import (
    FileMatch,
    Likeness,
    Twin,
    combination,
    combination_saved,
    recognise,
    updated,
)
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.verdict import Ambiguous, Conflict, Impossible

DIFFERENCES = ("keep", "replace", "add", "combine")
IMPORTS_REMEMBERED = 20


class PlannedMatch(NamedTuple):
    """What becomes of one of a file's matches."""

    session: IncomingSession
    match: IncomingMatch
    twin: Twin | None
    action: str | None
    """One of `DIFFERENCES`, or None while that has not been chosen."""


@dataclass(frozen=True)
class Plan:
    group: Group
    """The group, with the people whom the file adds."""
    matches: list[PlannedMatch]
    combinations: dict[str, Outcome]
    """What `combine` would make of each match that differs, by the id of the group's match."""
    known_people: tuple[Person, ...]

    def having(self, action: str | None) -> list[PlannedMatch]:
        return [planned for planned in self.matches if planned.action == action]

    @property
    def differing(self) -> list[PlannedMatch]:
        return [
            each for each in self.matches if each.twin and each.twin.likeness is Likeness.DIFFERS
        ]


@dataclass(frozen=True)
class Import:
    seed: str
    incoming: Incoming
    differences: str | None = None
    loaded: dict[str, Logged] = field(default_factory=dict, compare=False, repr=False)
    """Matches read while planning, by their marks, so that the write need not read them again."""

    def plan(self, state: Archive) -> Plan:
        if self.differences not in (None, *DIFFERENCES):
            name = "differences"
            raise Impossible("bad_choice", field=name, name=name, choices=DIFFERENCES)
        before = state.group or Group(
            derived_id(self.seed, "group"), self.incoming.name, league_by=self.incoming.league_by
        )
        group = with_seasons(before, self.incoming.seasons)
        group, ids = admit(group, self.incoming.people, by_name_first=True)
        sources: list[FileMatch] = [
            (session, match)
            for session in self.incoming.sessions(ids)
            for match in session.matches
            if match.deleted_at is None or state.group is None
        ]
        twins = recognise(state, sources)
        if self.incoming.is_handed_over:  # a link knows too little to replace a match
            for position, twin in twins.items():
                if twin.likeness is Likeness.NEWER:
                    twins[position] = Twin(Likeness.DIFFERS, twin.own)
        combinations = {
            twin.own.id: combination(state.load(twin.own.id), sources[position][1])
            for position, twin in twins.items()
            if twin.likeness is Likeness.DIFFERS and self.differences in (None, "combine")
        }
        matches = [
            PlannedMatch(
                *source, twins.get(position), self._action(twins.get(position), combinations)
            )
            for position, source in enumerate(sources)
        ]
        _check_not_joined(state, matches)
        group = _without_strangers(group, before, matches) if twins else group
        return Plan(group, matches, combinations, before.people)

    def _action(self, twin: Twin | None, combinations: dict[str, Outcome]) -> str | None:
        if twin is None:
            return "add"
        if twin.likeness is not Likeness.DIFFERS:
            return "keep" if twin.likeness is Likeness.SAME else "replace"
        if self.differences is None and _is_same_match(combinations[twin.own.id]):
            return None if combinations[twin.own.id].rows else "combine"
        return self.differences

    def __call__(self, command: Command) -> list[Effect]:
        state, stamp = Archive(command.source, command.group_if_any, self.loaded), command.stamp
        plan = self.plan(state)
        if undecided := plan.having(None):
            raise Ambiguous("import_differs", field="differences", count=len(undecided))
        added, replaced = plan.having("add"), plan.having("replace")
        joined = list(_combined(state, plan, stamp))
        if plan.matches and not (added or replaced or joined):
            raise Conflict("import_all_known")
        twins = [planned.twin.own for planned in replaced if planned.twin]
        changed_sessions = {own.session for own in twins}
        changed_sessions |= {each.match.session.number for each in joined}
        old_seasons = state.group.seasons if state.group else ()
        record = ImportRecord(
            stamp.id,
            stamp.now,
            sum(each.match.deleted_at is None for each in added) + len(replaced) + len(joined),
            tuple(sorted(changed_sessions)),
            tuple(each.name for each in plan.group.seasons if each not in old_seasons),
        )
        group = replace(plan.group, imports=(*plan.group.imports, record)[-IMPORTS_REMEMBERED:])
        group = retired(group, _returning(state, added, self.incoming.people), False)
        effects: list[Effect] = [SaveGroup(group), *self._added(state, plan, group, stamp)]
        for planned, own in zip(replaced, twins, strict=True):
            stored = state.load(own.id)
            play = updated(stored[0].play, planned.match)
            effects.append(rewritten(stored, play, group, stamp))
        return effects + [replace(each, match=replace(each.match, group=group)) for each in joined]

    def _added(self, state: Archive, plan: Plan, group: Group, stamp: Stamp) -> Iterator[Effect]:
        sessions = _known_sessions(state, plan)
        now, number = stamp.now, next_number(state.sessions) - 1
        taken = {identity for own in living(state.matches) for identity in own.identities}
        opening = Change(stamp.id, 1, now, "import", Kind.IMPORT)
        for position, (source, each, _, _) in enumerate(plan.having("add")):
            if id(source) not in sessions:
                number += 1
                watch_id = derived_id(self.seed, "session", position)
                started_at = source.started_at or now
                sessions[id(source)] = Session(
                    number, watch_id, started_at, source.origin, source.offset
                )
                yield AddSession(group.id, sessions[id(source)])
            session = sessions[id(source)]
            started_at = each.started_at or session.started_at
            seed, play = derived_id(self.seed, position), each.play
            if not taken.isdisjoint(play.table.lineage.identities):  # it is called another match
                lineage = replace(play.table.lineage, identities=())
                play = replace(play, table=replace(play.table, lineage=lineage))
            taken.update(play.table.lineage.identities if each.deleted_at is None else ())
            match = replace(
                new_match(seed, group, session, play, started_at, now),
                version=each.version,
                deleted_at=each.deleted_at,
                played_at=each.played_at or session.started_at,
                imported_by=stamp.id,
            )
            yield AddMatch(match, each.log or [opening])


def _check_not_joined(state: Archive, matches: Sequence[PlannedMatch]) -> None:
    """The rounds of a match that the file has joined to another would be here twice."""
    apart = {own.identities[0]: own for own in living(state.matches)}
    for _, match, twin, action in matches:
        parts = (apart[each] for each in match.play.table.lineage.identities if each in apart)
        if twin and action != "keep" and any(each is not twin.own for each in parts):
            raise Conflict("import_joined")


def _is_same_match(outcome: Outcome) -> bool:
    """Whether the file's is known to be the group's, and does not merely look like it."""
    in_file = outcome.matches[0].pair.arriving
    return in_file is not None and not in_file.forgotten


def _returning(state: Archive, added: Sequence[PlannedMatch], people: Sequence[Person]) -> set[str]:
    """The players whom the import brings back.

    They were left only in deleted matches, and the file does not call them retired.
    """
    staying_away = {name_key(person.name) for person in people if person.retired}
    known = state.group.people if state.group else ()
    free = {person.id for person in known if name_key(person.name) not in staying_away}
    playing = {player for each in added for player in each.match.play.scores}
    return only_in(free & playing, state.matches)


def _combined(state: Archive, plan: Plan, stamp: Stamp) -> Iterator[SaveMatch]:
    for match_id in dict.fromkeys(each.twin.own.id for each in plan.having("combine") if each.twin):
        yield from combination_saved(state.load(match_id)[0], plan.combinations[match_id], stamp)


def _without_strangers(group: Group, before: Group, matches: list[PlannedMatch]) -> Group:
    """A name that has been changed since an older file was made does not come back."""
    if group.people == before.people:
        return group
    needed = set(before.names)
    for _, match, _, action in matches:
        if action != "keep":
            needed |= named_in(match.play, match.log)
    return replace(group, people=tuple(each for each in group.people if each.id in needed))


def _known_sessions(state: Archive, plan: Plan) -> dict[int, Session]:
    """The file's sessions that the group already has: each one's `id()`, to the group's session."""
    by_number = {session.number: session for session in state.sessions}
    by_start = {(each.origin, each.started_at): each for each in state.sessions}
    found = {}
    for source, _, twin, action in plan.matches:
        same = by_start.get((source.origin, source.started_at or 0))
        if twin and action != "add" and by_number[twin.own.session].origin is source.origin:
            found[id(source)] = by_number[twin.own.session]
        elif same and source.origin is not Origin.DATED:
            found.setdefault(id(source), same)
    return found


def rewritten(stored: Logged, play: SomeMatch, group: Group, stamp: Stamp) -> RewriteMatch:
    (old, log), now = stored, stamp.now
    before = whole_side(old.play)
    match = replace(old, play=play, group=group, version=old.version + 1, changed_at=now)
    remembered = {each.id for each in group.imports}
    remembered |= {each.taken_back.id for each in group.imports if each.taken_back}
    lines = [*log, Change(stamp.id, match.version, now, "import", Kind.IMPORT, before=before)]
    for index, line in enumerate(lines):
        if line.kind is Kind.IMPORT and line.id not in remembered:  # too old to take back
            lines[index] = replace(line, before=Side())
    return RewriteMatch(match, lines, changes_entries=True)
