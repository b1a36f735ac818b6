import pytest

from scorekeeper.core.group.merges import likely_pairs, merge_players, unmerge
from scorekeeper.core.match.table_changes import End, Join, Leave
from scorekeeper.core.match.undo import Undo
from scorekeeper.core.people import change_person
from scorekeeper.core.records import summary_of
from tests.support.decisions import refused


@pytest.fixture
def second(club, sheet):
    """Ann has played a second match, as Anna (p4)."""
    sheet.add(3, 10, 20)
    second = club.start("Anna", "Bo")
    second.add(12, 3)
    return second


def test_a_merge_gives_one_person_both_players_games(club, sheet, second):
    club.run(merge_players, "p1", "p4")
    assert (sheet.totals["Ann"], second.totals) == (0, {"Bo": 0, "Ann": 12})
    assert "p4" not in club.group.names


def test_a_merged_players_id_is_never_given_to_a_newcomer(club, second):
    club.run(merge_players, "p1", "p4")
    assert "p4" not in club.start("Di", "Ed").play.table.lineup


@pytest.mark.parametrize(("gone", "code"), [("p2", "merge_met"), ("p1", "merge_self")])
def test_two_who_met_are_not_one_person(club, second, gone, code):
    with refused(code):
        club.run(merge_players, "p1", gone)


def test_a_merge_leaves_the_totals_of_a_finished_match_in_which_one_took_over(club, sheet):
    sheet.add(9, 3, 20)
    sheet.change_table(Leave("p1"), Join("p4"), newcomers=("Anna",))
    sheet.add(2, 5, 6)
    sheet.change_table(End(True))
    announced = sheet.totals["Anna"], sheet.play.winners
    club.run(merge_players, "p1", "p4")
    assert (sheet.totals["Ann"], sheet.play.winners) == announced


def test_a_matchs_undo_stops_at_a_merge(club, second):
    club.run(merge_players, "p1", "p4")
    with refused("nothing_to_undo"):
        second.send(Undo())


def test_the_latest_merge_is_undone_once_with_the_rounds_played_since(club, second):
    club.run(merge_players, "p1", "p4")
    second.add(5, 3)
    merge_id = club.group.last_merge.id
    club.run(unmerge, merge_id)
    assert second.totals == {"Bo": 0, "Anna": 17}
    with refused("merge_overtaken"):
        club.run(unmerge, merge_id)


def test_a_merge_is_not_undone_once_someone_has_taken_the_name(club, second):
    club.run(merge_players, "p1", "p4")
    club.run(change_person, "p3", "Anna")
    with refused("unmerge_name_taken"):
        club.run(unmerge, club.group.last_merge.id)


def test_like_names_are_suggested_until_the_two_meet(club, second):
    def suggested():
        pairs = likely_pairs(club.group.people, map(summary_of, club.matches.values()))
        return [(one.name, other.name) for one, other in pairs]

    assert suggested() == [("Ann", "Anna")]
    club.start("Ann", "Anna").add(1, 9)
    assert suggested() == []
