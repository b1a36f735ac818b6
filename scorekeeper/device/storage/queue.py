"""The commands that wait on the phone."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from scorekeeper.config import MAX_IMPORT_BYTES
from scorekeeper.core.commands import AddMatch, Effect, RewriteMatch, SaveGroup, SaveMatch, Stamp
from scorekeeper.core.group.identity import number_of
from scorekeeper.core.records import Group
from scorekeeper.core.source import Source, Subject
from scorekeeper.device.storage.records import Records
from scorekeeper.errors import TooLarge
from scorekeeper.formats.export_writer import write_export
from scorekeeper.formats.replica import as_text
from scorekeeper.imports.plan.additions import Import
from scorekeeper.services.writing import SomeIntent
from scorekeeper.sync.intent_codecs import read_intent, write_import, write_intent
from scorekeeper.sync.sent_commands import SENT, Sent, strand_for, with_strands

_MOST_BYTES = MAX_IMPORT_BYTES * 3 // 4
"""One command must fit in a request that a server will take."""


class Queue:
    def __init__(self, records: Records) -> None:
        self._records = records
        stored = [SENT.read(records.get(key)) for key in records.under("command")]
        stored.sort(key=lambda sent: sent.order)
        self.commands = with_strands(stored)
        """Those that have gone in stay until the rest of their strand has, or is compared."""
        self.upgraded = [sent for sent in self.commands if sent.version == 1]
        for sent in self.upgraded:
            self.put(sent)

    @property
    def waiting(self) -> list[Sent]:
        return [sent for sent in self.commands if not self.is_done(sent)]

    def is_done(self, sent: Sent) -> bool:
        return f"done/{sent.id}" in self._records

    def refusals(self) -> dict[str, str]:
        """The server's reason for each strand that it refused."""
        marked = ((sent, f"refused/{sent.id}") for sent in self.commands)
        return {sent.strand: self._records.get(key) for sent, key in marked if key in self._records}

    def try_again(self, strand: str) -> None:
        self._records.drop(*(f"refused/{sent.id}" for sent in self.strand(strand)))

    def hold(self, strands: Collection[str]) -> None:
        """Tells the worker which strands not to send. It stops at a strand's first mark."""
        firsts = {sent.strand: sent for sent in reversed(self.waiting) if sent.strand in strands}
        keys = {f"held/{sent.id}" for sent in firsts.values()}
        self._records.drop(*(key for key in self._records.under("held") if key not in keys))
        for key in keys:
            self._records.put(key, True)

    def strand(self, name: str) -> list[Sent]:
        return [sent for sent in self.commands if sent.strand == name]

    def placed(self, sent: Sent) -> Sent:
        """The command as it would stand at the back of the queue. Raises `TooLarge`."""
        if sent.kind == "import" and len(as_text(sent.intent)) > _MOST_BYTES:
            raise TooLarge.past(_MOST_BYTES)
        last = self.commands[-1].order if self.commands else 0
        return replace(sent, order=last + 1, strand=sent.strand or strand_for(sent, self.commands))

    def append(self, sent: Sent) -> None:
        self.commands.append(self.placed(sent))
        self.put(self.commands[-1])

    def put(self, sent: Sent) -> None:
        self._records.put(f"command/{sent.id}", SENT.write(sent))

    def remove(self, commands: Iterable[Sent]) -> None:
        ids = {sent.id for sent in commands}
        kinds = ("command", "done", "refused", "held")
        self._records.drop(*(f"{kind}/{each}" for each in ids for kind in kinds))
        self.commands = [sent for sent in self.commands if sent.id not in ids]

    def drop_stray_marks(self) -> None:
        """An answer may arrive for commands that have been settled or discarded meanwhile."""
        ids = {sent.id for sent in self.commands}
        marks = (key for kind in ("done", "refused") for key in self._records.under(kind))
        self._records.drop(*(key for key in marks if key.partition("/")[2] not in ids))


def as_sent(
    source: Source,
    stamp: Stamp,
    intent: SomeIntent,
    subject: Subject,
    effects: Sequence[Effect],
    confirmed: dict[str, Group],
) -> Sent:
    """`source` has the effects already. `confirmed` is the groups as the server last gave them."""
    saved = [effect.group for effect in effects if isinstance(effect, SaveGroup)]
    group = saved[-1] if saved else subject.needed_group()
    added = [effect.match for effect in effects if isinstance(effect, AddMatch)]
    about = subject.match or next(iter(added), None)
    game, mentioned = about.play.game if about else None, {stamp.actor}

    def mention(player: str) -> str:
        mentioned.add(player)
        return player

    if isinstance(intent, Import):
        data = write_import(intent, _imported(source, group, effects))
        mentioned.update(group.names)
    else:
        data = write_intent(intent, game)
        read_intent(data, game, mention)
        mentioned.update(player for match in added for player in match.play.table.lineup)
    last = confirmed[group.id].last_player if group.id in confirmed else 0
    # People are named as they were before the command, which may rename or merge them.
    everybody = (*group.people, *(subject.group.people if subject.group else ()))
    people = {
        person.id: person.every_name
        for person in everybody
        if person.id in mentioned or number_of(person.id) > last
    }
    match_id = subject.match.id if subject.match else None
    return Sent(
        stamp.id,
        1,
        stamp.actor,
        stamp.at,
        group.id,
        match_id,
        data,
        people,
        last,
        offset=stamp.offset,
    )


def _imported(source: Source, group: Group, effects: Sequence[Effect]) -> bytes:
    matches = [
        each.match for each in effects if isinstance(each, AddMatch | RewriteMatch | SaveMatch)
    ]
    sessions = dict.fromkeys(match.session for match in matches)
    return write_export(group, list(sessions), ((each, source.log(each)[::-1]) for each in matches))
