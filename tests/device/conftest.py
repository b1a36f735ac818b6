import pytest

from tests.support.device import Handset


@pytest.fixture
def match(api):
    return api.start(rules={"limit": None})


@pytest.fixture
def phones(app, match):
    return [Handset(app).sync(match["id"]) for _ in range(2)]
