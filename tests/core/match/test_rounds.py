from dataclasses import replace

from scorekeeper.core.group.deletion import delete_match
from scorekeeper.core.match.rounds import AddRound, CorrectRound, DeleteRound
from scorekeeper.core.match.table_changes import ChangeRules, Leave
from scorekeeper.core.records import Kind
from tests.support.decisions import refused


def test_a_round_adds_to_the_totals_and_leaves_one_line(sheet):
    sheet.add(3, 10, 20)
    assert sheet.totals == {"Ann": 0, "Bo": 10, "Cy": 20}
    line = sheet.log[-1]
    assert (line.kind, line.number, line.version) == (Kind.ADD, 1, 2)
    assert (line.before.round, line.after.round) == (None, sheet.play.rounds[0])


def test_a_like_entry_for_the_same_deal_counts_once_only_if_it_is_known_to_be_the_same(sheet):
    first = sheet.add(3, 10, 20)
    assert sheet.send(replace(first, may_repeat=True)) == []
    with refused("round_alike"):
        sheet.send(replace(first, is_connected=True))  # a minute later


def test_another_entry_for_the_same_deal_is_a_conflict(sheet):
    first = sheet.add(3, 10, 20)
    with refused("round_taken"):
        sheet.send(AddRound(first.deal, sheet.entry(3, 11, 20)))


def test_a_round_cannot_skip_the_one_that_is_due(sheet):
    with refused("round_skipped"):
        sheet.send(AddRound(sheet.play.deal_at(2), sheet.entry(3, 10, 20)))


def test_a_late_round_is_scored_as_it_was_dealt(sheet):
    late, dealt_rules = AddRound(sheet.play.deal, sheet.entry(3, 10, 20)), sheet.play.table.rules
    sheet.change_table(Leave("p3"), ChangeRules({"limit": 50}))
    sheet.send(late)
    assert (sheet.totals["Cy"], sheet.play.rounds[0].rules) == (20, dealt_rules)
    assert sheet.lineup == ["Ann", "Bo"]


def test_a_finished_match_takes_no_round_until_a_correction_reopens_it(club):
    sheet = club.start("Ann", "Bo", limit=20)
    sheet.add(3, 25)
    with refused("match_over"):
        sheet.add(3, 5)
    sheet.send(CorrectRound(1, sheet.entry(3, 12)))
    sheet.add(3, 5)
    assert sheet.totals == {"Ann": 0, "Bo": 17}


def test_corrections_of_different_hands_both_stand(sheet):
    was = sheet.add(3, 10, 20).entry
    sheet.send(CorrectRound(1, sheet.entry(3, 11, 20), was))
    sheet.send(CorrectRound(1, sheet.entry(3, 10, 21), was))
    assert sheet.totals == {"Ann": 0, "Bo": 11, "Cy": 21}


def test_corrections_of_the_same_hand_conflict(sheet):
    was = sheet.add(3, 10, 20).entry
    sheet.send(CorrectRound(1, sheet.entry(3, 11, 20), was))
    with refused("round_changed"):
        sheet.send(CorrectRound(1, sheet.entry(3, 12, 20), was))


def test_a_correction_that_says_the_same_changes_nothing(sheet):
    assert sheet.send(CorrectRound(1, sheet.add(3, 10, 20).entry)) == []


def test_deleting_moves_later_rounds_up_and_never_frees_a_serial(sheet):
    sheet.add(3, 10, 20)
    sheet.add(3, 5, 6)
    sheet.send(DeleteRound(1))
    assert sheet.send(DeleteRound(1)) == []
    sheet.add(3, 7, 7)
    assert [played.serial for played in sheet.play.rounds] == [2, 3]
    assert sheet.totals == {"Ann": 0, "Bo": 12, "Cy": 13}


def test_a_deleted_round_is_neither_sent_again_nor_corrected(sheet):
    first = sheet.add(3, 10, 20)
    sheet.send(DeleteRound(1))
    for intent in (first, CorrectRound(1, first.entry)):
        with refused("round_removed"):
            sheet.send(intent)


def test_nobody_deletes_a_correction_that_they_have_not_seen(sheet):
    was = sheet.add(3, 10, 20).entry
    sheet.send(CorrectRound(1, sheet.entry(3, 11, 20)))
    with refused("round_corrected"):
        sheet.send(DeleteRound(1, was))


def test_a_deal_with_a_stranger_is_refused(sheet):
    deal = replace(sheet.play.deal, lineup=("p1", "p2", "p9"))
    with refused("player_gone"):
        sheet.send(AddRound(deal, sheet.entry(3, 10, 20)))


def test_a_sender_can_insist_on_the_version_that_they_saw(sheet):
    sheet.add(3, 10, 20)
    with refused("stale"):
        sheet.send(DeleteRound(1), if_version=1)
    assert sheet.send(DeleteRound(1), if_version=2)


def test_a_deleted_match_takes_no_round(sheet):
    sheet.send(delete_match)
    with refused("match_deleted"):
        sheet.add(3, 10, 20)


def test_only_play_keeps_a_session_open(sheet):
    sheet.add(3, 10, 20)
    played_at = sheet.club.now
    sheet.send(CorrectRound(1, sheet.entry(3, 11, 20)))
    assert sheet.match.played_at == played_at < sheet.match.changed_at
