"""Carries out the waiting commands on the copies that they were made on. That gives own copies."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.core.commands import Command, SaveGroup, Source, Stamp, derived_id, found
from scorekeeper.core.deciding import decide
from scorekeeper.core.group.identity import identify
from scorekeeper.core.match.rounds import ForDeal
from scorekeeper.core.people import enrol
from scorekeeper.core.records import DEVICES, Group, Person
from scorekeeper.device.earlier.intent_codecs import read_intent
from scorekeeper.device.storage.copies import Copies, mark_in
from scorekeeper.device.storage.memory import (
    Contents,
    Kept,
    MemoryStore,
    MemoryTransaction,
    cut_loose_ends,
    session_in,
)
from scorekeeper.device.storage.own_copies import OwnCopies
from scorekeeper.formats.layouts import COUNT, MILLISECONDS, OFFSET
from scorekeeper.formats.reasons import write_reason
from scorekeeper.model.codec import (
    OBJECT,
    TEXT,
    ByPlayer,
    Field,
    Json,
    JsonObject,
    Maybe,
    Record,
    Several,
)
from scorekeeper.model.verdict import Problem
from scorekeeper.services.writing import save_decided
from scorekeeper.sync.own_records import read_copy, read_group, whole_record

_KINDS = ("command", "done", "refused", "held", "base")


@dataclass(frozen=True)
class Sent:
    id: str
    order: int
    actor: str
    at: int
    group: str
    match: str | None
    intent: JsonObject
    people: dict[str, tuple[str, ...]]
    """All the names that the phone had had for its own new players, and for those in `intent`."""
    offset: int | None

    @property
    def begins(self) -> str | None:
        """The id of the match that the command adds."""
        if self.intent["do"] in ("start", "rematch", "open_table", "start_final"):
            return derived_id(self.intent["seed"], "match")
        return self.intent["match"]["id"] if self.intent["do"] == "add_whole" else None

    def ids_in(self, group: Group) -> dict[str, str]:
        """A server may have given the phone's newcomers other ids, so they are found by name."""
        people = [
            Person(player, names[-1], former=names[:-1]) for player, names in self.people.items()
        ]
        return identify(group, people, may_be_merged=True)


_SENT = Record(
    Sent,
    Field("id", TEXT),
    Field("order", COUNT),
    Field("actor", TEXT),
    Field("at", MILLISECONDS),
    Field("group", TEXT),
    Field("match", Maybe(TEXT)),
    Field("intent", OBJECT),
    Field("people", ByPlayer(Several(TEXT))),
    Field("offset", Maybe(OFFSET)),
)


def read_command(data: Json) -> Sent:
    if data["version"] == 1:  # which gave one name for each person
        data = data | {"people": {player: [name] for player, name in data["people"].items()}}
    return _SENT.read(data)


def carry_out_waiting_commands(copies: Copies, own: OwnCopies, store: MemoryStore) -> None:
    """A command that cannot be carried out stays under `unread/`, until somebody has seen why."""
    records, confirmed = copies.records, copies.contents()
    queue = [read_command(records.get(key)) for key in records.under("command")]
    queue.sort(key=lambda sent: sent.order)
    contents = confirmed.copy()
    for match_id in {sent.begins for sent in queue}:
        contents.matches.pop(match_id or "", None)
    for sent in {sent.match: sent for sent in reversed(queue) if sent.match}.values():
        is_begun_here = any(each.begins == sent.match for each in queue)
        if not is_begun_here and (data := _base_record(copies, sent)):
            _put(contents, sent.group, data)
    cut_loose_ends(contents)
    for sent in queue:
        transaction = store.at_this_moment(contents.copy())
        try:
            _carry_out(transaction, sent)
            contents = transaction.contents
        except Problem as problem:
            if f"done/{sent.id}" not in records:
                unread = {
                    "reason": write_reason(problem),
                    "command": records.get(f"command/{sent.id}"),
                }
                records.put(f"unread/{sent.id}", unread)
    own.keep_changes(confirmed, contents)
    records.drop(*(key for kind in _KINDS for key in records.under(kind)))


def _base_record(copies: Copies, first: Sent) -> Json:
    """The record of a match as it was before the phone's `first` command for it."""
    records, place = copies.records, (first.group, first.match or "")
    keys = [*records.under("earlier", *place), *records.under("match", *place)]
    base = records.get("/".join(("base", *place)), {})
    keys = [key for key in keys if mark_in(key) == base.get("mark")] or keys
    data = min(map(records.get, keys), key=lambda each: each["version"], default=None)
    serial = first.intent.get("deal", {}).get("serial")
    if data is None or serial is None or serial > data["table"]["last_serial"]:
        return data
    if any(line["id"] == first.id for line in data["log"]):
        return data
    # The first release that worked offline kept no base, and may have only a later copy.
    table = data["table"] | {"last_serial": serial - 1, "ended": False}
    rounds = [played for played in data["rounds"] if played["serial"] < serial]
    return data | {"table": table, "rounds": rounds, "log": data["log"][:1]}


def _put(contents: Contents, group_id: str, data: Json) -> None:
    group = contents.groups[group_id]
    group, copy = read_copy(whole_record(data, group), group)
    if group != contents.groups[group_id]:
        contents.groups[group_id] = group
    session = session_in(contents, group_id, copy.match.session)
    contents.matches[copy.match.id] = Kept(replace(copy.match, session=session), copy.log)


def _carry_out(transaction: MemoryTransaction, sent: Sent) -> None:
    contents, kind = transaction.contents, sent.intent["do"]
    if kind == "add_group":
        contents.groups.setdefault(sent.group, read_group(sent.intent["group"]))
        return
    if kind == "add_whole":
        _put(contents, sent.group, sent.intent["match"] | {"people": _everybody(transaction, sent)})
        return
    match = transaction.match(sent.match) if sent.match else None
    if match and transaction.has_seen(match, sent.id, ""):
        return
    group = found(transaction.group, sent.group)
    ids = sent.ids_in(group) if group else {}

    def here(player: str) -> str:
        nonlocal group
        if group and player in sent.people and player not in ids:
            group, (ids[player],) = enrol(group, [sent.people[player][-1]])
        return ids.get(player) or (group.player_now(player) if group else player)

    intent = read_intent(sent.intent, match.play.game if match else None, here)
    actor = here(sent.actor) if group and sent.actor not in DEVICES else "phone"
    if group:
        transaction.save([] if group == transaction.group(group.id) else [SaveGroup(group)])
        actor = actor if actor in group.names else "phone"
    if match and isinstance(intent, ForDeal) and not match.play.number_of(intent.deal.serial):
        intent = replace(
            intent.placed(match.play.deal.serial, match.play.deal.after), seen=match.play.partial
        )
    stamp = Stamp(sent.id, actor, sent.at, transaction.now, offset=sent.offset)
    match = transaction.match(match.id) if match else None
    command = Command(transaction, stamp, found(transaction.group, sent.group), match)
    save_decided(transaction, decide(command, intent), stamp)


def _everybody(source: Source, sent: Sent) -> dict[str, Sequence[str]]:
    known = {person.id: person.every_name for person in source.group(sent.group).people}
    return {player: list(names) for player, names in (known | sent.people).items()}
