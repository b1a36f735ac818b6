import pytest

from scorekeeper.core.match.table_changes import (
    ChangeRules,
    End,
    GiveDeal,
    GiveStart,
    Join,
    Leave,
    RenameInMatch,
    SetNotes,
    Swap,
)
from tests.support.decisions import refused


def test_a_newcomer_sits_where_they_chose_and_starts_on_the_highest_total(sheet):
    sheet.add(3, 10, 20)
    sheet.change_table(Join("p4", after="p1"), newcomers=("Di",))
    assert (sheet.lineup, sheet.totals["Di"]) == (["Ann", "Di", "Bo", "Cy"], 20)


@pytest.mark.parametrize("step", [Join("p2"), Leave("p9"), End(False), ChangeRules({})])
def test_a_step_that_is_so_already_changes_nothing(sheet, step):
    assert sheet.change_table(step) == []


def test_someone_who_leaves_keeps_their_total_and_cannot_win(sheet):
    sheet.add(3, 10, 20)
    sheet.change_table(Leave("p1"))
    sheet.change_table(End(True))
    assert (sheet.totals["Ann"], sheet.play.winners) == (0, ("p2",))


def test_the_steps_of_one_change_are_checked_together(club):
    sheet = club.start("Ann", "Bo", "Cy", "Di", game="combo_buster")
    with refused("combo_count"):
        sheet.change_table(Leave("p1"))
    sheet.change_table(Leave("p1"), Join("p5"), newcomers=("Ed",))
    assert sheet.lineup == ["Bo", "Cy", "Di", "Ed"]


def test_the_head_of_the_queue_takes_the_seat_of_someone_who_leaves(club):
    sheet = club.start("Ann", "Bo", "Cy", "Di", "Ed", "Flo", game="combo_buster")
    sheet.change_table(Leave("p2"))
    assert sheet.lineup == ["Ann", "Ed", "Cy", "Di", "Flo"]


def test_someone_in_the_queue_may_deal_but_not_start(club):
    sheet = club.start("Ann", "Bo", "Cy", "Di", "Ed", game="combo_buster")
    sheet.change_table(GiveDeal("p5"))
    assert sheet.play.outlook.dealer == "p5"
    with refused("not_seated"):
        sheet.change_table(GiveStart("p5"))


def test_only_those_who_are_here_swap_seats(sheet):
    sheet.change_table(Swap("p1", "p3"), Leave("p2"))
    assert sheet.lineup == ["Cy", "Ann"]
    with refused("player_gone"):
        sheet.change_table(Swap("p1", "p2"))


def test_the_winner_cannot_be_changed_by_leaving_after_the_end(sheet):
    sheet.add(3, 10, 20)
    sheet.change_table(End(True))
    with refused("result_stands"):
        sheet.change_table(Leave("p1"))


def test_two_phones_change_different_rules_but_not_the_same_one(sheet):
    was = sheet.play.table.rules
    sheet.change_table(ChangeRules({"limit": 50}, was))
    sheet.change_table(ChangeRules({"limit": was.limit, "max_rounds": 9}, was))
    assert (sheet.play.table.rules.limit, sheet.play.table.rules.max_rounds) == (50, 9)
    with refused("rule_changed"):
        sheet.change_table(ChangeRules({"limit": 60}, was))


def test_notes_are_not_written_over_unseen(sheet):
    sheet.change_table(SetNotes("No peeking", was=""))
    assert sheet.change_table(SetNotes("", was="")) == []
    with refused("notes_changed"):
        sheet.change_table(SetNotes("Loser buys", was=""))


def test_a_rename_in_one_match_shows_in_the_others(club, sheet):
    other = club.start("Ann", "Di")
    sheet.send(RenameInMatch("p1", "Anna"))
    assert other.lineup == ["Anna", "Di"]
