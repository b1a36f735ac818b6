import pytest

from scorekeeper.core.records import Origin, Placement, Side
from scorekeeper.formats.layouts import side_codec
from scorekeeper.registry import GAMES


@pytest.mark.parametrize("offset", [None, 0, 60])
def test_the_log_keeps_the_time_zone_of_a_session_that_a_match_left(offset):
    codec = side_codec(GAMES["cambio"])
    side = Side(session=Placement(number=1, started_at=1, origin=Origin.PLAYED, offset=offset))
    assert codec.read(codec.write(side)).session.offset == offset
