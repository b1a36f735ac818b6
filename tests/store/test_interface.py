"""Every store behaves alike."""

from dataclasses import replace

import pytest

from scorekeeper.app import store_of
from scorekeeper.core.commands import SaveGroup
from scorekeeper.core.match.rounds import DeleteRound
from scorekeeper.core.match.undo import Redo, Undo
from scorekeeper.core.records import Group, Kind, summary_of
from scorekeeper.device.phone_store import PhoneStore
from scorekeeper.device.storage.copies import Copies
from scorekeeper.device.storage.memory import MemoryStore
from scorekeeper.device.storage.records import Records
from scorekeeper.imports import files, service
from scorekeeper.model.verdict import NotFound
from scorekeeper.services import groups, matches, writing
from scorekeeper.services.sender import Sender
from scorekeeper.services.storage import Receipt
from tests.support.core import change, play, start
from tests.support.programs import DATABASES

DAY = 24 * 60 * 60


class Restarting(PhoneStore):
    """The phone's store, which remembers nothing between uses but its records."""

    def __init__(self):
        self.stored = {}
        super().__init__(Records((), self.stored.get), has_server=False)

    def restart(self):
        self.stored |= self.records.take_changes()
        records = Records([key for key, text in self.stored.items() if text], self.stored.get)
        self.copies = Copies(records)
        self.reload(records)

    def reading(self):
        self.restart()
        return super().reading()

    def writing(self):
        self.restart()
        return super().writing()


@pytest.fixture(params=["memory", "phone", *DATABASES])
def store(request, new_app, new_database):
    if request.param == "memory":
        return MemoryStore()
    if request.param == "phone":
        return Restarting()
    return store_of(new_app(new_database(request.param)))


def read(store, method, *arguments):
    with store.reading() as transaction:
        return getattr(transaction, method)(*arguments)


def test_what_was_saved_is_found_by_each_of_its_ids(store):
    match = play(store, start(store), 1, 9, 5)
    assert read(store, "match", match.id) == read(store, "watched_match", match.watch_id) == match
    assert read(store, "watched_session", match.session.watch_id) == (match.group, match.session)
    assert read(store, "group_ids") == [match.group.id]
    assert read(store, "summaries", match.group.id) == [summary_of(match)]


@pytest.mark.parametrize(
    "method", ["group", "sessions", "summaries", "match", "watched_match", "watched_session"]
)
@pytest.mark.parametrize("unknown", ["A" * 22, "\0", ""])
def test_an_unknown_id_is_not_found(store, method, unknown):
    with pytest.raises(NotFound, match="not_found"):
        read(store, method, unknown)


def test_a_write_that_raises_keeps_nothing(store):
    def fail_half_way():
        with store.writing() as transaction:
            transaction.save([SaveGroup(Group("A" * 22))])
            transaction.add_receipt("abc", Receipt("A" * 22))
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        fail_half_way()
    assert (read(store, "group_ids"), read(store, "receipt", "abc")) == ([], None)


def test_the_log_is_newest_first_in_pages_and_marks_what_is_undone(store):
    match = play(store, play(store, start(store), 1, 9, 5), 2, 8, 7)
    for intent in (DeleteRound(1), Undo(), Undo(), Redo()):
        match = change(store, match, intent)
    log = read(store, "log", match)
    assert [(line.kind, line.undone) for line in log[2:]] == [
        (Kind.UNDO, False),
        (Kind.DELETE, True),
        (Kind.ADD, False),
        (Kind.ADD, False),
        (Kind.START, False),
    ]
    assert read(store, "log", match, 2, 3) == log[3:5]
    assert [played.id for played in read(store, "match", match.id).play.rounds] == ["r1", "r2"]
    assert read(store, "has_seen", match, log[3].id, "no receipt")
    assert not read(store, "has_seen", match, "another", "no receipt")


def test_the_latest_change_is_the_same_from_memory_as_from_the_log(store):
    match = play(store, start(store), 1, 9, 5)
    (added,) = read(store, "log", match, 1)
    assert writing.latest(store, match) == (added, added, None)
    match = change(store, match, Undo())
    (undone,) = read(store, "log", match, 1)
    assert writing.latest(store, match) == (undone, None, undone)


def test_a_new_name_or_a_successor_gives_a_match_a_new_version(store):
    first = start(store)
    groups.change_person(store, first.group.id, Sender(), "Bo", "Bob", None)
    second = start(store, ["Ann", "Bob", "Cy"], group_id=first.group.id)
    first = matches.get(store, first.id)
    assert (first.version, first.names["p2"], first.successor) == (3, "Bob", second.id)


def test_a_mark_changes_with_its_match_and_no_other(store):
    first = start(store)
    second = start(store, ["Di", "Ed"], group_id=first.group.id)
    before = read(store, "marks", first.group.id)
    play(store, first, 1, 9, 5)
    after = read(store, "marks", first.group.id)
    assert list(after) == [first.id, second.id]
    assert [after[each] == before[each] for each in after] == [False, True]


def test_sessions_are_by_date(store):
    match = start(store)
    sheet = b"Date,Ann,Bo\n2020-01-31,1,2"
    service.import_file(store, sheet, files.Options(match.group.id), Sender())
    assert [session.number for session in read(store, "sessions", match.group.id)] == [2, 1]
    assert [each.id for each in read(store, "summaries", match.group.id, 1)] == [match.id]


def test_a_deleted_match_is_kept_until_it_is_purged_with_its_session(store):
    kept = start(store)
    gone = matches.delete(
        store, start(store, group_id=kept.group.id, new_session=True).id, Sender()
    )
    assert [each.deleted_at for each in read(store, "summaries", kept.group.id)] == [
        None,
        gone.deleted_at,
    ]
    before, began = read(store, "fingerprint", kept.group.id), store.clock()
    store.clock = lambda: began + 31 * DAY
    matches.purge(store)
    assert read(store, "sessions", kept.group.id) == [kept.session]
    assert read(store, "fingerprint", kept.group.id) != before


def test_a_merge_rewrites_rounds_and_log(store):
    first = play(store, start(store), 1, 9, 5)
    start(store, ["Ann", "Bobby"], group_id=first.group.id)
    groups.merge(store, first.group.id, "Bobby", "Bo", Sender())
    merged = matches.get(store, first.id)
    assert merged.play.rounds[0].entry.hands == {"p1": 1, "p4": 9, "p3": 5}
    assert read(store, "log", merged)[1].after.round == merged.play.rounds[0]


def test_replaced_links_keep_everything_but_the_ids(app):
    store = store_of(app)  # a phone leaves this to its server
    first = play(store, start(store), 1, 9, 5)
    start(store, group_id=first.group.id)
    group = groups.replace_links(store, first.group.id, Sender())
    old, new = (read(store, "match", each.id) for each in read(store, "summaries", group.id))
    assert (old.play, old.reference, old.successor) == (first.play, first.reference, new.id)
    assert replace(group, id=first.group.id) == first.group
    assert {old.id, old.watch_id, old.session.watch_id, group.id}.isdisjoint(
        {first.id, first.watch_id, first.session.watch_id, first.group.id}
    )


def add_receipt(store, key, receipt):
    with store.writing() as transaction:
        transaction.add_receipt(key, receipt)


def test_a_receipt_goes_with_its_group_and_no_other(store):
    gone, kept = start(store), start(store)
    add_receipt(store, "aa", Receipt(gone.group.id, [gone.id]))
    add_receipt(store, "bb", Receipt(kept.group.id, [kept.id]))
    groups.delete(store, gone.group.id, Sender())
    assert read(store, "receipt", "aa") is None
    assert read(store, "receipt", "bb") == (kept.group.id, [kept.id])
    assert read(store, "group_ids") == [kept.group.id]


def test_old_receipts_are_pruned(store):
    group_id, began = start(store).group.id, store.clock()
    for key, days in (("aa", 0), ("bb", 89), ("cc", 91)):
        store.clock = lambda days=days: began + days * DAY
        add_receipt(store, key, Receipt(group_id))
    assert [key for key in ("aa", "bb", "cc") if read(store, "receipt", key)] == ["bb", "cc"]
