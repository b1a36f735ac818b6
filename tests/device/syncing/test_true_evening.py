"""However imperfectly an evening is kept, the phones end with the true one.

`python -m benchmarks evenings` plays many more.
"""

import pytest

from tests.support.simulation import play_and_check


@pytest.fixture
def sqlite_only(new_app, tmp_path):
    return new_app(f"sqlite:///{tmp_path / 'evenings.db'}", rate_limit=False)


@pytest.mark.parametrize("first_seed", range(10, 46, 6))
def test_with_truthful_answers_an_evening_ends_as_it_was_played(sqlite_only, first_seed):
    questions = [play_and_check(sqlite_only, seed) for seed in range(first_seed, first_seed + 6)]
    assert sum(questions) > 0


@pytest.mark.parametrize("first_seed", range(46, 64, 6))
def test_the_proposals_alone_lose_no_entry(sqlite_only, first_seed):
    seeds = range(first_seed, first_seed + 6)
    assert sum(play_and_check(sqlite_only, seed, is_truthful=False) for seed in seeds) > 0


def test_a_round_survives_a_link_whose_match_was_finished_with_no_round(sqlite_only):
    assert play_and_check(sqlite_only, 100_261) > 0
