"""Adding what is new in a file to a group: all of it, or nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple, Self

from scorekeeper.core.commands import (
    AddMatch,
    AddSession,
    Effect,
    Intent,
    RewriteMatch,
    SaveGroup,
    SaveMatch,
    Stamp,
    derived_id,
)
from scorekeeper.core.comparison.compare import Comparison
from scorekeeper.core.comparison.rows import Choices
from scorekeeper.core.comparison.settling import Settle
from scorekeeper.core.group.archive import (
    Archive,
    Incoming,
    IncomingMatch,
    IncomingSession,
    load_archive,
)
from scorekeeper.core.group.identity import identify
from scorekeeper.core.group.merges import change_with_ids, play_with_ids
from scorekeeper.core.group.new_matches import new_match
from scorekeeper.core.group.people import enrol, person_in, retired, with_person
from scorekeeper.core.group.seasons import with_seasons
from scorekeeper.core.match.edits import MatchState
from scorekeeper.core.names import name_key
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
)
from scorekeeper.core.source import Source, Subject
from scorekeeper.engine.match import SomeMatch
from scorekeeper.engine.verdict import Ambiguous, Conflict, Impossible
from scorekeeper.imports.plan.combination import combination
from scorekeeper.imports.plan.twins import FileMatch, Likeness, Twin, recognise
from scorekeeper.imports.plan.updates import updated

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
    combinations: dict[str, Comparison]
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
class Import(Intent[Archive]):
    seed: str
    incoming: Incoming
    differences: str | None = None
    loaded: dict[str, Logged] = field(default_factory=dict, compare=False, repr=False)
    """Matches read while planning, by their marks, so that the write need not read them again."""
    choices: Choices = field(default_factory=dict)
    """What somebody has chosen in the rows of a match that is combined."""

    def load(self, source: Source, subject: Subject, at: int) -> Archive:
        return load_archive(source, subject.group, self.loaded)

    def with_names(self, name_now: Callable[[str], str]) -> Self:
        people = [each._replace(name=name_now(each.name)) for each in self.incoming.people]
        return replace(self, incoming=replace(self.incoming, people=people))

    def plan(self, state: Archive) -> Plan:
        if self.differences not in (None, *DIFFERENCES):
            name = "differences"
            raise Impossible("bad_choice", field=name, name=name, choices=DIFFERENCES)
        before = state.group or Group(derived_id(self.seed, "group"), self.incoming.name)
        people = self.incoming.people
        if self.incoming.is_handed_over:
            people = _as_the_group_calls_them(before, people)
        group, ids = enrol_people(with_seasons(before, self.incoming.seasons), people)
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
            twin.own.id: combination(state.load(twin.own.id), sources[position][1], self.choices)
            for position, twin in twins.items()
            if twin.likeness is Likeness.DIFFERS and self.differences in (None, "combine")
        }
        matches = [
            PlannedMatch(
                *source, twins.get(position), self._action(twins.get(position), combinations)
            )
            for position, source in enumerate(sources)
        ]
        group = _without_strangers(group, before, matches) if twins else group
        return Plan(group, matches, combinations, before.people)

    def _action(self, twin: Twin | None, combinations: dict[str, Comparison]) -> str | None:
        if twin is None:
            return "add"
        if twin.likeness is not Likeness.DIFFERS:
            return "keep" if twin.likeness is Likeness.SAME else "replace"
        if self.differences is None and self.incoming.is_handed_over:
            return None if combinations[twin.own.id].questions else "combine"
        return self.differences

    def decide(self, state: Archive, stamp: Stamp, now: int) -> list[Effect]:
        plan = self.plan(state)
        if undecided := plan.having(None):
            raise Ambiguous("import_differs", field="differences", count=len(undecided))
        added, replaced = plan.having("add"), plan.having("replace")
        combined = list(_combined(state, plan, stamp, now))
        if plan.matches and not (added or replaced or combined):
            raise Conflict("import_all_known")
        twins = [planned.twin.own for planned in replaced if planned.twin]
        changed_sessions = {own.session for own in twins}
        changed_sessions |= {each.match.session.number for each in combined}
        old_seasons = state.group.seasons if state.group else ()
        record = ImportRecord(
            stamp.id,
            now,
            sum(each.match.deleted_at is None for each in added) + len(replaced) + len(combined),
            tuple(sorted(changed_sessions)),
            tuple(each.name for each in plan.group.seasons if each not in old_seasons),
        )
        group = replace(plan.group, imports=(*plan.group.imports, record)[-IMPORTS_REMEMBERED:])
        group = retired(group, _returning(state, added, self.incoming.people), False)
        effects: list[Effect] = [SaveGroup(group), *self._added(state, plan, group, stamp, now)]
        for planned, own in zip(replaced, twins, strict=True):
            stored = state.load(own.id)
            play = updated(stored[0].play, planned.match)
            effects.append(rewritten(stored, play, group, stamp.id, now))
        return effects + [
            replace(each, match=replace(each.match, group=group)) for each in combined
        ]

    def _added(
        self, state: Archive, plan: Plan, group: Group, stamp: Stamp, now: int
    ) -> Iterator[Effect]:
        sessions = _known_sessions(state, plan)
        number = max((session.number for session in state.sessions), default=0)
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
            seed = derived_id(self.seed, position)
            match = replace(
                new_match(seed, group, session, each.play, started_at, now),
                version=each.version,
                deleted_at=each.deleted_at,
                played_at=each.played_at or session.started_at,
                imported_by=stamp.id,
            )
            yield AddMatch(match, each.log or [opening])


def _as_the_group_calls_them(group: Group, people: Sequence[Person]) -> list[Person]:
    """Either phone may have renamed someone since the match was first handed over."""
    found = identify(group, {person.id: person.every_name for person in people}, confirmed=0)
    return [
        each._replace(name=group.names.get(found.get(each.id, ""), each.name)) for each in people
    ]


def _returning(state: Archive, added: Sequence[PlannedMatch], people: Sequence[Person]) -> set[str]:
    """The players whom the import brings back.

    They were left only in deleted matches, and the file does not call them retired.
    """
    staying_away = {name_key(person.name) for person in people if person.retired}
    known = state.group.people if state.group else ()
    free = {person.id for person in known if name_key(person.name) not in staying_away}
    playing = {player for each in added for player in each.match.play.scores}
    present = (each.scores for each in state.matches if each.deleted_at is None)
    return (free & playing).difference(*present)


def _combined(state: Archive, plan: Plan, stamp: Stamp, now: int) -> Iterator[SaveMatch]:
    """A combined match is saved as a `Settle`, so the match's own Undo takes the change back."""
    for match_id in dict.fromkeys(each.twin.own.id for each in plan.having("combine") if each.twin):
        (match, log), (result,) = state.load(match_id), plan.combinations[match_id].results
        settle, own = Settle.of(result, match.play, log[-1].id), MatchState(match, log[::-1])
        effects = settle.decide(own, replace(stamp, actor="import", if_version=None), now)
        yield from (each for each in effects if isinstance(each, SaveMatch))


def enrol_people(before: Group, people: Sequence[Person]) -> tuple[Group, dict[str, str]]:
    """Matches another group's people by name. Also gives the id here for each id there."""
    group, lineup = enrol(before, [person.name for person in people])
    for person, player in zip(people, lineup, strict=True):
        if person.retired and player not in before.names:
            group = with_person(group, person_in(group, player)._replace(retired=True))
    return group, {person.id: player for person, player in zip(people, lineup, strict=True)}


def _without_strangers(group: Group, before: Group, matches: list[PlannedMatch]) -> Group:
    """A name that has been changed since an older file was made does not come back."""
    if group.people == before.people:
        return group
    needed = set(before.names)

    def noting(player: str) -> str:
        needed.add(player)
        return player

    for _, match, _, action in matches:
        if action != "keep":
            play_with_ids(match.play, noting)
            for line in match.log:
                change_with_ids(match.play.game, line, noting)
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


def rewritten(
    stored: Logged, play: SomeMatch, group: Group, line_id: str, now: int
) -> RewriteMatch:
    old, log = stored
    table = {each.name: getattr(old.play.table, each.name) for each in fields(old.play.table)}
    before = Side(table, rounds=old.play.rounds)
    match = replace(old, play=play, group=group, version=old.version + 1, changed_at=now)
    remembered = {each.id for each in group.imports}
    remembered |= {each.taken_back.id for each in group.imports if each.taken_back}
    lines = [*log, Change(line_id, match.version, now, "import", Kind.IMPORT, before=before)]
    for index, line in enumerate(lines):
        if line.kind is Kind.IMPORT and line.id not in remembered:  # too old to take back
            lines[index] = replace(line, before=Side())
    return RewriteMatch(match, lines)
