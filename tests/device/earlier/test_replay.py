"""Phones that the last release left apart from their server."""

import json
import shutil

import pytest

from tests.support.api import Api, in_process
from tests.support.device import Handset, hands_of, together
from tests.support.programs import ROOT

KEPT = ROOT / "tests" / "releases" / "format-3"
WHOLE = [(1, 9, 5), (2, 12, 22), (3, 20, 6), (4, 11, 7)]


@pytest.fixture
def upgraded(new_app, tmp_path):
    app = new_app(f"sqlite:///{shutil.copyfile(KEPT / 'apart.db', tmp_path / 'old.db')}")

    def phone_that_was(how):
        kept = json.loads((KEPT / "apart.json").read_text("utf-8"))[how]
        phone = Handset(records=kept["records"])
        phone.server = in_process(app)
        return Api.of(app), {"id": kept["match"], "group": kept["group"]}, phone

    return phone_that_was


@pytest.mark.parametrize(
    ("how", "rounds"),
    [("alone", [(1, 10, 5), *WHOLE[1:3]]), ("behind", WHOLE[:2]), ("settled", WHOLE)],
)
def test_what_needed_no_question_still_needs_none(upgraded, how, rounds):
    api, match, phone = upgraded(how)
    together(api, match, phone)
    assert hands_of(api, match) == rounds


def test_a_comparison_that_was_not_settled_is_asked_after_the_upgrade(upgraded):
    api, match, phone = upgraded("unsettled")
    assert "Round 5" in phone.read(f"/m/{match['id']}")
    phone.sync().compare().tap("Round 4", "This phone").save()
    together(api, match, phone)
    assert hands_of(api, match) == WHOLE
