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
