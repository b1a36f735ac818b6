from scorekeeper.core.commands import SetSuccessor
from scorekeeper.core.group.deletion import delete_match, restore_match
from scorekeeper.core.match.edits import led_past
from scorekeeper.core.records import summary_of
from tests.support.decisions import DAY, refused


def retired(club):
    return [person.name for person in club.group.people if person.retired]


def test_names_that_only_a_deleted_match_had_are_retired_until_it_is_restored(club, sheet):
    mistake = club.start("Ann", "Boo")
    mistake.send(delete_match)
    assert (retired(club), mistake.match.deleted_at) == (["Boo"], club.now)
    mistake.send(restore_match)
    assert (retired(club), mistake.match.deleted_at) == ([], None)


def test_deleting_or_restoring_twice_changes_nothing(sheet):
    assert sheet.send(restore_match) == []
    sheet.send(delete_match)
    assert sheet.send(delete_match) == []


def test_phones_are_led_past_a_deleted_match(sheet):
    second = sheet.rematch()
    third = second.rematch()
    second.send(delete_match)
    assert sheet.match.successor == third.id


def test_a_match_can_be_restored_for_thirty_days(club, sheet):
    sheet.send(delete_match)
    club.now += 29 * DAY
    assert sheet.send(restore_match)
    sheet.send(delete_match)
    club.now += 30 * DAY
    with refused("not_found"):
        sheet.send(restore_match)


def test_a_sender_can_decline_to_delete_a_match_that_has_changed(sheet):
    sheet.add(3, 10, 20)
    with refused("stale"):
        sheet.send(delete_match, if_version=1)


def test_phones_are_led_past_an_absorbed_match_though_two_others_lead_to_each_other(sheet):
    successors = {"earlier": "gone", "gone": None, "kept": "other", "other": "kept"}
    matches = [summary_of(sheet.match)._replace(id=k, successor=v) for k, v in successors.items()]
    assert led_past(matches, "kept", "gone") == [SetSuccessor("earlier", "kept")]
