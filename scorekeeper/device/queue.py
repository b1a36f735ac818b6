"""The commands that wait on the phone."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.config import MAX_IMPORT_BYTES
from scorekeeper.core.commands import AddMatch, Effect, RewriteMatch, SaveGroup, Stamp
from scorekeeper.core.group.new_matches import StartMatch
from scorekeeper.core.names import name_key
from scorekeeper.core.records import Group, StoredMatch
from scorekeeper.device.records import Records
from scorekeeper.engine.verdict import Conflict, Problem
from scorekeeper.errors import TooLarge
from scorekeeper.formats.export_writer import write_export
from scorekeeper.formats.replica import as_text
from scorekeeper.imports.plan.additions import Import
from scorekeeper.sync.sent_commands import (
    SENT,
    Sent,
    SomeIntent,
    read_intent,
    write_import,
    write_intent,
)

_MOST_BYTES = MAX_IMPORT_BYTES * 3 // 4
"""They all go in one request, which a server must not find too large."""


class Queue:
    def __init__(self, records: Records) -> None:
        self._records = records
        found = [SENT.read(records.get(key)) for key in records.under("command")]
        self.waiting = sorted(found, key=lambda sent: sent.order)

    def refusals(self) -> dict[str, Problem]:
        return {
            key.removeprefix("refused/"): Conflict("server_said", reason=self._records.get(key))
            for key in self._records.under("refused")
        }

    def append(self, sent: Sent) -> None:
        last = self.waiting[-1].order if self.waiting else 0
        sent = replace(sent, order=last + 1)
        text = as_text(SENT.write(sent))
        is_large = sent.intent["do"] == "import"
        if is_large and len(text) + self._size() > _MOST_BYTES:
            raise TooLarge.past(_MOST_BYTES)
        self._records.put_text(f"command/{sent.id}", text)
        self.waiting.append(sent)

    def remove(self, sent: Sent) -> None:
        self._records.drop(f"command/{sent.id}", f"refused/{sent.id}")
        self.waiting = [each for each in self.waiting if each.id != sent.id]

    def move_to_the_back(self, sent: Sent) -> None:
        self.remove(sent)
        self.append(sent)

    def _size(self) -> int:
        return sum(len(self._records.text(key)) for key in self._records.under("command"))


def as_sent(
    stamp: Stamp,
    intent: SomeIntent,
    subject: StoredMatch | Group | None,
    effects: Sequence[Effect],
    confirmed: dict[str, Group],
) -> Sent:
    """`confirmed` is the groups as the server last gave them."""
    match = subject if isinstance(subject, StoredMatch) else None
    before = subject.group if isinstance(subject, StoredMatch) else subject
    saved = [effect.group for effect in effects if isinstance(effect, SaveGroup)]
    group = saved[-1] if saved else before
    assert group  # a command with no subject starts one
    game, named = match.play.game if match else None, {stamp.actor}
    known = confirmed[group.id].names if group.id in confirmed else {}
    if isinstance(intent, StartMatch):
        ids = {name_key(name): p for p, name in group.names.items() if p in known}
        intent = replace(intent, known=tuple(ids.get(name_key(name)) for name in intent.players))
    if isinstance(intent, Import):
        data = write_import(intent, _imported(group, effects))
    else:
        data = write_intent(intent, game)
        read_intent(data, game, lambda player: _noting(named, player))
    names = {**group.names, **(before.names if before else {})}
    people = {p: name for p, name in names.items() if p in named and p not in known}
    return Sent(
        stamp.id,
        1,
        stamp.actor,
        stamp.at,
        group.id,
        match.id if match else None,
        data,
        people,
        offset=stamp.offset,
    )


def _noting(named: set[str], player: str) -> str:
    named.add(player)
    return player


def _imported(group: Group, effects: Sequence[Effect]) -> bytes:
    matches = [
        (each.match, each.log) for each in effects if isinstance(each, AddMatch | RewriteMatch)
    ]
    sessions = dict.fromkeys(match.session for match, _ in matches)
    return write_export(group, list(sessions), matches)
