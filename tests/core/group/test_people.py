import pytest

from scorekeeper.core.names import MAX_PEOPLE
from scorekeeper.core.people import change_person, enrol, group_named, likely_group
from scorekeeper.core.records import Group
from tests.support.decisions import refused


def test_a_name_in_another_case_is_the_same_person(club, sheet):
    group, lineup = enrol(club.group, ["BO", "Di"])
    assert lineup == ("p2", "p4")
    assert list(group.names.values()) == ["Ann", "Bo", "Cy", "Di"]


def test_a_group_has_room_for_only_so_many():
    full, _ = enrol(Group("g"), [f"Player {number}" for number in range(MAX_PEOPLE)])
    with refused("too_many_people"):
        enrol(full, ["One more"])


def test_a_rename_cannot_take_another_persons_name_but_may_change_its_own_case(club, sheet):
    with refused("name_taken"):
        club.run(change_person, "p1", "bo")
    (saved,) = club.run(change_person, "p1", " ANN ")
    assert (sheet.lineup[0], saved.changes_names) == ("ANN", True)


def test_retiring_keeps_a_persons_games_and_changes_no_match(club, sheet):
    sheet.add(3, 10, 20)
    (saved,) = club.run(change_person, "p2", None, True)
    assert [person.name for person in club.group.people if person.retired] == ["Bo"]
    assert (sheet.totals["Bo"], saved.changes_names) == (10, False)
    assert club.run(change_person, "p2", None, True) == []


def test_a_blank_name_leaves_a_group_unnamed(club, sheet):
    club.change(group_named, " Fridays ")
    assert club.group.name == "Fridays"
    club.change(group_named, "  ")
    assert club.group.name is None


@pytest.mark.parametrize(
    ("typed", "is_likely"),
    [(["ann", "bo", "Di"], True), (["Ann", "Bo", "Di", "Ed"], False), (["Ann", "Di"], False)],
)
def test_a_group_is_likely_if_it_knows_over_half_of_the_table(club, sheet, typed, is_likely):
    assert likely_group([Group("empty"), club.group], typed) == (club.group if is_likely else None)
