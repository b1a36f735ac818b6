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


@pytest.mark.parametrize(
    ("seed", "is_truthful"),
    [
        pytest.param(100_261, True, id="a link whose match was finished with no round"),
        pytest.param(100_102, True, id="one line of the log left other rounds in each copy"),
        pytest.param(100_241, False, id="rounds leave a match that the link does not hold"),
        pytest.param(101_099, False, id="two copies have two matches in opposite order"),
        pytest.param(103_136, True, id="a match is joined to another, and played on elsewhere"),
        pytest.param(103_110, True, id="a mistyped round, and the same result one round earlier"),
        pytest.param(104_364, True, id="the server lost a rematch, and has another phone's"),
        pytest.param(103_657, True, id="a rematch reaches a server that lost the link to it"),
        pytest.param(104_689, True, id="a typo ends a match that another phone began late"),
        pytest.param(104_880, True, id="two matches have each taken in the same late start"),
        pytest.param(103_456, True, id="a whole match lies between two phones' rematches"),
        pytest.param(103_917, True, id="a round is moved here, and counted once there"),
        pytest.param(105_017, True, id="a new match brings a round that the server has elsewhere"),
        pytest.param(104_227, True, id="two phones each chose over the same typo"),
        pytest.param(104_064, True, id="a latecomer is added on a phone that has no round yet"),
        pytest.param(104_309, True, id="newcomers have two names, and no round"),
        pytest.param(104_434, True, id="a link has made two newcomers one"),
        pytest.param(105_526, False, id="one phone counted once what another kept twice"),
        pytest.param(105_657, False, id="two who were made one sat together in the log"),
        pytest.param(202_588, False, id="a phone has one round in a match and in a deleted one"),
        pytest.param(311_317, False, id="a match's last round is later than the next one's first"),
        pytest.param(311_528, False, id="each copy has a round where the other has seen it go"),
        pytest.param(321_412, True, id="a phone brings its own rematch and one that was lost"),
        pytest.param(321_466, True, id="a phone has one penalty in two copies of a match"),
        pytest.param(321_831, True, id="a phone adds a player late whom another had all along"),
        pytest.param(330_376, True, id="a phone plays on in what the server has joined to another"),
        pytest.param(321_216, True, id="the server has lost that two newcomers are one"),
        pytest.param(330_551, True, id="a phone plays on in a lost match, which has a rival"),
        pytest.param(340_493, True, id="two players are joined by two more in their rematch"),
        pytest.param(340_672, True, id="a latecomer came first on a phone that missed the rematch"),
        pytest.param(340_987, True, id="two copies share a log's last line, but not their serials"),
        pytest.param(361_235, True, id="one copy began a rematch half an hour after the other"),
        pytest.param(371_381, True, id="the server has a rematch, and only a phone the way to it"),
        pytest.param(380_799, True, id="one phone moves a typo that another has chosen against"),
    ],
)
def test_rare_evenings(sqlite_only, seed, is_truthful):
    assert play_and_check(sqlite_only, seed, is_truthful) > 0


def test_a_rematch_that_reaches_a_server_which_lost_the_match_before_needs_no_question(sqlite_only):
    assert play_and_check(sqlite_only, 102_011) == 0
