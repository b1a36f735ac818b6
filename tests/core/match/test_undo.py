from scorekeeper.core.match.rounds import CorrectRound, DeleteRound
from scorekeeper.core.match.table_changes import ChangeRules, Leave, RenameInMatch
from scorekeeper.core.match.undo import Redo, Undo
from scorekeeper.core.people import change_person
from tests.support.decisions import refused


def test_undo_walks_back_through_every_kind_of_change_and_redo_forward_again(sheet):
    def state():
        return sheet.totals, sheet.lineup, sheet.play.rounds, sheet.play.table.rules

    states = [state()]
    for change in (
        lambda: sheet.add(3, 10, 20),
        lambda: sheet.add(9, 4, 6),
        lambda: sheet.send(CorrectRound(1, sheet.entry(3, 11, 20))),
        lambda: sheet.send(DeleteRound(1)),
        lambda: sheet.change_table(Leave("p3"), ChangeRules({"limit": 50})),
        lambda: sheet.send(RenameInMatch("p1", "Anna")),
    ):
        change()
        states.append(state())
    for earlier in reversed(states[:-1]):
        sheet.send(Undo())
        assert state() == earlier
    with refused("nothing_to_undo"):
        sheet.send(Undo())
    for later in states[1:]:
        sheet.send(Redo())
        assert state() == later
    with refused("nothing_to_redo"):
        sheet.send(Redo())


def test_two_phones_that_undo_the_same_change_take_back_only_that(sheet):
    sheet.add(3, 10, 20)
    sheet.add(4, 5, 6)
    undo = Undo(sheet.log[-1].id)
    sheet.send(undo)
    assert sheet.send(undo) == []
    assert len(sheet.play.rounds) == 1


def test_undo_never_takes_back_a_change_that_its_sender_has_not_seen(sheet):
    sheet.add(3, 10, 20)
    undo = Undo(sheet.log[-1].id)
    sheet.add(4, 5, 6)
    with refused("undo_overtaken"):
        sheet.send(undo)


def test_a_new_round_ends_redo_and_gets_a_new_serial(sheet):
    sheet.add(3, 10, 20)
    sheet.send(Undo())
    sheet.add(4, 5, 6)
    assert [played.serial for played in sheet.play.rounds] == [2]
    with refused("nothing_to_redo"):
        sheet.send(Redo())


def test_undoing_a_rename_leaves_a_newer_name_alone(club, sheet):
    sheet.send(RenameInMatch("p1", "Anna"))
    club.run(change_person, "p1", "Annie")
    sheet.send(Undo())
    assert sheet.lineup[0] == "Annie"
