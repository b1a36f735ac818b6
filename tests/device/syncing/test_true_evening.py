"""However imperfectly an evening is kept, the phones end with the true one.

`python -m benchmarks evenings` plays 2,000 of these.
"""

import pytest

from tests.support.simulation import play_and_check


@pytest.mark.parametrize("first_seed", range(0, 36, 6))
def test_every_phone_ends_with_the_true_evening(new_app, first_seed):
    app = new_app(rate_limit=False)
    questions = [play_and_check(app, seed) for seed in range(first_seed, first_seed + 6)]
    assert sum(questions) > 0


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(133, id="a phone misses every round of a match"),
        pytest.param(373, id="a match goes in between two others"),
        pytest.param(548, id="someone joins in a rematch that a typo began"),
        pytest.param(646, id="an empty match is left for another"),
        pytest.param(706, id="play goes on in a rematch that was taken back"),
        pytest.param(863, id="a deleted rematch holds a round whose reply was lost"),
        pytest.param(1240, id="a round that was chosen against comes back"),
        pytest.param(1931, id="one deal stands in two matches"),
    ],
)
def test_an_evening_with_a_rare_turn_ends_true(new_app, seed):
    play_and_check(new_app(rate_limit=False), seed)
