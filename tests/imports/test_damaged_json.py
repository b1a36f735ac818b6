import pytest

from scorekeeper.app import store_of
from scorekeeper.engine import Problem
from scorekeeper.formats import hand_over
from scorekeeper.formats.json_text import read_json
from scorekeeper.model.codec import OBJECT
from scorekeeper.services import matches
from scorekeeper.wording import explain
from tests.support.api import Api


@pytest.mark.parametrize(
    ("text", "said"),
    [("9" * 5000, "a number has too many digits"), ("[]", "This is damaged: ")],
    ids=["digits", "no object"],
)
def test_json_that_no_release_wrote_is_refused_in_our_own_words(text, said):
    with pytest.raises(Problem) as refusal:
        OBJECT.read(read_json(text))
    assert said in explain(refusal.value)


@pytest.mark.parametrize("value", [5, None, ["a"]])
def test_unreadable_adjustments_are_refused_even_in_a_game_that_has_none(sqlite_app, value):
    api = Api.of(sqlite_app)
    match = api.start_combo()
    export = api.call("GET", f"/groups/{match['group']}/export.json")
    table = export["sessions"][0]["matches"][0]["table"]
    del table["lineage"]
    table["adjustments"] = value
    assert api.call("POST", "/imports", export, 422)["code"] == "export_damaged"


def test_so_are_those_in_a_link_of_the_first_version(sqlite_app, monkeypatch):
    api = Api.of(sqlite_app)
    match = matches.get(store_of(sqlite_app), api.start_combo()["id"])
    _, content = hand_over.unpacked(hand_over.write_link("", [match]).link.encode())
    content["lines"], content["table"]["adjustments"] = {"c1": 0}, 5
    with monkeypatch.context() as earlier:
        earlier.setattr(hand_over, "VERSION", 1)
        earlier.setattr(hand_over, "_in_pieces", str)
        link = f"#match1.{hand_over.packed(content)}"
    assert api.sheet(link, 422)["code"] == "link_unreadable"
