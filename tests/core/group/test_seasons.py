from datetime import date

import pytest

from scorekeeper.core.group.seasons import Moment, add_season, extent, remove_season, running_season
from tests.support.decisions import refused

MARCH, JUNE = date(2026, 3, 1), date(2026, 6, 1)


@pytest.fixture(autouse=True)
def two_seasons(club, sheet):
    club.change(add_season, "Summer", JUNE)
    club.change(add_season, "Spring", MARCH)


def test_a_season_runs_from_its_first_day_until_the_next_begins(club):
    spring, summer = club.group.seasons
    days = date(2026, 2, 28), MARCH, date(2026, 5, 31), JUNE
    assert [running_season(club.group, day) for day in days] == [None, spring, spring, summer]
    assert extent(club.group, spring) == (Moment(MARCH), Moment(JUNE))
    assert extent(club.group, summer) == (Moment(JUNE), None)


def test_the_same_season_again_changes_nothing(club):
    assert club.change(add_season, "Spring", MARCH) == []


def test_no_two_seasons_share_a_name_or_a_first_day(club):
    with refused("season_name_taken"):
        club.change(add_season, "SPRING", date(2027, 3, 1))
    with refused("season_day_taken"):
        club.change(add_season, "Lent", MARCH)


def test_a_removed_seasons_days_go_to_the_one_before(club):
    club.change(remove_season, "Summer")
    assert running_season(club.group, JUNE).name == "Spring"
    assert club.change(remove_season, "Summer") == []
