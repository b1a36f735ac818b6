from datetime import date

import pytest

from scorekeeper.core.group.seasons import AddSeason, RemoveSeason, next_begins, season_on
from tests.support.decisions import refused

MARCH, JUNE = date(2026, 3, 1), date(2026, 6, 1)


@pytest.fixture(autouse=True)
def two_seasons(club, sheet):
    club.change(AddSeason("Summer", JUNE))
    club.change(AddSeason("Spring", MARCH))


def test_a_season_runs_from_its_first_day_until_the_next_begins(club):
    spring, summer = club.group.seasons
    days = date(2026, 2, 28), MARCH, date(2026, 5, 31), JUNE
    assert [season_on(club.group, day) for day in days] == [None, spring, spring, summer]
    assert (next_begins(club.group, spring), next_begins(club.group, summer)) == (JUNE, None)


def test_the_same_season_again_changes_nothing(club):
    assert club.change(AddSeason("Spring", MARCH)) == []


def test_no_two_seasons_share_a_name_or_a_first_day(club):
    with refused("season_name_taken"):
        club.change(AddSeason("SPRING", date(2027, 3, 1)))
    with refused("season_day_taken"):
        club.change(AddSeason("Lent", MARCH))


def test_a_removed_seasons_days_go_to_the_one_before(club):
    club.change(RemoveSeason("Summer"))
    assert season_on(club.group, JUNE).name == "Spring"
    assert club.change(RemoveSeason("Summer")) == []
