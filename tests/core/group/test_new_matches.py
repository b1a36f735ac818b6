import pytest

from scorekeeper.core.group.new_matches import now_playing
from scorekeeper.core.match.table_changes import End, GiveDeal, SetNotes
from tests.support.decisions import DAY, HOUR, Club, refused


def test_the_links_come_from_the_seed_alone_and_all_differ(sheet):
    def links(match):
        return [match.id, match.watch_id, match.reference, match.group.id, match.session.watch_id]

    assert links(Club().start("Di", "Ed").match) == links(sheet.match)
    assert len(set(links(sheet.match))) == 5


def test_a_game_refuses_a_table_that_it_cannot_seat(club):
    with refused("combo_count"):
        club.start("Ann", "Bo", "Cy", game="combo_buster")


@pytest.mark.parametrize(
    ("hours", "asked", "session"), [(5, False, 1), (6, False, 2), (0, True, 2)]
)
def test_a_session_ends_after_six_idle_hours_or_when_asked(club, sheet, hours, asked, session):
    club.now += hours * HOUR
    assert club.start("Ann", "Bo", new_session=asked).match.session.number == session


def test_phones_follow_their_people_to_a_new_match(club, sheet):
    following = club.start("Ann", "Bo")
    assert sheet.match.successor == following.id


def test_a_match_goes_on_as_a_second_table_if_half_of_it_stays(club):
    first = club.start("Ann", "Bo", "Cy", "Di")
    club.start("Ann", "Bo")
    assert first.match.successor is None
    first.add(3, 10, 20, 30)
    assert now_playing(club.source.summaries(club.group.id)).id == first.id


@pytest.mark.parametrize(("limit", "is_over"), [(None, True), (100, False)])
def test_only_a_match_with_no_limit_ends_when_the_next_session_begins(club, limit, is_over):
    old = club.start("Ann", "Bo", limit=limit)
    old.add(3, 10)
    club.now += 7 * HOUR
    club.start("Cy", "Di")
    assert old.play.over is is_over


def test_a_rematch_keeps_the_people_rules_and_notes_and_two_phones_get_the_same_one(club):
    old = club.start("Ann", "Bo", limit=50)
    old.add(3, 10)
    old.change_table(SetNotes("No peeking"), End(True))
    new = old.rematch()
    assert new.totals == {"Ann": 0, "Bo": 0}
    assert (new.play.table.rules.limit, new.play.table.notes) == (50, "No peeking")
    assert (old.rematch().id, len(club.matches)) == (new.id, 2)


@pytest.mark.parametrize(("carries_on", "dealer"), [(True, "p2"), (False, "p3")])
def test_a_rematch_may_carry_on_with_whoever_was_due_to_deal(sheet, carries_on, dealer):
    sheet.add(3, 10, 20)
    sheet.change_table(GiveDeal("p2"))
    assert sheet.rematch(carries_on).play.outlook.dealer == dealer


def test_a_newcomer_is_kept_when_their_match_ends_last_weeks(club):
    old = club.start("Ann", "Bo", limit=None)
    old.add(1, 9)
    club.now += 7 * DAY
    assert club.start("Ann", "Di").lineup == ["Ann", "Di"]
    assert old.play.over
