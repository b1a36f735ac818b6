import pytest

from tests.support.decisions import Club


@pytest.fixture
def club():
    return Club()


@pytest.fixture
def sheet(club):
    """A match of Cambio. Ann, Bo and Cy are p1, p2 and p3."""
    return club.start("Ann", "Bo", "Cy")
